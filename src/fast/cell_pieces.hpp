// The pieces of obstacles that a disk can touch from each cell.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include "fast/cell_grid.hpp"

namespace carom {

class CellPieces {
 public:
  CellPieces(const World& world, const CellGrid& grid) {
    const Obstacles& obstacles = world.obstacles();
    if (obstacles.size() == 0) return;
    // The smallest disk gets furthest into the corners of the overhang.
    double radius = grid.overhang();
    for (const Body& body : world.state().bodies) radius = std::min(radius, body.radius);
    const double beyond = std::numbers::sqrt2 * (grid.overhang() - radius) + radius;
    ends_.resize(grid.size());
    for (std::uint32_t row = 0; row < grid.count(1); ++row) {
      ends_[grid.cell_at({0, row}) - 1] = pieces_.size();
      for (std::uint32_t column = 0; column < grid.count(0); ++column) {
        const auto [low, high] = grid.bounds_of({column, row});
        obstacles.find_near((low + high) / 2, (length(high - low) / 2 + beyond) * (1 + 0x1p-8), pieces_);
        ends_[grid.cell_at({column, row})] = pieces_.size();
      }
    }
  }

  [[nodiscard]] std::span<const std::uint32_t> near(std::size_t cell) const {
    if (ends_.empty()) return {};
    return {pieces_.data() + ends_[cell - 1], pieces_.data() + ends_[cell]};
  }

 private:
  std::vector<std::uint32_t> pieces_;
  std::vector<std::size_t> ends_;  // of each cell's pieces
};

}  // namespace carom
