// For each cell, the pieces of obstacles that a disk in it can touch. Each has a bounding circle in single
// precision, by which most are ruled out four at a time. A cell that has only a few pegs near it needs no
// such filter: see pegs.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "fast/cells/cell_grid.hpp"
#include "fast/obstacles/pegs.hpp"

namespace carom {

class CellPieces {
 public:
  CellPieces(const World& world, const CellGrid& grid);

  [[nodiscard]] bool any_near(std::size_t cell) const {
    return !ends_.empty() && ends_[cell - 1] != ends_[cell];
  }
  void prefetch_near(std::size_t cell) const {
    if (ends_.empty()) return;
    prefetch(numbers_.data() + ends_[cell - 1]);
    if (!has_only_pegs(cell)) prefetch(circles_.data() + ends_[cell - 1]);
  }
  // Whether the cell's pieces are all pegs, and few, and disks fly straight.
  [[nodiscard]] bool has_only_pegs(std::size_t cell) const { return contents_[cell] == Contents::pegs; }
  // For such a cell: calls add(event) with the disk's first event with each group of them.
  template <class Add>
  void predict_pegs(std::uint32_t disk, std::size_t cell, Add add) const {
    for (std::uint32_t group = ends_[cell - 1]; group < ends_[cell]; ++group)
      add(pegs_.first_event(world_.body(disk), disk, numbers_[group]));
  }
  // The pieces that a disk may meet between two times, during which it stays in this cell. Returns nothing if
  // the cell has so many that the tree of all obstacles would find them sooner.
  std::optional<std::span<std::uint32_t>> ahead(const Body& body, Place place, double from, double until);

 private:
  static constexpr std::size_t most = 64;
  static constexpr std::size_t most_pegs = 8;
  static constexpr std::size_t lanes = Pegs::group;
  enum class Contents : std::uint8_t { mixed, pegs, too_many };
  using Floats [[gnu::vector_size(lanes * sizeof(float))]] = float;

  // The unit of length is the overhang, and the origin is the cell's corner.
  struct alignas(64) Circles {
    Floats x, y, radius;
  };

  void add_cell(std::span<const std::uint32_t> pieces, Vec2 origin);

  const World& world_;
  const CellGrid& grid_;
  double per_length_ = 1 / grid_.overhang();
  double half_gravity_ = length(world_.gravity()) / 2;
  std::vector<Circles> circles_;
  std::vector<std::array<std::uint32_t, lanes>> numbers_;  // of their pieces
  std::vector<std::uint32_t> ends_;                        // of each cell's circles
  std::vector<Contents> contents_;
  Pegs pegs_{world_.obstacles()};
  std::array<std::uint32_t, most> ahead_{};
};

}  // namespace carom
