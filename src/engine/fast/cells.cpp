#include "engine/fast/cells.hpp"

#include <algorithm>
#include <cmath>

namespace carom {

Cells::Cells(Predictor& predictor, double width, double now)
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
    for (std::uint32_t line = 1; line < count; ++line) lines_[axis].push_back(bounds.min[axis] + side * line / count);
    lines_[axis].push_back(never);
  }
  table_.reset(std::size_t{counts_[0]} * counts_[1]);
  for (std::uint32_t disk = 0; disk < places_.size(); ++disk) {
    places_[disk] = place_of(motion_at<false>(predictor.body(disk), now, {}).position);
    table_.add(cell_at(places_[disk]), link_to(disk));
  }
}

Cells::Place Cells::place_of(Vec2 position) const {
  const auto index = [&](int axis) {
    const double cells = (position[axis] - box_.bounds->min[axis]) * cells_per_length_[axis];
    return static_cast<std::uint32_t>(std::clamp(cells, 0.0, counts_[axis] - 1.0));
  };
  return {index(0), index(1)};
}

void Cells::predict_all(double now) {
  for (std::uint32_t disk = 0; disk < places_.size(); ++disk) {
    predict<true>(disk, now);
    if (predictor_.forecast.is_crowded()) predictor_.calendar.absorb();
  }
}

void Cells::after_own_event(std::uint32_t disk, bool jumped, double now) {
  if (jumped) {
  table_.remove(cell_at(places_[disk]), link_to(disk));
  places_[disk] = place_of(predictor_.body(disk).position);
  table_.add(cell_at(places_[disk]), link_to(disk));
  }
  predict<false>(disk, now);
}

// The cells from `first` to `last` steps away, those beyond a periodic edge as images.
std::size_t Cells::gather_at_border(Place place, std::array<int, 2> first, std::array<int, 2> last) {
  const auto columns = static_cast<int>(counts_[0]);
  const auto rows = static_cast<int>(counts_[1]);
  std::size_t count = 0;
  for (int row = static_cast<int>(place.row) + first[1]; row <= static_cast<int>(place.row) + last[1]; ++row) {
    const int up = static_cast<int>(row >= rows) - static_cast<int>(row < 0);
    if (up != 0 && !box_.periodic[1]) continue;
    const std::size_t row_start = static_cast<std::size_t>(row - up * rows) * counts_[0];
    for (int step = first[0]; step <= last[0]; ++step) {
      const int column = static_cast<int>(place.column) + step;
      const int across = static_cast<int>(column >= columns) - static_cast<int>(column < 0);
      if (!box_.periodic[0] && across != 0) continue;
      count = table_.append(row_start + static_cast<std::size_t>(column - across * columns), found_, count,
                            image_along(0, across) | image_along(1, up));
    }
  }
  return count;
}

void Cells::enter_border(std::uint32_t disk, std::uint32_t axis, std::uint32_t step) {
  std::array<int, 2> first{-1, -1};
  std::array<int, 2> last{1, 1};
  first[axis] = last[axis] = static_cast<int>(step);
  const std::size_t count = gather_at_border(places_[disk], first, last);
  predictor_.ask(disk, found_.data(), count, true);
  predictor_.add(predictor_.world.box_event(disk));
}

}  // namespace carom
