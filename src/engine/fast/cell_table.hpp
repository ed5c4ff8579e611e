// Cells that each hold a few disks, laid out so that they can be copied out without a branch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/fast/links.hpp"
#include "engine/fast/spills.hpp"
#include "engine/memory.hpp"
#include "physics/body.hpp"

namespace carom {

class CellTable {
 public:
  static constexpr std::uint32_t slots = 7;

  struct alignas(32) Cell {
    std::array<Link, slots> links;  // with more disks than these, the first is the number of their spill
    std::uint32_t count;
  };

  void reset(std::size_t cells) {
    cells_.assign(cells, Cell{});
    spills_ = {};
  }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] const Cell& operator[](std::size_t cell) const { return cells_[cell]; }

  void add(std::size_t cell, Link link) {
    Cell& home = cells_[cell];
    if (home.count < slots) [[likely]] {
      home.links[home.count] = link;
    } else {
      add_to_spill(home, link);
    }
    ++home.count;
  }

  void remove(std::size_t cell, Link link) {
    Cell& home = cells_[cell];
    const std::uint32_t count = home.count;
    if (count <= slots) [[likely]] {
      replace_among_eight(&home, link, home.links[count - 1]);
    } else {
      remove_from_spill(home, link);
    }
    home.count = count - 1;
  }

  // Copies a cell's slots to `out`, whatever they hold: the next copy starts where its disks end.
  // If it has more disks than slots, use append() instead.
  static void copy(const Cell& cell, Link* out, Image image = 0) { copy_eight(&cell, out, image); }

  // Writes all of a cell's disks at `count`, leaves room for a cell's worth more, and returns the new count.
  std::size_t append(std::size_t cell, std::vector<Link>& out, std::size_t count, Image image) const {
    const Cell& home = cells_[cell];
    const std::size_t end = count + home.count;
    if (out.size() < end + slots + 1) [[unlikely]]
      out.resize(2 * (end + slots + 1));
    const Link* const from = home.count <= slots ? home.links.data() : spills_[home.links[0]];
    Link* const to = &out[count];
    std::size_t done = 0;
    do {
      copy_eight(from + done, to + done, image);
      done += 8;
    } while (count + done < end);
    return end;
  }

  // Rows of cells, `stride` apart. Their numbers are cut down by `mask`.
  struct Block {
    std::size_t first;
    std::size_t columns;
    std::size_t rows;
    std::uint64_t stride;
    std::uint64_t mask;
  };

  // The same for every cell of a block.
  std::size_t append(const Block& block, std::vector<Link>& out, std::size_t count, Image image) const {
    const Cell* const cells = cells_.data();
    Link* links = out.data();
    std::size_t room = out.size();
    for (std::uint64_t row = 0, first = block.first; row < block.rows; ++row, first += block.stride) {
      for (std::uint64_t number = first; number != first + block.columns; ++number) {
        const Cell& cell = cells[number & block.mask];
        if (cell.count <= slots && count + 2 * (slots + 1) <= room) [[likely]] {
          const std::uint32_t more = cell.count;
          copy(cell, links + count, image);
          count += more;
        } else {
          count = append(number & block.mask, out, count, image);
          links = out.data();
          room = out.size();
        }
      }
    }
    return count;
  }

 private:
  [[gnu::noinline]] void add_to_spill(Cell& home, Link link) {
    if (home.count == slots) home.links[0] = spills_.open(&home);
    spills_.make_room(home.links[0], home.count)[home.count] = link;
  }

  [[gnu::noinline]] void remove_from_spill(Cell& home, Link link) {
    const std::uint32_t spill = home.links[0];
    spills_.remove(spill, home.count, link);
    if (home.count > slots + 1) return;
    std::copy_n(spills_[spill], slots, home.links.begin());
    spills_.close(spill);
  }

  LargeVector<Cell> cells_;
  Spills spills_;
};

}  // namespace carom
