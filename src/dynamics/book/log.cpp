// How events are written into the log. Each is written once its disks have their new velocities.
#include <utility>

#include "dynamics/world/world.hpp"

namespace carom {

Party World::party(std::uint32_t disk, Vec2 velocity_before) const {
  const Body& body = bodies_[disk];
  return {state_->tags[disk].number, body.position, velocity_before, body.velocity, body.radius, body.mass};
}

void World::log_pair(std::uint32_t disk, Link other, Vec2 offset, Velocities before, Collision::Rule rule,
                     double restitution) {
  // Which disk is the lower is a matter of chance, so it must not be a branch.
  const std::size_t is_higher = disk < index_of(other) ? 0 : 1;
  const std::array disks{disk, index_of(other)};
  const std::array velocities{before.first, before.second};
  const std::array offsets{offset, Vec2{} - offset};
  Collision& record = log_->emplace_back();
  record.time = state_->clock.epoch_start + state_->clock.now;
  record.rule = rule;
  record.first = party(disks[is_higher], velocities[is_higher]);
  record.second = party(disks[1 - is_higher], velocities[1 - is_higher]);
  record.offset = offsets[is_higher];
  record.restitution = restitution;
  record.kind = kind_of(*state_, disks[is_higher]);
  record.second_kind = kind_of(*state_, disks[1 - is_higher]);
}

void World::log_surface(std::uint32_t disk, Target target, const SurfacePoint& surface, Vec2 before,
                        Collision::Rule rule, double restitution) {
  const Body& body = bodies_[disk];
  const bool at_wall = type_of(target) == EventType::wall;
  Party second{at_wall ? which_of(target) : obstacles_[which_of(target)].obstacle,
               body.position - surface.normal * body.radius,
               surface.velocity,
               surface.velocity,
               0,
               surface.mass};
  if (surface.mass != infinite_mass) {  // which moves only along its axis, however its surface slides
    const WallFlight wall = wall_flight(*state_, which_of(target));
    second.velocity_before[1 - wall.axis] = second.velocity_after[1 - wall.axis] = 0;
    second.velocity_after[wall.axis] = wall.start.velocity;
  }
  log_->push_back({state_->clock.epoch_start + state_->clock.now,
                   at_wall ? Collision::With::wall : Collision::With::obstacle, rule, party(disk, before),
                   second, Vec2{} - surface.normal, restitution});
  log_->back().kind = kind_of(*state_, disk);
  log_->back().curvature = surface.curvature;
}

// The second party is nothing solid, and stands where the disk does.
void World::log_alone(std::uint32_t disk, Collision::With with, std::uint32_t number, Vec2 velocity_before,
                      std::optional<Spin> spin_before) {
  log_->push_back({.time = state_->clock.epoch_start + state_->clock.now,
                   .with = with,
                   .first = party(disk, velocity_before),
                   .second = {number, bodies_[disk].position, {}, {}, 0, infinite_mass},
                   .offset = {},
                   .kind = kind_of(*state_, disk)});
  log_details({disk, disk}, {spin_before.value_or(stored_spin(disk)), {}});
}

// The event is named from its lower disk.
void World::log_at_a_distance(const Event& event, Vec2 offset, Velocities before, Collision::Rule rule) {
  const std::uint32_t other = index_of(event.other);
  log_pair(event.disk, event.other, offset, before, rule, 1);
  log_details({event.disk, other}, {stored_spin(event.disk), stored_spin(other)});
  log_->back().with = event.which() == tighten_bond ? Collision::With::bond : Collision::With::well;
}

// For the entries from that one on.
void World::log_group(std::size_t first_entry, std::uint64_t number,
                      const std::shared_ptr<const std::vector<GroupContact>>& contacts) {
  for (Collision& entry : std::span(*log_).subspan(first_entry)) {
    EventDetails details = entry.details ? *entry.details : EventDetails();
    details.group = contacts;
    details.group_number = number;
    entry.details = std::make_shared<const EventDetails>(std::move(details));
  }
}

void World::log_anchor(const Event& event, Vec2 outwards, Vec2 velocity_before, Collision::Rule rule) {
  log_alone(event.disk, Collision::With::anchor, 0, velocity_before);
  log_->back().second.position = state_->surroundings.bonds[event.which() - anchor_clock].anchor;
  log_->back().offset = outwards;
  log_->back().rule = rule;
}

// For the last entry, if the disks have spins. They are in its order, and a lone one is given twice.
void World::log_details(std::array<std::uint32_t, 2> disks, std::array<Spin, 2> before,
                        const std::optional<Friction>& friction) {
  if (spins_ == nullptr) return;
  EventDetails details{.spins_before = before, .inertia = inertia_, .friction = friction};
  if (has_table_) details.accelerations.emplace();
  for (std::size_t side = 0; side < (disks[0] == disks[1] ? 1 : 2); ++side) {
    const Body& body = bodies_[disks[side]];
    const Spin spin = details.spins_after[side] = stored_spin(disks[side]);
    if (has_table_)
      (*details.accelerations)[side] =
          plan_table_flight({body.velocity, spin, body.radius}, *state_->surroundings.table, inertia_)
              .acceleration;
  }
  log_->back().details = std::make_shared<const EventDetails>(std::move(details));
}

}  // namespace carom
