// Neighbours from one grid of wide cells, for a fairly even gas in a box or in a part of it.
//
// A disk can only meet those in the nine cells around its own. On entering a cell it is tested against the
// three that have come into view. A disk stays in its cell while it overhangs it by under half a cell, and
// each round starts by putting it in the cell that it is heading for, so it seldom has to move.
//
// A rim of cells around the box holds the images of the disks across a periodic edge. Obstacles (CellPieces)
// and disks that are too large for a cell (Giants) are marked in the cells near them. A point cannot hit
// another point, so in a gas of points each is tested only against those marks in its cell.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "dynamics/predict/predict.hpp"
#include "fast/cells/cell_grid.hpp"
#include "fast/cells/cell_pieces.hpp"
#include "fast/cells/giants.hpp"
#include "fast/loop/moving_walls.hpp"
#include "fast/loop/predictor.hpp"
#include "fast/neighbours/cell_table.hpp"
#include "fast/tuning/allowed.hpp"

namespace carom {

// The disks in one row of cells, from rim to rim, in one array. So the disks of adjacent cells are one run in
// it.
struct CellRow {
  struct Run {
    std::uint32_t first;
    std::uint32_t end;
  };

  static constexpr std::size_t padding = 3 * widest_vector;  // kernels read past the last disk

  LinkBuffer links;
  std::vector<std::uint32_t> cells;         // of each link, from 0 at the rim
  std::vector<std::uint32_t> starts;        // of each cell, and then the end
  std::vector<float> x, y, vx, vy, radius;  // the proxies, which the vector kernels fill in
  bool is_sparse = false;                   // the cells are hundreds of radii wide

  void read(const CellTable& table, std::size_t first_cell, std::uint32_t count) {
    starts.resize(count + 1);
    std::size_t end = 0;
    for (std::uint32_t cell = 0; cell < count; ++cell) {
      std::size_t next = starts[cell] = static_cast<std::uint32_t>(end);
      end = table.append(first_cell + cell, links, end, 0);
      if (cells.size() < end + padding) [[unlikely]]
        make_room(2 * end + padding);
      do {
        std::fill_n(&cells[next], widest_vector, cell);
        next += widest_vector;
      } while (next < end);
    }
    starts[count] = static_cast<std::uint32_t>(end);
    std::fill_n(&links[end], widest_vector, 0);
  }

  [[nodiscard]] std::uint32_t size() const { return starts.back(); }
  [[nodiscard]] Run in_the_box() const { return {starts[1], starts[starts.size() - 2]}; }
  // The candidates of a disk: those after it in its own row, and those in three cells of the row above. So
  // each pair is tested once.
  [[nodiscard]] Run after(std::uint32_t index) const { return {index + 1, starts[cells[index] + 2]}; }
  [[nodiscard]] Run around(std::uint32_t cell) const { return {starts[cell - 1], starts[cell + 2]}; }

 private:
  [[gnu::noinline]] void make_room(std::size_t count) {
    links.resize(std::max(links.size(), count));
    cells.resize(count);
    for (std::vector<float>* numbers : {&x, &y, &vx, &vy, &radius}) numbers->resize(count);
  }
};

class Cells final : public NeighbourSearch {
 public:
  Cells(Predictor& predictor, const Method& method);

