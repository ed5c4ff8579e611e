// The largest Lyapunov exponent: how fast a vanishing deviation from the trajectory grows (Dellago, Posch and
// Hoover, Phys. Rev. E 53, 1485, 1996). In flight δq grows by δv t, with or without gravity.
//
// A contact gives the first body the change of velocity −k (u·n) n, with u its velocity relative to the
// second and n the unit normal towards that. The deviated pair meets later, by τ = −(δq·n) / (u·n). It then
// has the relative velocity u + δv + a τ, with a its relative acceleration, and is offset along the surface
// by δq + u τ, which turns the normal by δn = −κ (δq + u τ). So
//
//   δv′ = δv − k ((δv + a τ)·n + u·δn) n − k (u·n) δn          δq′ = δq − Δv τ
#include "dynamics/state/walls.hpp"
#include "measure/sampled/catalogue.hpp"
#include "physics/random.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

struct Deviation {
  Vec2 position;
  Vec2 velocity;
  double time = 0;

  Deviation& flown_to(double now) {
    position = position + velocity * (now - std::exchange(time, now));
    return *this;
  }
  void transfer(Archive& archive) { archive(position, velocity, time); }
};

class Lyapunov : public Probe {
 public:
  using Probe::Probe;

  void note(const Collision& event, const GlobalState& globals, const RowSink& /*emit*/) override {
    // These have no tangent map, so the measurement begins anew after them.
    if (event.rule == Collision::Rule::together || event.rule == Collision::Rule::wedged) {
      frames_ = 0;
      rate_ = Tally(1);
      deviations_.clear();
    }
    const bool is_pair = event.with == Collision::With::disk;
    if (!event.is_contact() ||
        std::max(event.first.number, is_pair ? event.second.number : 0) >= deviations_.size())
      return;
    Deviation surface;
    Deviation& one = deviations_[event.first.number].flown_to(event.time);
    Deviation& two = is_pair ? deviations_[event.second.number].flown_to(event.time) : surface;
    const Vec2 normal = event.offset / length(event.offset);
    const Vec2 relative = event.first.velocity_before - event.second.velocity_before;
    const Vec2 change = event.first.velocity_after - event.second.velocity_after - relative;
    const double closing = dot(relative, normal);
    if (!(closing > 0)) return;
    const double delay = -dot(one.position - two.position, normal) / closing;
    const Vec2 turn = (one.position - two.position + relative * delay) *
                      -(is_pair ? 1 / length(event.offset) : event.curvature);
    const Vec2 acceleration =
        is_pair ? Vec2{} : globals.surroundings.gravity - acceleration_of_surface(event, globals);
    // A pressed contact opens at one speed, however it closed.
    const double factor = event.rule == Collision::Rule::pressed_contact ? 1 : 1 + event.restitution;
    const Vec2 kick = normal * (-factor * (dot(one.velocity - two.velocity + acceleration * delay, normal) +
                                           dot(relative, turn))) +
                      turn * dot(change, normal);
    const auto [first, second] = is_pair ? weights(event.first.mass, event.second.mass) : Weights{0, 1};
    const auto deviate = [&](Deviation& own, double share) {
      own.velocity = own.velocity + kick * share;
      own.position = own.position - change * (share * delay);
    };
    deviate(one, second / (first + second));
    deviate(two, -first / (first + second));
    if (size_of(one) > 1e100) growth_ += renormalise(event.time);
  }

  // The first frames let the deviation turn into the direction that grows fastest.
  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    constexpr std::uint64_t frames_to_turn = 8;
    const double now = frame.reading.time;
    if (frames_ == 0) begin(frame);
    const double growth = std::exchange(growth_, 0) + renormalise(now);
    const double duration = now - std::exchange(time_, now);
    if (++frames_ <= frames_to_turn) return;
    rate_.add(0, {growth, duration});
    rate_.end_sample();
  }

  void results(const RowSink& emit) const override {
    if (const std::optional<Estimate> rate = rate_.estimate(0))
      emit({rate->value, rate->error, rate_.total(0).denominator});
  }
  void conclude(Findings& findings) const override {
    if (const std::optional<Estimate> rate = rate_.estimate(0))
      findings.others.push_back({"lyapunov", *rate});
  }
  void transfer(Archive& archive) override {
    archive(frames_, time_, length_, speed_, growth_, deviations_, rate_);
  }

 private:
  // The global state may be of a later epoch than the event, but a vibration is the same in all.
  static Vec2 acceleration_of_surface(const Collision& event, const GlobalState& globals) {
    Vec2 acceleration;
    if (event.with != Collision::With::wall) return acceleration;
    const WallFlight wall = wall_flight(globals, event.second.number);
    acceleration[wall.axis] = wall.at(event.time - globals.clock.epoch_start).acceleration;
    return acceleration;
  }

  void begin(const Frame& frame) {
    const Scales& scales = state_of(frame.simulation).scales;
    length_ = scales.length;
    speed_ = scales.speed > 0 ? scales.speed : 1;
    for (const DiskState& disk : frame.disks) {
      Random random(0, Random::Purpose::example, disk.number);
      deviations_.resize(disk.number + 1);
      if (disk.mass != infinite_mass)
        deviations_.back() = {random.normal() * length_, random.normal() * speed_, frame.reading.time};
    }
  }

  [[nodiscard]] double size_of(const Deviation& own) const {
    return dot(own.position / length_, own.position / length_) +
           dot(own.velocity / speed_, own.velocity / speed_);
  }

  // Returns the logarithm of the size that it had.
  double renormalise(double now) {
    double squares = 0;
    for (Deviation& own : deviations_) squares += size_of(own.flown_to(now));
    const double size = std::sqrt(squares);
    for (Deviation& own : deviations_) own = {own.position / size, own.velocity / size, now};
    return size > 0 && size < never ? portable_log(size) : std::numeric_limits<double>::quiet_NaN();
  }

  std::uint64_t frames_ = 0;
  double time_ = 0;
  double length_ = 1;
  double speed_ = 1;
  double growth_ = 0;                  // since the last frame
  std::vector<Deviation> deviations_;  // by the disks' numbers
  Tally rate_{1};
};

// The map above covers these. Thermal surfaces, thermostats and reactions can have none, since chance or a
// threshold acts in them.
constexpr Features features_with_a_tangent_map() {
  using namespace feature_sets;
  return fixed_boundaries | Features{gravity, pistons, vibrating_walls, sliding_walls, spin} |
         Features{inelastic_disks, inelastic_surfaces, passing_pairs, kinds, kind_changes};
}

std::optional<Message> no_changes(const MeasurementRequest& request) {
  if (request.reading.next_change == never) return std::nullopt;
  return request.refusal("carom has no tangent map for changes");
}

}  // namespace

Descriptor describe::lyapunov() {
  return {.columns = {"lyapunov", "error", "time"},
          .gives = Gives::means,
          .make = make_probe<Lyapunov>,
          .allows = features_with_a_tangent_map(),
          .why_no_others = "carom has no tangent map for",
          .needs = no_changes,
          .pace = 8,
          .follows_events = true,
          .adds_to_summary = true,
          .why_empty =
              {"too_short_for_lyapunov",
               "it takes a disk of finite mass, and nine frames without a group of contacts or a wedged one"},
          .plots = {{.title = "Lyapunov exponent",
                     .x = "time",
                     .y = "lyapunov",
                     .marks = Marks::points,
                     .shown_in = ShownIn::no_report}}};
}

}  // namespace carom
