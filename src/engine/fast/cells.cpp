#include "engine/fast/cells.hpp"

#include <algorithm>
#include <cmath>

namespace carom {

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
  const Bounds& bounds = *box_.bounds;
  const auto most = static_cast<double>(places_.size());
  for (int axis = 0; axis < 2; ++axis) {
    const double side = bounds.max[axis] - bounds.min[axis];
    const auto count = static_cast<std::uint32_t>(std::clamp(side / width, 1.0, most));
    counts_[axis] = count;
    inner_[axis] = std::max(count, 2U) - 2;
    cells_per_length_[axis] = count / side;
    lines_[axis].push_back(-never);
    for (std::uint32_t line = 1; line < count; ++line)
      lines_[axis].push_back(bounds.min[axis] + side * line / count);
    lines_[axis].push_back(never);
  }
  stride_ = counts_[0] + 2;
  table_.reset(stride_ * (counts_[1] + 2));
  for (std::uint32_t disk = 0; disk < places_.size(); ++disk) {
    places_[disk] = place_of(motion_at<false>(predictor.bodies[disk], predictor.now, {}).position);
    table_.add(cell_at(places_[disk]), link_to(disk));
    for_each_image(disk, places_[disk], [&](std::size_t cell, Link link) { table_.add(cell, link); });
  }
}

Cells::Place Cells::place_of(Vec2 position) const {
  const auto index = [&](int axis) {
    const double cells = (position[axis] - box_.bounds->min[axis]) * cells_per_length_[axis];
    return static_cast<std::uint32_t>(std::clamp(cells, 0.0, counts_[axis] - 1.0));
  };
  return {index(0), index(1)};
}

void Cells::after_own_event(std::uint32_t disk, bool jumped) {
  if (jumped) {
    const Place old = std::exchange(places_[disk], place_of(predictor_.bodies[disk].position));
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