  // Tests every pair once, by sweeping over the rows two at a time.
  template <class Kernels>
  void predict_all() {
    begin_round();
    if (small_radius_ == 0) return;
    for (std::uint32_t row = 0; row <= grid_.count(1); ++row) {
      CellRow& upper = rows_[row % 2];
      upper.read(table_, (row + 1) * grid_.stride(), grid_.count(0) + 2);
      Kernels::prepare_row(predictor_, upper);
      if (row > 0) Kernels::test_row(predictor_, rows_[1 - row % 2], upper);
    }
  }

  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk) {
    test_around<Kernels, falling>(disk);
  }
  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk, std::uint32_t other) {
    test_around<Kernels, falling>(disk);
    test_around<Kernels, falling>(other);
  }
  template <class Kernels, bool falling>
  void after_obstacle(std::uint32_t disk) {
    test_around<Kernels, falling>(disk);
  }

  void after_own_event(std::uint32_t disk, bool jumped) override;
  std::span<const Link> disks_near(Vec2 center, double reach) override;
  std::span<const Link> neighbours_of(std::uint32_t disk) override;
  // True once the walls have moved a few cells from where the grid was laid.
  [[nodiscard]] bool is_outgrown() const override;

  template <class Kernels, bool falling>
  void exit(std::uint32_t disk, std::uint32_t side) {
    if (side >= Giants::first_exit) [[unlikely]] {
      giants_.exit(disk, side);
      return;
    }
    const std::uint32_t axis = side / 2;
    // This is −1 or +1. The masks below apply it along one axis, without a branch.
    const std::uint32_t step = (side % 2) * 2 - 1;
    const Place old = places_[disk];
    const Place place{old.column + (step & (axis - 1)), old.row + (step & -axis)};
    places_[disk] = place;
    const std::size_t from = grid_.cell_at(old);
    const std::size_t to = from + grid_.step_through(side);
    table_.remove(from, link_to(disk));
    table_.add(to, link_to(disk));
    if (!grid_.is_inside(old) || !grid_.is_inside(place)) [[unlikely]]
      move_images(disk, old, place);
    giants_.notice_entered(disk, to);

    const std::span<const Link> found = gather<1>(disk, to, grid_.coming_into_view(from, side));
    predict<Kernels>(disk, place, from, found, no_link, add_exit<falling>(disk, place));
  }

  void prefetch_disk(std::uint32_t disk) const { fetch_early(&places_[disk]); }
  template <class Kernels>
  void prefetch_neighbours(std::uint32_t disk) const {
    const std::size_t home = grid_.cell_at(places_[disk]);
    table_.with_words([&](auto words) {
      for (const std::size_t cell : {home - grid_.stride(), home, home + grid_.stride()}) {
        const Link* const middle = table_.data() + cell * words;
        prefetch(middle - words);
        prefetch(middle + words);
        if (words == CellTable::wide) prefetch(middle);
      }
    });
    if (has_large_objects_) [[unlikely]] {
      giants_.prefetch_scanning(home);
      pieces_.prefetch_near(home);
    }
  }
  void prefetch_exit(std::uint32_t disk, std::uint32_t side) const {
    const std::size_t home = grid_.cell_at(places_[disk]);
    prefetch(table_[home]);
    prefetch(table_[home + grid_.step_through(side)]);
    giants_.prefetch_scanning(home + grid_.step_through(side));
    for (const std::size_t cell : grid_.coming_into_view(home, side)) prefetch(cell_or_last(cell));
  }
  // Fetches the first few disks of each cell. To count them would cost more than a few needless fetches.
  template <class Kernels>
  void prefetch_candidates(const Event& event) const {
    const auto fetch = [&](const Link* cell) {
      for (std::size_t slot = 0; slot < 3; ++slot) Kernels::prefetch_candidate(predictor_, cell[slot]);
    };
    if (event.type() == EventType::exit) {
      for (const std::size_t cell : grid_.coming_into_view(grid_.cell_at(places_[event.disk]), event.which()))
        fetch(cell_or_last(cell));
      return;
    }
    for (const std::uint32_t disk : {event.disk, index_of(event.other)}) {
      const std::size_t home = grid_.cell_at(places_[disk]);
      for (const std::size_t row : {home - grid_.stride(), home, home + grid_.stride()}) {
        for (const std::size_t cell : {row - 1, row, row + 1}) fetch(table_[cell]);
      }
    }
  }

 private:
  // For prefetching: an exit that is stale, or is a giant's, may name a cell beyond the table.
  [[nodiscard]] const Link* cell_or_last(std::size_t cell) const {
    return table_[std::min(cell, table_.size() - 1)];
  }
  [[nodiscard]] bool is_giant(std::uint32_t disk) const {
    return predictor_.bodies[disk].radius > small_radius_;
  }
  [[nodiscard]] Vec2 acceleration_of(std::uint32_t disk) const {
    return has_table_ ? predictor_.world.state().column<Acceleration>()[disk].value
                      : predictor_.world.gravity();
  }
  // The first cell of each row of the nine around this one.
  [[nodiscard]] CellTable::Runs rows_around(std::size_t cell) const {
    return {cell - grid_.stride() - 1, cell - 1, cell + grid_.stride() - 1};
  }
  template <class Visit>
  void for_each_image(std::uint32_t disk, Place place, Visit visit) const;
  void begin_round();
  void note_slabs();
  template <bool falling>
  void place_all();
  void fill_table();
  void predict_walls(std::uint32_t disk, Place place);
  void predict_free_walls(std::uint32_t disk, Place place);
  void predict_obstacles(std::uint32_t disk, Place place, double exit);
  void move_images(std::uint32_t disk, Place from, Place to);

  template <class Kernels, bool falling>
  void test_around(std::uint32_t disk) {
    if (is_giant(disk)) [[unlikely]]
      return giants_.after_event(disk, false);
    const Place place = places_[disk];
    const std::size_t home = grid_.cell_at(place);
    const std::span<const Link> found = gather<3>(disk, home, rows_around(home));
    predict<Kernels>(disk, place, home, found, predictor_.bodies[disk].partner,
                     add_exit<falling>(disk, place));
  }

  // The disks in three runs of cells and the giants that scan `home`, padded for a PairQuery.
  template <std::size_t length>
  std::span<const Link> gather(std::uint32_t disk, std::size_t home, CellTable::Runs runs) {
    std::size_t count = searched_->gather<length>(runs, found_);
    if (giants_.have_scanning()) count = giants_.append_scanning(home, found_, count);
    pad(&found_[count], disk);
    return {found_.data(), count};
  }

  // Tests the disk against what was found, and against the walls, timers and large objects of its cell.
  // `from` is the cell that it has just left, or else its own.
  template <class Kernels>
  void predict(std::uint32_t disk, Place place, std::size_t from, std::span<const Link> found, Link parted,
               double exit) {
    const bool is_inside = grid_.is_inside(place);
    if (is_inside && !(giants_.have_scanning() && giants_.may_have_images(grid_.cell_at(place)))) [[likely]] {
      predictor_.test_padded<Kernels>(disk, found.data(), found.size(), false, parted);
    } else {
      predictor_.test_padded<Kernels>(disk, found.data(), found.size(), true, parted);
      if (!is_inside) predict_walls(disk, place);
    }
    if (has_extras_) [[unlikely]]
      predict_extras(disk, place, from, exit);
  }

  void predict_extras(std::uint32_t disk, Place place, std::size_t from, double exit) {
    const std::size_t cell = grid_.cell_at(place);
    if (has_timers_ && cell == from) predictor_.add(timer_event(predictor_.world, disk));
    if (has_dividers_ && grid_.is_inside(place)) predict_free_walls(disk, place);
    if (giants_.has_listing(cell)) giants_.look_around(disk, cell, from);
    if (!pieces_.any_near(cell)) return;
    if (!pieces_.has_only_pegs(cell)) return predict_obstacles(disk, place, exit);
    pieces_.predict_pegs(disk, cell, [&](const Event& event) { predictor_.add(event); });
    predictor_.counts.candidates += Pegs::group;
  }

  // Predicts when the disk leaves its cell, and returns that time.
  template <bool falling>
  double add_exit(std::uint32_t disk, Place place) {
    const Body& body = predictor_.bodies[disk];
    const auto [time, side] = falling
                                  ? falling_exit(grid_, place, body, predictor_.now, acceleration_of(disk))
                                  : straight_exit(grid_, place, body);
    predictor_.add_exit(disk, time, side);
    return time;
  }

  Predictor& predictor_;
  CellGrid grid_;
  std::optional<Bounds> cloud_;
  double small_radius_;
  CellTable table_;
  CellTable empty_;
  const CellTable* searched_ = &table_;  // or the empty table, since points never meet points
  LargeVector<Place> places_ = LargeVector<Place>(predictor_.disks);
  std::array<CellRow, 2> rows_;
  std::array<std::vector<MovingWalls::Near>, 2> slabs_;  // of free walls: near each column, and each row
  CellPieces pieces_{predictor_.world, grid_};
  Giants giants_;
  bool has_table_ = predictor_.world.features().has(Feature::table);
  bool accelerates_ = disks_accelerate(predictor_.world);
  bool has_timers_ = predictor_.world.has_timers();
  bool has_large_objects_ = giants_.have_scanning() || predictor_.world.obstacles().size() > 0;
  bool has_dividers_ = !predictor_.world.box()->dividers.empty();
  bool has_extras_ =
      has_timers_ || has_dividers_ || giants_.have_listing() || predictor_.world.obstacles().size() > 0;
  LinkBuffer found_ = LinkBuffer(10 * CellTable::wide + widest_vector);
};

}  // namespace carom
