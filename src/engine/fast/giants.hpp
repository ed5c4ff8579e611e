// The few disks of a gas that are too large for its cells.
//
// A giant stays inside a ball, and marks the cells along the ball's edge. A small disk in a marked cell works
// out when it will pass through the ball, and is the giant's guest for that time. After a collision a giant
// asks its guests alone, so one that is struck all the time need not ask all who are near its long edge.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/fast/ball.hpp"
#include "engine/fast/cell_grid.hpp"
#include "engine/fast/cell_table.hpp"
#include "engine/fast/predictor.hpp"

namespace carom {

class Giants {
 public:
  // Exits with a lower number than this are through the sides of a cell.
  static constexpr std::uint32_t first_exit = 4;
  // An exit's number has room to name this many.
  static constexpr std::size_t most = 1U << 24U;

  // Giants are the disks with more than `small_radius`. The others are in `disks`.
  Giants(Predictor& predictor, const CellGrid& grid, const CellTable& disks, double small_radius,
         double cell_width);

  [[nodiscard]] bool empty() const { return giants_.empty(); }
  [[nodiscard]] bool are_near(std::size_t cell) const { return !empty() && is_marked_[cell]; }

  // Comes before any other prediction of a round.
  void begin_round();
  void after_event(std::uint32_t giant_disk, bool jumped);
  void exit(std::uint32_t disk, std::uint32_t which);
  // Predicts for a small disk, with the giants of its cell. If it has just come from another cell, then it
  // knows of those that are there as well.
  void look_around(std::uint32_t disk, std::size_t cell, std::size_t from);

 private:
  // The exit of a giant from its ball. Later numbers are a small disk's arrival at a ball, and name it.
  static constexpr std::uint32_t ball_exit = first_exit;
  static constexpr std::uint32_t first_arrival = ball_exit + 1;

  struct Guest {
    Link link = 0;
    std::uint32_t stamp = 0;  // a later event of the guest ends the stay
    double until = 0;
  };

  struct Mark {
    std::size_t cell = 0;
    Link host = 0;
  };

  struct Giant {
    std::uint32_t disk = 0;
    double skin = 0;
    Ball ball;
    std::uint64_t asked = 0;  // since it got this ball
    std::vector<Mark> marks;
    std::vector<Guest> guests;
    std::vector<Link> peers;  // giants whose balls touch this one, or did
    std::vector<std::uint32_t> pieces;
  };

  [[nodiscard]] Giant& giant_of(std::uint32_t disk) { return giants_[numbers_[disk]]; }
  void place(Giant& giant);
  void find_peers(Giant& giant);
  void renew(Giant& giant);
  void predict(Giant& giant);
  void approach(std::uint32_t disk, Link host, bool may_wait);
  void ask(std::uint32_t disk, Link other);

  Predictor& predictor_;
  const World& world_;
  const CellGrid& grid_;
  const CellTable& disks_;
  double thinnest_skin_;
  double thickest_skin_;
  std::vector<Giant> giants_;           // in order of disk
  std::vector<std::uint32_t> numbers_;  // of each disk that is one of them
  CellTable hosts_;                     // links to the images of giants, by their index in giants_
  std::vector<bool> is_marked_;
  std::vector<std::size_t> cells_;
  std::vector<Link> found_;
};

}  // namespace carom
