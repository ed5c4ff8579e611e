#include "fast/lists/shell_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace carom {
namespace {

constexpr double farthest_cell = 0x1p50;
// In a table of 32 slots or more, the cells of a block this wide and high have a slot each.
constexpr std::size_t never_sharing = 3;

}  // namespace

void ShellGrid::confine_to(const Bounds& region) {
  for (int axis = 0; axis < 2; ++axis) {
    double& low = box_->min[axis];
    double& high = box_->max[axis];
    if (period_[axis] != never && (region.min[axis] < low || region.max[axis] > high)) {
      gap_start_[axis] = region.max[axis] - (region.max[axis] > high ? period_[axis] : 0);
      gap_[axis] = std::max(period_[axis] - (region.max[axis] - region.min[axis]), 0.0);
      high -= gap_[axis];
    } else {
      low = std::max(low, region.min[axis]);
      high = std::min(high, region.max[axis]);
    }
  }
  origin_ = box_->min;
}

// A shell is between 0.75 and 1.5 cells across, or smaller in the finest grid.
ShellGrid::Class ShellGrid::class_of(const Shell& shell, bool point) const {
  if (shell.reach < 0.75 * width_) [[likely]]
    return {0, point};
  return {std::ilogb(shell.reach / (0.75 * width_)) + 1, point};
}

ShellGrid::Level& ShellGrid::level_of(Class which) {
  for (Level& level : levels_) {
    if (level.which == which) return level;
  }
  Level& level = levels_.emplace_back();
  level.which = which;
  level.cells_per_length = 1 / std::ldexp(width_, which.size);
  return level;
}

bool ShellGrid::reserve(Class which, std::size_t more) {
  Level& level = level_of(which);
  const std::size_t wanted = level.population + more;
  if (wanted <= level.capacity) [[likely]]
    return false;
  level.population = 0;

  const Vec2 cells = box_ ? (box_->max - box_->min) * level.cells_per_length : Vec2{never, never};
  level.last_cell = {std::floor(std::max(cells.x, 0.0)), std::floor(std::max(cells.y, 0.0))};
  const double exact_size = (level.last_cell.x + 1) * (level.last_cell.y + 1);
  level.is_exact = exact_size <= 2.0 * static_cast<double>(wanted) + 256;
  if (level.is_exact) {
    level.first_cell = {};
    level.capacity = SIZE_MAX;
    level.stride = static_cast<std::uint64_t>(level.last_cell.x) + 1;
    level.mask = ~std::uint64_t{0};
    level.table.reset(static_cast<std::size_t>(exact_size));
  } else {
    const std::size_t size = std::bit_ceil(std::max<std::size_t>(wanted, 32));
    level.first_cell = {-farthest_cell, -farthest_cell};
    level.last_cell = {farthest_cell, farthest_cell};
    level.capacity = size;
    level.stride = hashed_row_stride(size);
    level.mask = size - 1;
    level.table.reset(size);
  }
  return true;
}

// Never decreases as a coordinate grows, which is all that a search relies on.
inline ShellGrid::Index ShellGrid::index_at(const Level& level, Vec2 place) const {
  place = {std::min(place.x, std::max(gap_start_.x, place.x - gap_.x)),
           std::min(place.y, std::max(gap_start_.y, place.y - gap_.y))};
  const Vec2 cells = (place - origin_) * level.cells_per_length;
  return {static_cast<std::int64_t>(std::min(level.last_cell.x, std::max(level.first_cell.x, cells.x))),
          static_cast<std::int64_t>(std::min(level.last_cell.y, std::max(level.first_cell.y, cells.y)))};
}

std::size_t ShellGrid::slot(const Level& level, Index index) {
  return (static_cast<std::uint64_t>(index[0]) + static_cast<std::uint64_t>(index[1]) * level.stride) &
         level.mask;
}

void ShellGrid::add(Class which, const Shell& shell, std::uint32_t disk) {
  Level& level = level_of(which);
  level.table.add(slot(level, index_at(level, shell.center)), link_to(disk));
  level.longest_reach = std::max(level.longest_reach, shell.reach);
  level.centers = merged(level.centers, {shell.center, shell.center});
  ++level.population;
  longest_reach_ = std::max(longest_reach_, shell.reach);
  centers_ = merged(centers_, {shell.center, shell.center});
}

void ShellGrid::remove(Class which, const Shell& shell, std::uint32_t disk) {
  Level& level = level_of(which);
  level.table.remove(slot(level, index_at(level, shell.center)), link_to(disk));
  if (--level.population > 0) return;
  level.longest_reach = 0;
  level.centers = empty_bounds;
}

inline std::optional<ShellGrid::Range> ShellGrid::range_of(const Level& level, const Shell& shell,
                                                           bool point) const {
  if (point && level.which.points) return std::nullopt;
  // A little wider than needed, so that rounding cannot hide a shell that the exact test would accept.
  const Bounds around =
      square_around(shell.center, (shell.reach + level.longest_reach) * (1 + tolerance::shell_search_margin));
  if (!intersect(around, level.centers)) return std::nullopt;
  const Bounds searched = common_part(around, level.centers);
  return Range{index_at(level, searched.min), index_at(level, searched.max)};
}

std::size_t ShellGrid::find(const Shell& shell, bool point, PeriodicImage image, LinkBuffer& found,
                            std::size_t count, bool& repeats) const {
  for (const Level& level : levels_) {
    const std::optional<Range> range = range_of(level, shell, point);
    if (!range) continue;
    const auto [low, high] = *range;
    CellTable::Block block{slot(level, low), static_cast<std::size_t>(high[0] - low[0] + 1),
                           static_cast<std::size_t>(high[1] - low[1] + 1), level.stride, level.mask};
    if (range->area() >= static_cast<double>(level.table.size())) [[unlikely]] {
      block = {0, level.table.size(), 1, 0, level.mask};
    } else {
      repeats = repeats || (!level.is_exact && std::max(block.columns, block.rows) > never_sharing);
    }
    count = level.table.append(block, found, count, image);
  }
  return count;
}

void ShellGrid::prefetch_around(const Shell& shell) const {
  const Level& level = levels_.front();
  const Index home = index_at(level, shell.center);
  for (const std::int64_t row : {home[1] - 1, home[1], home[1] + 1}) {
    for (const std::int64_t column : {home[0] - 1, home[0] + 1}) {
      prefetch(level.table[std::min(slot(level, {column, row}), level.table.size() - 1)]);
    }
  }
}

double ShellGrid::cost(const Shell& shell, bool point) const {
  double cells = 0;
  for (const Level& level : levels_) {
    if (const std::optional<Range> range = range_of(level, shell, point))
      cells += std::min(range->area(), static_cast<double>(level.table.size()));
  }
  return cells;
}

}  // namespace carom
