// The second step of an event: what it does. Each function here gathers what a law of src/physics needs, asks
// the law, and puts the answer into a Resolution. None of them writes to the state.
#pragma once

#include "dynamics/resolve/resolution.hpp"

namespace carom {

// What a contact or a string has at its other end, and the number by which the log names that.
inline std::pair<Collision::With, std::uint32_t> second_party_of(const World& world, const Event& event) {
  using enum Collision::With;
  if (event.is_pair())
    return {event.is(tighten_bond) ? bond : disk, world.state().tags[event.other_disk()].number};
  if (event.type() == EventType::wall) return {wall, event.which()};
  if (event.is_anchor()) return {anchor, 0};
  return {obstacle, world.obstacles()[event.which()].obstacle};
}

// ---- Two disks (pairs.cpp) ----

void resolve_collision(const World& world, Resolution& resolution);
void resolve_bond(const World& world, Resolution& resolution);
void resolve_well_edge(const World& world, Resolution& resolution);

// Whether collide() is the whole law for two disks of finite mass. `approach` is their closing speed u times
// their distance d. Most collisions of a reacting gas are between kinds that do not react, or are too soft
// to: the energy μ u² / 2 is compared with the activation, both multiplied by 2 (m1 + m2) d².
inline bool is_elastic(const World& world, std::uint32_t disk, std::uint32_t other, double approach) {
  if (world.shortcuts().all_pairs_are_elastic) return true;
  if (!world.shortcuts().some_pairs_are_elastic) return false;
  const Body& one = world.body(disk);
  const Body& two = world.body(other);
  const double reach = one.radius + two.radius;
  return one.mass * two.mass * approach * approach < world.law_between(disk, other).elastic_below *
                                                         (one.mass + two.mass) * reach * reach *
                                                         (2 * (1 - tolerance::reaction_margin));
}

[[nodiscard]] Material material_between(const World& world, std::uint32_t disk, std::uint32_t other);
// Whether their next collision leaves a bond.
[[nodiscard]] bool will_stick(const World& world, std::uint32_t disk, std::uint32_t other);
// Whether their accelerations, as those from friction with a table, push them together.
[[nodiscard]] bool are_pressed_together(const World& world, std::uint32_t disk, std::uint32_t other,
                                        Vec2 offset);
// The reaction that two colliding disks undergo, or null. The first, which must be the lower, draws the
// chances.
[[nodiscard]] const KindRules::Channel* reaction_between(const World& world, std::uint32_t disk,
                                                         std::uint32_t other, Vec2 offset,
                                                         double restitution);
// By how much the potential energy rises if the pair of this event crosses the edge of its well.
[[nodiscard]] double step_at_edge(const World& world, const Event& event);
void set_side_of_edge(const World& world, Resolution& resolution, bool crosses);

// ---- A disk and a surface (surfaces.cpp) ----

void resolve_surface_hit(const World& world, Resolution& resolution, const Approach& approach);
void resolve_anchor(const World& world, Resolution& resolution);
// The first velocity is the mover's, along x whatever the walls' axis.
[[nodiscard]] Bounce resolve_wall_meeting(const World& world, const WallMeeting& meeting);

// Where the disk touches the event's wall or obstacle, given its Body as of the event's time. To a disk, the
// string from an anchor is the inside of a ring.
[[nodiscard]] SurfacePoint surface_at(const World& world, const Event& event, const Body& body);
// Sets `with`, `number`, `offset`, `surface` and the second velocities.
void set_surface(const World& world, Resolution& resolution, const SurfacePoint& surface);
// The disk's acceleration less that of the event's surface.
[[nodiscard]] Vec2 acceleration_against(const World& world, const Event& event);
// Gives a disk that can be spun a spin of this temperature, and returns the heat.
double warm_spin(const World& world, Resolution& resolution, double temperature);

// ---- A disk alone (timers.cpp) ----

void resolve_timer(const World& world, Resolution& resolution);

}  // namespace carom
