// The mean stress in the disks' space, with compression positive. Its part a b is the flux along a of the
// momentum along b:
//
//   A σ = ⟨Σ m v ⊗ v⟩ + (Σ P ⊗ Δp) / t
//
// P goes from where an impulse comes, a centre or a surface, to the centre that takes it. Half the trace is
// the virial pressure.
#include "measure/sampled/catalogue.hpp"

namespace carom {
namespace {

constexpr std::array<std::string_view, 4> stress_parts{"xx", "xy", "yx", "yy"};

class Stress : public Probe {
 public:
  using Probe::Probe;

  void note(const Collision& event, const GlobalState& /*globals*/, const RowSink& /*emit*/) override {
    if (!event.is_contact() && !event.has_two_disks()) return;
    add(virial_, event.offset * (event.has_two_disks() ? -1 : -event.first.radius),
        (event.first.velocity_after - event.first.velocity_before) * event.first.mass);
  }

  // The flow takes degrees of freedom, which the pressure counts back in.
  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    std::array<double, 4> kinetic{};
    double freedoms = 0;
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const Mover& own = frame.own_motion(index);
      add(kinetic, own.velocity, own.velocity * own.mass);
      freedoms += own.freedoms;
    }
    const std::array virial = std::exchange(virial_, {});
    const double duration = frame.reading.time - std::exchange(time_, frame.reading.time);
    const double area = frame.reading.room.area;
    const std::array before = kinetic_;
    for (std::size_t part = 0; part < 4; ++part)
      kinetic_[part] = freedoms > 0 ? kinetic[part] * 2 * double(frame.disks.size()) / freedoms : 0;
    if (!(duration > 0) || !(area > 0) || has_infinite_masses(frame.reading)) return;
    for (std::size_t part = 0; part < 4; ++part) {
      const double carried = (before[part] + kinetic_[part]) / 2 * duration;
      means_.add(part, {(carried + virial[part]) / area, duration});
      means_.add(4 + part, {carried / area, duration});
    }
    means_.end_sample();
  }

  void results(const RowSink& emit) const override {
    for (std::size_t part = 0; part < 4; ++part) {
      if (const std::optional<Estimate> mean = means_.estimate(part))
        emit({std::string(stress_parts[part]), mean->value, mean->error, means_.total(4 + part).value()});
    }
  }

  void conclude(Findings& findings) const override {
    for (std::size_t part = 0; part < 4; ++part) {
      if (const std::optional<Estimate> mean = means_.estimate(part))
        findings.others.push_back({"stress_" + std::string(stress_parts[part]), *mean});
    }
  }

  void transfer(Archive& archive) override { archive(time_, virial_, kinetic_, means_); }

 private:
  static void add(std::array<double, 4>& tensor, Vec2 way, Vec2 momentum) {
    for (int part = 0; part < 4; ++part) tensor[part] += way[part / 2] * momentum[part % 2];
  }

  double time_ = never;  // of the last frame
  std::array<double, 4> virial_{};
  std::array<double, 4> kinetic_{};
  Tally means_{8};
};

std::optional<Message> enclosed_finite_masses(const MeasurementRequest& request) {
  if (!has_infinite_masses(request.reading)) return an_enclosure(request);
  return request.refusal("it has no meaning among infinite masses");
}

}  // namespace

Descriptor describe::stress() {
  return {.columns = {"part", "stress", "error", "kinetic"},
          .gives = Gives::means,
          .make = make_probe<Stress>,
          .allows = feature_sets::known_to_readings,
          .needs = enclosed_finite_masses,
          .follows_events = true,
          .adds_to_summary = true,
          .why_empty = {"no_room_or_frames", "it takes two frames, and a space that encloses the disks"},
          .plots = {{.title = "Stress",
                     .x = "part",
                     .y = "stress",
                     .marks = Marks::points,
                     .shown_in = ShownIn::no_report}}};
}

}  // namespace carom
