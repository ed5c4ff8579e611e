// Neighbours from one grid of wide cells, for an even gas in a closed box. A disk can only meet those in
// the nine cells around its own; on entering a cell it asks the three that have come into view.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/fast/cell_table.hpp"
#include "engine/fast/predictor.hpp"

namespace carom {

class Cells {
 public:
  // Cells are at least `width` wide, which must be more than any diameter.
  Cells(Predictor& predictor, double width, double now);

  void predict_all(double now);

  template <bool falling>
  void after_collision(std::uint32_t disk, double now) { predict<false>(disk, now); }
  void after_own_event(std::uint32_t disk, bool jumped, double now);

  void exit(std::uint32_t disk, std::uint32_t side, double now) {
    const std::uint32_t axis = side / 2;
    const std::uint32_t step = (side % 2) * 2 - 1;
    Place place = places_[disk];
    const std::size_t from = cell_at(place);
    place.column += step & (axis - 1);
    place.row += step & -axis;
    places_[disk] = place;
    const std::size_t to = cell_at(place);
    table_.remove(from, link_to(disk));
    table_.add(to, link_to(disk));

    if (is_inside(place)) [[likely]] {
      const std::size_t ahead = to + (to - from);
      const std::size_t aside = axis == 0 ? counts_[0] : 1;
      const std::size_t count = gather<3>({ahead - aside, ahead, ahead + aside});
      predictor_.ask(disk, found_.data(), count, false);
    } else {
      enter_border(disk, axis, step);
    }
    add_exit(disk, place, now);
  }

  void prefetch_disk(std::uint32_t disk) const { prefetch(&places_[disk]); }
  void prefetch_neighbours(std::uint32_t disk) const {
    const Place place = places_[disk];
    if (!is_inside(place)) return;
    for (const std::size_t cell : {cell_at(place) - counts_[0], cell_at(place), cell_at(place) + counts_[0]}) {
      prefetch(&table_[cell - 1]);
      prefetch(&table_[cell + 1]);
    }
  }

 private:
  struct Place {
    std::uint32_t column = 0;
    std::uint32_t row = 0;
  };

  [[nodiscard]] std::size_t cell_at(Place place) const { return std::size_t{place.row} * counts_[0] + place.column; }
  [[nodiscard]] bool is_inside(Place place) const {
    return (static_cast<int>(place.column - 1 < inner_[0]) & static_cast<int>(place.row - 1 < inner_[1])) != 0;
  }
  [[nodiscard]] Place place_of(Vec2 position) const;
  std::size_t gather_at_border(Place place, std::array<int, 2> first, std::array<int, 2> last);
  void enter_border(std::uint32_t disk, std::uint32_t axis, std::uint32_t step);

  template <std::size_t size>
  std::size_t gather(const std::array<std::size_t, size>& cells) {
    Link* const found = found_.data();
    std::size_t count = 0;
    std::uint32_t all_counts = 0;
    for (const std::size_t cell : cells) all_counts |= table_[cell].count;
    if (all_counts <= CellTable::slots) [[likely]] {
      for (const std::size_t cell : cells) count += table_.copy(cell, found + count);
    } else {
      for (const std::size_t cell : cells) count = table_.append(cell, found_, count, 0);
    }
    return count;
  }

  template <bool higher_only>
  void predict(std::uint32_t disk, double now) {
    const Place place = places_[disk];
    const bool inside = is_inside(place);
    std::size_t count = 0;
    if (inside) [[likely]] {
      const std::size_t home = cell_at(place);
      const std::size_t below = home - counts_[0];
      const std::size_t above = home + counts_[0];
      count = gather<9>({below - 1, below, below + 1, home - 1, home, home + 1, above - 1, above, above + 1});
    } else {
      count = gather_at_border(place, {-1, -1}, {1, 1});
      predictor_.add(predictor_.world.box_event(disk));
    }
    higher_only ? predictor_.ask_higher(disk, found_.data(), count, !inside)
                : predictor_.ask(disk, found_.data(), count, !inside);
    add_exit(disk, place, now);
  }

  // The outermost lines are at infinity: there a wall or a periodic edge takes over.
  void add_exit(std::uint32_t disk, Place place, double now) {
    const Body& body = predictor_.body(disk);
    const std::uint32_t right = std::signbit(body.velocity.x) ? 0 : 1;
    const std::uint32_t up = std::signbit(body.velocity.y) ? 0 : 1;
    // A disk at rest exactly on a line gets 0 / 0, which min() turns into `never`.
    const double across = std::min(never, (lines_[0][place.column + right] - body.position.x) / body.velocity.x);
    const double along = std::min(never, (lines_[1][place.row + up] - body.position.y) / body.velocity.y);
    const auto sideways = static_cast<std::uint32_t>(across < along);
    const std::uint32_t side = (2 + up) + sideways * (right - 2 - up);
    predictor_.add_exit(disk, body.time + std::min(across, along), now, side);
  }

  Predictor& predictor_;
  const Box& box_;
  std::array<std::uint32_t, 2> counts_{};
  std::array<std::uint32_t, 2> inner_{};  // the counts without the border
  Vec2 cells_per_length_;
  std::array<std::vector<double>, 2> lines_;
  CellTable table_;
  LargeVector<Place> places_;
  std::vector<Link> found_ = std::vector<Link>(128);
};

}  // namespace carom
