// For each cell, the pieces of obstacles that a disk in it can touch. Each has a bounding circle in single
// precision, by which most are ruled out four at a time.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fast/cells/cell_grid.hpp"

namespace carom {

class CellPieces {
 public:
  CellPieces(const World& world, const CellGrid& grid);

  [[nodiscard]] bool any_near(std::size_t cell) const {
    return !ends_.empty() && ends_[cell - 1] != ends_[cell];
  }
  void prefetch_near(std::size_t cell) const {
    if (!ends_.empty()) prefetch(circles_.data() + ends_[cell - 1]);
  }
  // The pieces that a disk may meet between two times, during which it stays in this cell. Returns nothing if
  // the cell has so many that the tree of all obstacles would find them sooner.
  std::optional<std::span<std::uint32_t>> ahead(const Body& body, Place place, double from, double until);

 private:
  static constexpr std::size_t most = 64;
  static constexpr std::size_t lanes = 4;
  using Floats [[gnu::vector_size(lanes * sizeof(float))]] = float;

  // The unit of length is the overhang, and the origin is the cell's corner.
  struct alignas(64) Circles {
    Floats x, y, radius;
    std::array<std::uint32_t, lanes> pieces;
  };

  void add_cell(std::span<const std::uint32_t> pieces, Vec2 origin);

  const World& world_;
  const CellGrid& grid_;
  double per_length_ = 1 / grid_.overhang();
  double half_gravity_ = length(world_.gravity()) / 2;
  std::vector<Circles> circles_;
  std::vector<std::uint32_t> ends_;  // of each cell's circles
  std::vector<bool> has_too_many_;
  std::array<std::uint32_t, most> ahead_{};
};

}  // namespace carom
