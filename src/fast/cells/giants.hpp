// Giants are the disks that are too large for a cell, such as a colloid in its solvent.
//
// A giant stays inside a shell (shell.hpp), and marks the cells along the shell's edge. There are two sorts.
//
// A scanning giant is tested against all disks in its marked cells, and they against it, through the broad
// phase like any other disk. It is struck far more often than a disk enters those cells, so it keeps what it
// has read from them.
//
// The largest giants are struck too often to scan their long edge each time, and are listing instead. A small
// disk in a marked cell works out when it will pass through the shell, and is on the giant's neighbour list
// for that time. After a collision, such a giant is tested against its list alone.
#pragma once

#include <cstdint>
#include <vector>

#include "fast/cells/cell_grid.hpp"
#include "fast/loop/predictor.hpp"
#include "fast/neighbours/cell_table.hpp"
#include "fast/neighbours/shell.hpp"

namespace carom {

class Giants {
 public:
  // Exits with a lower number than this are through the sides of a cell.
  static constexpr std::uint32_t first_exit = 4;

  // The other disks are in `disks`.
  Giants(Predictor& predictor, const CellGrid& grid, const CellTable& disks, const Method& method);

  [[nodiscard]] bool include(std::uint32_t disk) const {
    return !numbers_.empty() && numbers_[disk] != most_giants;
  }
  [[nodiscard]] bool have_listing() const { return have_listing_; }
  [[nodiscard]] bool has_listing(std::size_t cell) const { return have_listing_ && has_listing_[cell]; }

  [[nodiscard]] bool have_scanning() const { return have_scanning_; }
  // Appends the scanning giants that have marked this cell, as CellTable::append() does.
  std::size_t append_scanning(std::size_t cell, LinkBuffer& out, std::size_t count) const {
    return scanning_.append(cell, out, count, 0);
  }
  std::size_t append_all(PeriodicImage image, LinkBuffer& out, std::size_t count) const {
    if (out.size() < count + giants_.size()) out.resize(count + giants_.size());
    for (const Giant& giant : giants_) out[count++] = link_to(giant.disk, image);
    return count;
  }
  void notice_entered(std::uint32_t disk, std::size_t cell) {
    if (have_scanning_ && scanning_.count(cell) > 0) add_to_scans(disk, cell);
  }
  void prefetch_scanning(std::size_t cell) const {
    if (have_scanning_) prefetch(scanning_[cell]);
  }
  [[nodiscard]] bool may_have_images(std::size_t cell) const { return had_image_[cell]; }

  // Comes before any other prediction of a round.
  void begin_round();
  // Comes once the small disks are in their cells.
  void test_cells();
  void after_event(std::uint32_t giant_disk, bool jumped);
  void exit(std::uint32_t disk, std::uint32_t which);
  // Predicts a small disk's passages through the shells of the listing giants that have marked its cell. If
  // it has just come `from` another cell, those that have marked both are skipped.
  void look_around(std::uint32_t disk, std::size_t cell, std::size_t from);

 private:
  // The exit of a giant from its shell. A higher number is a small disk's arrival at a shell, and names the
  // giant.
  static constexpr std::uint32_t shell_exit = first_exit;
  static constexpr std::uint32_t first_arrival = shell_exit + 1;

  struct Neighbour {
    Link link = 0;
    std::uint32_t stamp = 0;  // a later event of the neighbour ends the stay
    double until = 0;
  };

  struct Mark {
    std::size_t cell = 0;
    Link link = 0;           // to the giant, as its table has it
    PeriodicImage back = 0;  // in which the giant sees the cell
  };

  struct Giant {
    std::uint32_t disk = 0;
    bool is_listing = false;
    bool has_images = false;    // among its marks or peers
    bool is_at_a_side = false;  // of the box
    double skin = 0;
    Shell shell;
    double exit = 0;         // from the shell, when all its predictions are made anew
    std::uint64_t work = 0;  // spent on neighbours since it got this shell
    std::uint64_t cost_of_a_shell = 0;
    std::vector<Mark> marks;
    std::vector<Neighbour> neighbours;
    std::vector<Link> scanned;     // all that are in the marked cells, and some that were
    std::size_t most_scanned = 0;  // beyond this many, the cells are read anew
    std::vector<Link> peers;       // giants whose shells touch this one, or did
    std::vector<std::uint32_t> pieces;
  };

  [[nodiscard]] Giant& giant_of(std::uint32_t disk) { return giants_[numbers_[disk]]; }
  [[nodiscard]] bool scans(Link giant) { return !have_listing_ || !giant_of(index_of(giant)).is_listing; }
  void place(Giant& giant);
  void find_peers(Giant& giant);
  void renew(Giant& giant);
  void predict(Giant& giant);
  void test_neighbours(Giant& giant);
  void read_marked_cells(Giant& giant);
  void add_to_scans(std::uint32_t disk, std::size_t cell);
  void scan(Giant& giant);
  void approach(std::uint32_t disk, Link to_giant, bool may_wait);
  void test_pair(std::uint32_t disk, Link other);

  Predictor& predictor_;
  const World& world_ = predictor_.world;
  const CellGrid& grid_;
  const CellTable& disks_;
  double thickest_skin_;
  double thinnest_skin_ = thickest_skin_ / 1024;
  std::vector<Giant> giants_;           // in order of disk
  std::vector<std::uint32_t> numbers_;  // of each disk that is one of them
  bool have_listing_ = false;
  bool have_scanning_ = false;
  CellTable listing_;   // links to their images, by index in giants_
  CellTable scanning_;  // links to their images, by disk
  std::vector<bool> has_listing_;
  std::vector<bool> had_image_;  // of a scanning giant, at any time
  std::vector<std::size_t> cells_;
  LinkBuffer found_ = LinkBuffer(widest_vector);
};

}  // namespace carom
