// A disk's shell is a circle around it, wider than the disk by a skin, as for a Verlet list. The shell stays
// put while the disk moves inside it. Until the disk reaches the edge, only what touches the shell can touch
// the disk.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "base/tolerances.hpp"
#include "physics/body.hpp"
#include "physics/double2.hpp"

namespace carom {

struct Shell {
  Vec2 center;
  double reach = 0;  // its radius
};

// The share of its skin that a disk may use.
inline constexpr double usable_skin = 1 - tolerance::shell_margin;

// Whether a shell touches another that is moved by `shift`. The answer is the same from either side.
inline bool touch(const Shell& one, const Shell& two, Vec2 shift) {
  const Vec2 apart = (two.center - one.center) + shift;
  return dot(apart, apart) <= (one.reach + two.reach) * (one.reach + two.reach);
}

// A disk whose centre is at r from that of its shell has used up its room s when |r + v t| = s. That is the
// larger root of (v·v) t² + 2 (r·v) t + (r·r − s²) = 0.
inline double time_to_leave(Vec2 offset, Vec2 velocity, double room) {
  const double outwards = dot(offset, velocity);
  const double left = std::max(room * room - dot(offset, offset), 0.0);
  const double speed_squared = dot(velocity, velocity);
  // A disk at rest gets 0 / 0, which min() turns into `never`.
  return std::min(never, (std::sqrt(outwards * outwards + speed_squared * left) - outwards) / speed_squared);
}

// The same for the two disks of a collision, one in each lane.
inline Double2 times_to_leave(std::array<const Shell*, 2> shells, std::array<const Body*, 2> bodies) {
  const auto offset = [&](std::size_t lane) {
    return to_lanes(bodies[lane]->position) - to_lanes(shells[lane]->center);
  };
  const Double2 x = firsts(offset(0), offset(1));
  const Double2 y = seconds(offset(0), offset(1));
  const Double2 vx = firsts(to_lanes(bodies[0]->velocity), to_lanes(bodies[1]->velocity));
  const Double2 vy = seconds(to_lanes(bodies[0]->velocity), to_lanes(bodies[1]->velocity));
  const Double2 room =
      (Double2{shells[0]->reach, shells[1]->reach} - Double2{bodies[0]->radius, bodies[1]->radius}) *
      usable_skin;
  const Double2 outwards = x * vx + y * vy;
  const Double2 left = room * room - (x * x + y * y);
  const Double2 speed_squared = vx * vx + vy * vy;
  const Double2 squared = outwards * outwards + speed_squared * (left > 0 ? left : Double2{});
  return or_never((Double2{std::sqrt(squared[0]), std::sqrt(squared[1])} - outwards) / speed_squared);
}

// The share of its skin s that a disk sets aside for falling at an acceleration g, where `half_over` is 1 /
// 2g. At the speed v it crosses its shell within the time 2 s / v, and in that time it falls by 2 g s² / v².
inline double share_for_the_fall(Vec2 velocity, double skin, double half_over) {
  constexpr double least = 1.0 / 64;
  constexpr double most = 1.0 / 4;
  return std::max(least, std::min(most, skin / (dot(velocity, velocity) * half_over)));
}

// An early estimate under that acceleration. The fall g t² / 2 uses up its share f of the skin at
// t = √(2 f s / g), and the straight part of the flight may use the rest.
inline double time_to_leave_falling(Vec2 offset, Vec2 velocity, double skin, double half_over) {
  const double fall = skin * share_for_the_fall(velocity, skin, half_over);
  const double room = skin - fall;
  const double delay = std::min(time_to_leave(offset, velocity, room), std::sqrt(4 * fall * half_over));
  return dot(offset, offset) < room * room ? delay : 0;
}

}  // namespace carom
