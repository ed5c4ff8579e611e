// Clocks: the events of one disk alone, in which it touches nothing.
#include "dynamics/world/world.hpp"

namespace carom {

Event World::clock_event(std::uint32_t disk) const {
  return has_timers_ ? std::min(side_event(disk, true), timer_event(disk)) : side_event(disk, true);
}

void World::apply_clock(const Event& event, double flight) {
  if (crosses_an_edge(event)) return cross_edge(event);
  if (event.which() >= anchor_clock) return meet_anchor(event, flight);
  ++state_->totals.timer_events;
  if (event.which() == reaction_clock) return react_alone(event.disk);
  if (event.which() == thermostat_clock) return meet_thermostat(event.disk);
  if (log_ != nullptr) log_alone(event.disk, Collision::With::table, 0, bodies_[event.disk].velocity);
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
  const std::uint16_t number = state_->column<DueReaction>()[disk].value;
  count_reaction(state_->totals, number);
  if (log_ != nullptr) {
    log_alone(disk, Collision::With::timer, 0, bodies_[disk].velocity);
    log_->back().reaction = {number};
  }
  const KindIndex product = kinds_.product_of(number);
  product == 0 ? remove(disk) : give_kind(disk, product);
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
  const Spin spin = stored_spin(disk);
  state_->totals.ledger.heat += warm_spin(disk, scene.thermostat->temperature);
  if (log_ != nullptr) log_alone(disk, Collision::With::thermostat, 0, before, spin);
}

}  // namespace carom
