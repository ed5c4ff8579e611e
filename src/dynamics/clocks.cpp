// Clocks: the events of one disk alone, in which it touches nothing. Clocks 0 to 3 are the periodic edges,
// and the rest are timers.
#include "dynamics/world.hpp"

namespace carom {
namespace {

constexpr std::uint32_t reaction_clock = wall_count;
constexpr std::uint32_t thermostat_clock = wall_count + 1;

template <class Timer>
Event event_of(const State& state, std::uint32_t disk, std::uint32_t clock) {
  const LargeVector<Timer>& timers = state.column<Timer>();
  return {timers.empty() ? never : timers[disk].value, link_to(disk), disk, 0,
          target(EventType::clock, clock)};
}

}  // namespace

Event World::clock_event(std::uint32_t disk) const {
  return has_timers_ ? std::min(side_event(disk, true), timer_event(disk)) : side_event(disk, true);
}

Event World::timer_event(std::uint32_t disk) const {
  const Event reaction = event_of<ReactionTimer>(*state_, disk, reaction_clock);
  const Event thermostat = event_of<ThermostatTimer>(*state_, disk, thermostat_clock);
  return reaction.time <= thermostat.time ? reaction : thermostat;
}

void World::apply_clock(const Event& event) {
  if (crosses_an_edge(event)) return cross_edge(event);
  ++state_->totals.timer_events;
  event.which() == reaction_clock ? react_alone(event.disk) : meet_thermostat(event.disk);
}

void World::cross_edge(const Event& event) {
  const int axis = static_cast<int>(event.which() / 2);
  const bool forwards = event.which() % 2 == 1;
  bodies_[event.disk].position[axis] = (forwards ? box_->bounds->min : box_->bounds->max)[axis];
  // Unsigned, so that a count past two billion wraps round and is not undefined.
  std::int32_t& count = state_->tags[event.disk].crossings[axis];
  count = static_cast<std::int32_t>(static_cast<std::uint32_t>(count) + (forwards ? 1U : ~0U));
  ++state_->totals.crossings;
}

void World::react_alone(std::uint32_t disk) {
  const Scene& scene = state_->surroundings;
  const std::uint16_t number = state_->column<DueReaction>()[disk].value;
  count_reaction(state_->totals, number);
  kinds_.give_kind(*state_, disk, kind_index(scene, scene.reactions[number].to[0]));
}

// In Maxwell's distribution each component of the velocity has the variance kT / m.
void World::meet_thermostat(std::uint32_t disk) {
  const Scene& scene = state_->surroundings;
  Body& body = bodies_[disk];
  set_thermostat_timer(*state_, disk);
  if (body.mass == infinite_mass) return;
  const Vec2 before = body.velocity;
  body.velocity = random_for(*state_, disk, Random::Purpose::thermostat).normal() *
                  std::sqrt(scene.thermostat->temperature / body.mass);
  state_->totals.ledger.heat += 0.5 * body.mass * (dot(body.velocity, body.velocity) - dot(before, before));
}

}  // namespace carom
