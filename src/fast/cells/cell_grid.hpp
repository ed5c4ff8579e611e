// Where the cells of a box are, and when a disk leaves one. A rim of further cells surrounds them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "dynamics/world/world.hpp"
#include "fast/tuning/method.hpp"
#include "physics/double2.hpp"

namespace carom {

// A cell's column and row. They count from 0 at the box's corner, so the rim is at −1 and at the count.
struct Place {
  std::uint32_t column = 0;
  std::uint32_t row = 0;
};

class CellGrid {
 public:
  // Cells are at least as wide as the method says, and hold disks up to its `small_radius`, which must fit
  // with a margin.
  CellGrid(const World& world, double now, const Method& method);

  // No part of a disk is further than this beyond a side of its cell. It is under half a cell, so two disks
  // can only touch if their cells do.
  [[nodiscard]] double overhang() const { return overhang_; }

  [[nodiscard]] std::uint32_t count(int axis) const { return counts_[axis]; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] std::size_t size() const { return stride_ * (counts_[1] + 2); }
  [[nodiscard]] std::size_t cell_at(Place place) const {
    return (place.row + 1) * stride_ + (place.column + 1);
  }
  // What a cell's number changes by, through its left, right, lower or upper side.
  [[nodiscard]] std::size_t step_through(std::uint32_t side) const { return steps_[side % 4]; }
  // The three cells that a disk comes next to when it leaves this one.
  [[nodiscard]] std::array<std::size_t, 3> coming_into_view(std::size_t cell, std::uint32_t side) const {
    const std::size_t ahead = cell + 2 * step_through(side);
    const std::size_t aside = step_through(side + 2);
    return {ahead - aside, ahead, ahead + aside};
  }
  // Whether the cell is away from the sides of the box.
  [[nodiscard]] bool is_inside(Place place) const {
    return place.column - first_inner_[0] < inner_[0] && place.row - first_inner_[1] < inner_[1];
  }
  // Narrows is_inside() to the cells whose disks cannot reach out of this rectangle, which moving walls stay
  // out of.
  void keep_inside_to(const Bounds& clear);
  [[nodiscard]] const Bounds& box() const { return box_; }

  // The line before a cell. The outermost ones are at infinity: there a wall or a periodic edge takes over.
  [[nodiscard]] double line(int axis, std::uint32_t index) const { return lines_[axis][index]; }
  // The cell's lower left corner and its upper right one.
  [[nodiscard]] std::array<Double2, 2> corners(Place place) const {
    const Double2 across = load_double2(&lines_[0][place.column]);
    const Double2 along = load_double2(&lines_[1][place.row]);
    return {firsts(across, along), seconds(across, along)};
  }
  [[nodiscard]] std::uint32_t index_along(int axis, double coordinate) const;
  // The cell that holds a point, or by rounding the one next to it.
  [[nodiscard]] Place place_at(Vec2 position) const {
    const auto along = [&](int axis) {
      const double steps = (position[axis] - divided_.min[axis]) * steps_per_length_[axis];
      const auto step = static_cast<std::uint32_t>(std::min(std::max(steps, 0.0), last_step_[axis]));
      return cells_by_step_[axis][step];
    };
    return {along(0), along(1)};
  }
  // How far a point is outside a cell, along the axis on which it is further. It is negative inside the cell.
  [[nodiscard]] double distance_outside(Place place, Vec2 point) const {
    const auto along = [&](int axis, std::uint32_t index) {
      return std::max(line(axis, index) - point[axis], point[axis] - line(axis, index + 1));
    };
    return std::max(along(0, place.column), along(1, place.row));
  }
  // The whole cell, which at a side of the box reaches to infinity.
  [[nodiscard]] Bounds extent_of(Place place) const {
    return {{line(0, place.column), line(1, place.row)}, {line(0, place.column + 1), line(1, place.row + 1)}};
  }
  // The part of the cell that lies in the box.
  [[nodiscard]] Bounds bounds_of(Place place) const { return common_part(extent_of(place), box_); }

  // Appends the cells whose disks can reach between these two distances from `center`, and perhaps more.
  void find_ring(Vec2 center, double inner, double outer, std::vector<std::size_t>& cells) const;

 private:
  void draw_lines(const Bounds& region, int axis, double width, std::size_t most);

  Bounds box_;
  Bounds divided_;  // the part of the box in which lines are drawn
  double overhang_;
  std::array<std::uint32_t, 2> counts_{};
  std::array<std::uint32_t, 2> first_inner_{1, 1};
  std::array<std::uint32_t, 2> inner_{};  // the counts without the cells at the box's sides
  std::size_t stride_ = 0;
  std::array<std::size_t, 4> steps_{};
  std::array<std::vector<double>, 2> lines_;
  // For place_at(): that part is cut in equal steps, and a table gives the cell of each. A cell is one step
  // wide, but for those that span the empty space outside a tile.
  Vec2 steps_per_length_;
  Vec2 last_step_;
  std::array<std::vector<std::uint32_t>, 2> cells_by_step_;
};

// When a disk has used up the overhang of its cell, and through which side it leaves.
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
