#include "output/pictures/trails.hpp"

#include <algorithm>

#include "base/any_of.hpp"
#include "base/text.hpp"
#include "dynamics/changes/schedule.hpp"
#include "dynamics/state/flights.hpp"
#include "simulation/parts.hpp"

namespace carom {

Trails::Trails(double duration, std::vector<std::uint32_t> traced)
    : duration_(duration), traced_(std::move(traced)) {
  std::sort(traced_.begin(), traced_.end());
}

void Trails::start(const Simulation& simulation, const Baseline& /*baseline*/) { at_time(simulation); }

// A change can turn, add or remove any disk, so every flight starts anew.
void Trails::at_time(const Simulation& simulation) {
  now_ = simulation.time();
  const State& state = state_of(simulation);
  if (const std::optional<Feature> feature =
          features_of(state).first_outside(feature_sets::parabolic_flights))
    refuse({"no_trails", "trails cannot be drawn in a scene with {}.", name_of(*feature)});
  gravity_ = state.surroundings.gravity;
  for (std::uint32_t number = 0; number < under_way_.size(); ++number) land(number, now_);
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    take_off(disk.number, now_, disk.position, disk.velocity,
             state.distributed ? gravity_ : acceleration_of(state, index));
  }
  next_change_ = next_change(state).time;
}

void Trails::after_slice(const Simulation& simulation, std::span<const Collision> collisions) {
  constexpr std::size_t most_flights = 4'000'000;
  for (const Collision& collision : collisions) {
    for (const Party* party : {&collision.first, &collision.second}) {
      if (party == &collision.second && !collision.has_two_disks()) continue;
      land(party->number, collision.time);
      const bool is_on_table = collision.details && collision.details->accelerations;
      const Vec2 acceleration =
          is_on_table ? (*collision.details->accelerations)[party == &collision.second ? 1 : 0] : gravity_;
      if (!collision.removes)
        take_off(party->number, collision.time, party->position, party->velocity_after, acceleration);
    }
  }
  now_ = simulation.time();
  while (!finished_.empty() && finished_.front().end <= now_ - duration_) finished_.pop_front();
  if (finished_.size() > most_flights) {
    refuse({"trails_too_long", "the trails have more than {} corners. Shorten them, or trace fewer disks.",
            grouped(most_flights)});
  }
}

void Trails::land(std::uint32_t number, double time) {
  if (number >= under_way_.size()) return;
  std::optional<Flight>& flight = under_way_[number];
  if (flight && flight->begin < time) finished_.emplace_back(*flight).end = time;
  flight.reset();
}

void Trails::take_off(std::uint32_t number, double time, Vec2 position, Vec2 velocity, Vec2 acceleration) {
  if (!traced_.empty() && !std::binary_search(traced_.begin(), traced_.end(), number)) return;
  grown_to_hold(under_way_, number) = Flight{number, time, never, position, velocity, acceleration};
}

void Trails::for_each(const std::function<void(const Flight&)>& visit) const {
  for (const Flight& flight : finished_) visit(flight);
  for (const std::optional<Flight>& flight : under_way_) {
    if (flight) visit(*flight);
  }
}

}  // namespace carom
