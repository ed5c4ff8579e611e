// How the box is cut into tiles, and which disks each tile owns and sees.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dynamics/state/state.hpp"

namespace carom {

// Where the disks are and how large.
struct Census {
  static constexpr std::size_t bins = 4096;

  std::array<std::array<std::uint32_t, bins>, 2> along{};  // disks per slice of the box, for each axis
  double area = 0;                                         // of all the disks
  double largest_radius = 0;
};

Census take_census(const State& state, double now);

// The shape of a decomposition. It is plain numbers, so that it can be sent to another process.
struct Grid {
  std::array<std::uint32_t, 2> counts{1, 1};  // of columns and rows
  Bounds box;
  std::array<bool, 2> periodic{};
  double halo = 0;
  double largest_radius = 0;

  // The columns and rows that give this many tiles the shortest borders.
  static Grid over(const State& state, double now, std::uint32_t tiles);
  // The share of the box that one tile sees.
  [[nodiscard]] double share_seen() const;
};

class Layout {
 public:
  // Columns hold equal numbers of disks, and so do rows.
  Layout(const Grid& grid, const Census& census);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::uint32_t size() const { return grid_.counts[0] * grid_.counts[1]; }
  [[nodiscard]] std::uint32_t owner(Vec2 position) const;
  // Whether a disk reaches into a tile or its halo.
  [[nodiscard]] bool sees(std::uint32_t tile, Vec2 position, double radius) const;
  // Replaces `tiles` with all that see a disk. Its owner is always one.
  void find_holders(Vec2 position, double radius, std::vector<std::uint32_t>& tiles) const;
  // A tile with its halo.
  [[nodiscard]] Bounds region(std::uint32_t tile) const;
  // How far apart two rectangles are along an axis that is cut, in their nearest images. Not above 0 if
  // they meet.
  [[nodiscard]] double gap(const Bounds& a, const Bounds& b) const;

 private:
  [[nodiscard]] std::uint32_t strip_of(int axis, double place) const;
  [[nodiscard]] bool strip_sees(int axis, std::uint32_t strip, double place, double radius) const;
  [[nodiscard]] double gap_along(int axis, double low, double high, double other_low,
                                 double other_high) const;

  Grid grid_;
  std::array<std::vector<double>, 2> cuts_;  // with the box's own sides
};

}  // namespace carom
