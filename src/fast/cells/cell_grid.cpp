#include "fast/cells/cell_grid.hpp"

#include "base/tolerances.hpp"
#include "geometry/shapes.hpp"

namespace carom {

// Draws the lines between cells along an axis, and one at each infinity. A tile has hardly any disks outside
// its `region`, so that space is left as one wide cell.
void CellGrid::draw_lines(const Bounds& region, int axis, double width, std::size_t most) {
  const double side = divided_.max[axis] - divided_.min[axis];
  const double extent = std::min(region.max[axis] - region.min[axis], side);
  const auto count = static_cast<std::uint32_t>(
      std::clamp(side / std::max(width, extent / static_cast<double>(most)), 1.0, 0x1p30));
  steps_per_length_[axis] = count / side;
  last_step_[axis] = count - 1;
  std::vector<double>& lines = lines_[axis] = {-never};
  cells_by_step_[axis].resize(count);
  for (std::uint32_t step = 1; step < count; ++step) {
    const double line = divided_.min[axis] + side * step / count;
    const double past_start = line - region.min[axis];
    if (past_start - side * std::floor(past_start / side) <= extent) lines.push_back(line);
    cells_by_step_[axis][step] = static_cast<std::uint32_t>(lines.size() - 1);
  }
  lines.push_back(never);
}

CellGrid::CellGrid(const World& world, double now, const Method& method)
    : box_(*box_at(world.state(), now).bounds),
      divided_(method.cloud ? common_part(*method.cloud, box_) : box_),
      overhang_(std::max(method.width * (0.5 - tolerance::cell_margin), method.small_radius)) {
  const auto& part = world.subdomain();
  for (int axis = 0; axis < 2; ++axis) {
    draw_lines(part ? part->region : divided_, axis, method.width, world.state().size());
    counts_[axis] = static_cast<std::uint32_t>(lines_[axis].size() - 1);
    inner_[axis] = std::max(counts_[axis], 2U) - 2;
  }
  stride_ = counts_[0] + 2;
  steps_ = {-std::size_t{1}, 1, -stride_, stride_};
}

void CellGrid::keep_inside_to(const Bounds& clear) {
  for (int axis = 0; axis < 2; ++axis) {
    first_inner_[axis] = index_along(axis, clear.min[axis] + overhang_ * (1 + tolerance::cell_margin)) + 1;
    const std::uint32_t end = index_along(axis, clear.max[axis] - overhang_ * (1 + tolerance::cell_margin));
    inner_[axis] = end - std::min(end, first_inner_[axis]);
  }
}

// A binary search without branches.
std::uint32_t CellGrid::index_along(int axis, double coordinate) const {
  const double* const lines = lines_[axis].data();
  std::uint32_t first = 0;
  for (std::uint32_t count = counts_[axis]; count > 1; count -= count / 2) {
    first += lines[first + count / 2] <= coordinate ? count / 2 : 0;
  }
  return first;
}

void CellGrid::find_ring(Vec2 center, double inner, double outer, std::vector<std::size_t>& cells) const {
  if (!intersect(square_around(center, outer + overhang_), box_)) return;
  const auto half_chord = [](double radius, double height) {
    return height < radius ? std::sqrt((radius - height) * (radius + height)) : 0;
  };
  const std::uint32_t last_row = index_along(1, center.y + outer + overhang_);
  for (std::uint32_t row = index_along(1, center.y - outer - overhang_); row <= last_row; ++row) {
    const Bounds strip = widened(bounds_of({0, row}), overhang_);
    const double below = center.y - strip.min.y;
    const double above = strip.max.y - center.y;
    const double rim = half_chord(outer, std::max({-below, -above, 0.0})) + overhang_;
    const double hole = std::max(half_chord(inner, std::max(below, above)) - overhang_, 0.0);
    if (center.x + rim < box_.min.x || center.x - rim > box_.max.x) continue;
    std::uint32_t column = index_along(0, center.x - rim);
    for (; line(0, column) <= center.x - hole; ++column) cells.push_back(cell_at({column, row}));
    if (hole > 0) column = std::max(column, index_along(0, center.x + hole));
    for (; line(0, column) <= center.x + rim; ++column) cells.push_back(cell_at({column, row}));
  }
}

}  // namespace carom
