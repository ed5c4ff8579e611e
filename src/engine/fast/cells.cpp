#include "engine/fast/cells.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// The lines between cells, and one at each infinity. What lies outside the region is nearly empty, and is
// left as one wide cell.
std::vector<double> lines_across(const Bounds& box, const Bounds& region, int axis, double width,
                                 std::size_t most) {
  const double side = box.max[axis] - box.min[axis];
  const double extent = std::min(region.max[axis] - region.min[axis], side);
  const auto count = static_cast<std::uint32_t>(
      std::clamp(side / std::max(width, extent / static_cast<double>(most)), 1.0, 0x1p30));
  std::vector<double> lines{-never};
  for (std::uint32_t index = 1; index < count; ++index) {
    const double line = box.min[axis] + side * index / count;
    const double past_start = line - region.min[axis];
    if (past_start - side * std::floor(past_start / side) <= extent) lines.push_back(line);
  }
  lines.push_back(never);
  return lines;
}

}  // namespace

// Visits the cells of the rim that hold an image of a disk at this place.
template <class Visit>
void Cells::for_each_image(std::uint32_t disk, Place place, Visit visit) const {
  const auto periods = [&](int axis, std::uint32_t index) {
    const bool repeats = box_.periodic[axis];
    return std::pair(repeats && index + 1 == counts_[axis] ? -1 : 0, repeats && index == 0 ? 1 : 0);
  };
  const auto [left, right] = periods(0, place.column);
  const auto [down, up] = periods(1, place.row);
  for (int y = down; y <= up; ++y) {
    for (int x = left; x <= right; ++x) {
      if (x == 0 && y == 0) continue;
      visit(cell_at({place.column + x * counts_[0], place.row + y * counts_[1]}),
            link_to(disk, image_along(0, x) | image_along(1, y)));
    }
  }
}

Cells::Cells(Predictor& predictor, double width)
    : predictor_(predictor), box_(*predictor.world.box()), places_(predictor.world.state().size()) {
  const auto& part = predictor.world.part();
  for (int axis = 0; axis < 2; ++axis) {
    lines_[axis] =
        lines_across(*box_.bounds, part ? part->region : *box_.bounds, axis, width, places_.size());
    counts_[axis] = static_cast<std::uint32_t>(lines_[axis].size() - 1);
    inner_[axis] = std::max(counts_[axis], 2U) - 2;
  }
  stride_ = counts_[0] + 2;
  table_.reset(stride_ * (counts_[1] + 2));
  for (std::uint32_t disk = 0; disk < places_.size(); ++disk) {
    places_[disk] = place_of(disk);
    table_.add(cell_at(places_[disk]), link_to(disk));
    for_each_image(disk, places_[disk], [&](std::size_t cell, Link link) { table_.add(cell, link); });
  }
}

Cells::Place Cells::place_of(std::uint32_t disk) const {
  const Vec2 position = motion_at<false>(predictor_.bodies[disk], predictor_.now, {}).position;
  const auto index = [&](int axis) {
    // A binary search without branches.
    const double* const lines = lines_[axis].data();
    std::uint32_t first = 0;
    for (std::uint32_t count = counts_[axis]; count > 1; count -= count / 2) {
      first += lines[first + count / 2] <= position[axis] ? count / 2 : 0;
    }
    return first;
  };
  return {index(0), index(1)};
}

void Cells::after_own_event(std::uint32_t disk, bool jumped) {
  if (jumped) {
    const Place old = std::exchange(places_[disk], place_of(disk));
    table_.remove(cell_at(old), link_to(disk));
    table_.add(cell_at(places_[disk]), link_to(disk));
    move_images(disk, old, places_[disk]);
  }
  after_collision<AnyKernels, false>(disk);
}

void Cells::move_images(std::uint32_t disk, Place from, Place to) {
  for_each_image(disk, from, [&](std::size_t cell, Link link) { table_.remove(cell, link); });
  for_each_image(disk, to, [&](std::size_t cell, Link link) { table_.add(cell, link); });
}

std::size_t Cells::gather_with_spills(std::span<const std::size_t> cells, std::size_t count) {
  for (const std::size_t cell : cells) count = table_.append(cell, found_, count, 0);
  return count;
}

}  // namespace carom
