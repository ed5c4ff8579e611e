// When a disk has used up the overhang of its cell, and through which side.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "fast/cells/cell_grid.hpp"
#include "physics/double2.hpp"

namespace carom {

struct CellExit {
  double time;
  std::uint32_t side;  // left, right, lower or upper
};

inline CellExit straight_exit(const CellGrid& grid, Place place, const Body& body) {
  const double slack = grid.overhang() - body.radius;
  const Double2 velocity = to_lanes(body.velocity) + 0.0;  // which has no −0
  const Int2 upwards = velocity >= 0;
  const auto [low, high] = grid.corners(place);
  const Double2 delays =
      or_never(((upwards ? high + slack : low - slack) - to_lanes(body.position)) / velocity);
  return {body.time + std::min(delays[0], delays[1]),
          first_if(delays < swapped(delays), Int2{0, 2} - upwards)};
}

// Along each axis, a disk with speed v and acceleration g reaches the side that it is heading for, d away, if
// v² + 2 g d is positive. Otherwise it turns back and reaches the opposite side. Both roots are written so
// that nothing cancels: the first as in time_to_close(), and the second as a sum of two positive terms.
inline CellExit falling_exit(const CellGrid& grid, Place place, const Body& body, double now, Vec2 gravity) {
  const double slack = grid.overhang() - body.radius;
  const Motion motion = motion_at<true>(body, now, gravity);
  const auto passage = [&](int axis, std::uint32_t index) -> CellExit {
    const double speed = std::abs(motion.velocity[axis]);
    const double way = std::copysign(1.0, motion.velocity[axis]);
    const double pull = way * gravity[axis];
    const std::uint32_t upwards = std::signbit(way) ? 0 : 1;
    const double ahead =
        std::max(way * (grid.line(axis, index + upwards) - motion.position[axis]) + slack, 0.0);
    const double squared = speed * speed + 2 * pull * ahead;
    if (!(squared <= 0)) [[likely]]
      return {std::min(never, 2 * ahead / (speed + std::sqrt(squared))), upwards};
    const double behind =
        std::max(way * (motion.position[axis] - grid.line(axis, index + 1 - upwards)) + slack, 0.0);
    return {std::min(never, (speed + std::sqrt(speed * speed - 2 * pull * behind)) / std::abs(pull)),
            1 - upwards};
  };
  const auto [across, right] = passage(0, place.column);
  const auto [along, up] = passage(1, place.row);
  const auto sideways = static_cast<std::uint32_t>(across < along);
  return {now + std::min(across, along), (2 + up) + sideways * (right - 2 - up)};
}

}  // namespace carom
