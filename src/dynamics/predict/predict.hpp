// The first step of an event: when it comes. Each function here reads the stored states of the disks
// concerned, and nothing else that changes. So every engine gets the same bits, whenever and from whichever
// disk it asks.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

// ---- Two disks (pairs.cpp) ----

// Their first collision, or meeting with the edge of their well.
[[nodiscard]] Event pair_event(const World& world, std::uint32_t disk, Link other);
// The time of that, or `never`, in a scene whose features are within feature_sets::hard_disks.
[[nodiscard]] double collision_time(const World& world, std::uint32_t disk, Link other);
// When one of the disk's strings comes taut.
[[nodiscard]] Event bond_event(const World& world, std::uint32_t disk, Bonds::End end);

// Two disks whose last event was a collision with each other cannot meet again, whatever rounding says.
inline bool have_just_parted(const Body& one, const Body& two, std::uint32_t disk, Link other) {
  return one.partner == other && two.partner == link_back(disk, other);
}
inline bool have_just_parted(const World& world, std::uint32_t disk, Link other) {
  return have_just_parted(world.body(disk), world.body(index_of(other)), disk, other);
}

// ---- A disk and a surface (surfaces.cpp) ----

// With one wall or divider, or at a periodic edge.
[[nodiscard]] Event wall_event(const World& world, std::uint32_t disk, std::uint32_t wall);
// The first with one of these pieces of obstacles.
[[nodiscard]] Event obstacle_event(const World& world, std::uint32_t disk,
                                   std::span<const std::uint32_t> pieces);
// When these two of World::neighbouring_walls() meet.
[[nodiscard]] double meeting_time(const World& world, const WallMeeting& meeting);
// The next time that a free wall hits another wall. It comes after the disks' events of the same time.
[[nodiscard]] WallMeeting next_wall_meeting(const World& world);

// ---- A disk alone ----

// The first of its timers to go off.
inline Event timer_event(const World& world, std::uint32_t disk) {
  Event first{never, link_to(disk), disk, 0, target(EventType::clock, first_timer_clock)};
  Timers::for_each([&]<class Timer>(Timer, std::uint32_t place) {
    const LargeVector<Timer>& timers = world.state().column<Timer>();
    if (timers.empty()) return;
    first.target =
        timers[disk].value < first.time ? target(EventType::clock, first_timer_clock + place) : first.target;
    first.time = std::min(first.time, timers[disk].value);
  });
  return first;
}

// ---- Several of these at once ----

[[nodiscard]] Event box_event_in_full(const World& world, std::uint32_t disk);

// The first at a side of the box, or of the disk's timers. It leaves out the free walls, since a hit on one
// of those changes its events with all disks. In a plain box a disk can only meet the sides that it is
// heading for.
inline Event box_event(const World& world, std::uint32_t disk) {
  const Shortcuts& box = world.shortcuts();
  if (!box.has_plain_box) return box_event_in_full(world, disk);
  const Body& body = world.body(disk);
  const Double2 position = to_lanes(body.position);
  const Double2 velocity = to_lanes(body.velocity);
  // The signs are a matter of chance, so there must be no branch.
  const Int2 upwards = velocity > 0;
  const Double2 gaps = (upwards ? box.high - position : position - box.low) - box.are_walls * body.radius;
  const Double2 times = body.time + or_never((gaps > 0 ? gaps : Double2{}) / magnitudes(velocity));
  const Int2 is_x_first = (times < swapped(times)) | ((times == swapped(times)) & box.wins_a_tie);
  return {std::min(times[0], times[1]), link_to(disk), disk, 0,
          first_if(is_x_first, box.low_targets - upwards)};
}

// The first of all the disk's events but those of pair_event().
[[nodiscard]] Event own_event(const World& world, std::uint32_t disk);

}  // namespace carom
