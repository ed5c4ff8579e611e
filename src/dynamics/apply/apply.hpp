// Taking an event that has been predicted: its disks arrive, it is resolved, and the result is booked. These
// functions take it alone. ties/ties.hpp says when an engine may do that, and has the function for when it
// may not.
#pragma once

#include "dynamics/book/book.hpp"
#include "dynamics/resolve/resolve.hpp"

namespace carom {

void apply_alone(World& world, const Event& event);
void apply_wall_meeting(World& world, const WallMeeting& meeting);

// The rest are short paths, for a scene whose features are within feature_sets::hard_disks. Each is the three
// steps written out for the commonest case, and falls back on them for any other.

// For an event of one disk. The common case is a wall that is a mirror.
void apply_own(World& world, const Event& event);

// For a collision whose disks have arrived. The flights are those of `disk` and of `other`.
void resolve_and_book_collision(World& world, std::uint32_t disk, Link other, double first_flight,
                                double second_flight);

// The same. The common case is an elastic collision of finite masses that is not logged, and is no sign of a
// jam. Taking the disks the other way round only flips signs, and gives the same bits.
[[gnu::always_inline]] inline void collide_now(World& world, std::uint32_t disk, Link other,
                                               double first_flight, double second_flight) {
  State& state = world.state_to_write();
  Body& one = world.body_to_write(disk);
  Body& two = world.body_to_write(index_of(other));
  const Double2 p =
      (to_lanes(two.position) - to_lanes(one.position)) + to_lanes(world.shifts()[image_of(other)]);
  const Double2 v1 = to_lanes(one.velocity);
  const Double2 v2 = to_lanes(two.velocity);
  const double approach = -sum_of((v2 - v1) * p)[0];
  const double reach = one.radius + two.radius;
  const double flight = std::min(first_flight, second_flight);
  const double m1 = one.mass;
  const double m2 = two.mass;
  const bool is_usual = is_elastic(world, disk, index_of(other), approach) && m1 + m2 < infinite_mass &&
                        world.log() == nullptr && state.jam_score == 0;
  const Double2 q = p * sum_of(magnitudes(p));
  const Double2 divisor = sum_of(p * q);
  if (!is_usual || !(approach * flight > 2 * world.shortcuts().longest_jam_gap * reach) || !(divisor[0] > 0))
      [[unlikely]]
    return resolve_and_book_collision(world, disk, other, first_flight, second_flight);

  // The operations of collide(), for a pair that is known to close.
  const Double2 kick = 2 * sum_of((v2 - v1) * q) / (m1 * divisor + m2 * divisor);
  store(one.velocity, v1 + p * (kick * m2));
  store(two.velocity, v2 - p * (kick * m1));
  make_partners(one, two, disk, other);
  state.quiet_events = 0;
  ++state.totals.collisions;
  state.totals.virial += 2 * approach * (m1 * m2 / (m1 + m2));
}

// arrive() for a free flight, without the integrals and the clock. `falling` says whether there is gravity.
template <bool falling>
double fly_to(Body& body, double time, Vec2 gravity) {
  const double flight = time - body.time;
  if constexpr (falling) {
    move_to(body, motion_at<true>(body, time, gravity), time);
  } else {
    store(body.position, to_lanes(body.position) + to_lanes(body.velocity) * flight);
    body.time = time;
  }
  ++body.events;
  return flight;
}

// For a collision. Nearly every event of a gas is one, so this is inlined into the engines' loops.
template <bool falling>
[[gnu::always_inline]] inline void apply_collision(World& world, double time, std::uint32_t disk,
                                                   Link other) {
  State& state = world.state_to_write();
  // Either disk may have predicted the event, so the lower one's flight is summed first.
  const std::uint32_t lower = std::min(disk, index_of(other));
  const std::uint32_t higher = disk ^ index_of(other) ^ lower;
  world.flight_integrals().book(state, world.body(lower), lower, time);
  world.flight_integrals().book(state, world.body(higher), higher, time);
  const double first_flight = fly_to<falling>(world.body_to_write(disk), time, world.gravity());
  const double second_flight = fly_to<falling>(world.body_to_write(index_of(other)), time, world.gravity());
  state.clock.now = time;
  collide_now(world, disk, other, first_flight, second_flight);
}

// For any event, where it is not known beforehand what sort that is or whether disks fall.
[[gnu::always_inline]] inline void apply_to_hard_disks(World& world, const Event& event) {
  if (!event.is_pair()) {
    apply_own(world, event);
  } else if (world.falls()) {
    apply_collision<true>(world, event.time, event.disk, event.other);
  } else {
    apply_collision<false>(world, event.time, event.disk, event.other);
  }
}

}  // namespace carom
