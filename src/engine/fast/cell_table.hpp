// Cells that each hold a few disks, laid out so that they can be copied out without a branch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "engine/fast/links.hpp"
#include "engine/memory.hpp"
#include "physics/body.hpp"

namespace carom {

class CellTable {
 public:
  static constexpr std::uint32_t slots = 7;

  struct alignas(32) Cell {
    std::array<Link, slots> links;
    std::uint32_t count;  // those beyond the slots are in the spill
  };

  void reset(std::size_t cells) {
    cells_.assign(cells, Cell{});
    spills_.clear();
  }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] const Cell& operator[](std::size_t cell) const { return cells_[cell]; }

  void add(std::size_t cell, Link link) {
    Cell& home = cells_[cell];
    if (home.count < slots) [[likely]] {
      home.links[home.count] = link;
    } else {
      add_to_spill(cell, link);
    }
    ++home.count;
  }

  void remove(std::size_t cell, Link link) {
    Cell& home = cells_[cell];
    const std::uint32_t count = home.count;
    const Link last = count <= slots ? home.links[count - 1] : take_from_spill(cell, link);
    replace_among_eight(&home, link, last);
    home.count = count - 1;
  }

  // Copies a cell's slots to `out`, whatever they hold: the next copy starts where its disks end.
  // If it has more disks than slots, use append() instead.
  static void copy(const Cell& cell, Link* out, Image image = 0) { copy_eight(&cell, out, image); }

  // Writes all of a cell's disks at `count`, leaves room for a cell's worth more, and returns the new count.
  std::size_t append(std::size_t cell, std::vector<Link>& out, std::size_t count, Image image) const {
    const std::size_t end = count + cells_[cell].count;
    if (out.size() < end + slots + 1) [[unlikely]]
      out.resize(2 * (end + slots + 1));
    copy(cells_[cell], &out[count], image);
    if (end > count + slots) [[unlikely]] {
      const std::vector<Link>& spill = spills_.at(cell);
      std::transform(spill.begin(), spill.end(), &out[count + slots],
                     [&](Link link) { return link | image; });
    }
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
  [[gnu::noinline]] void add_to_spill(std::size_t cell, Link link) { spills_[cell].push_back(link); }

  // Takes the last link out of the spill, puts it in the place of `link` if that is there, and returns it.
  [[gnu::noinline]] Link take_from_spill(std::size_t cell, Link link) {
    std::vector<Link>& spill = spills_.at(cell);
    const Link last = spill.back();
    std::replace(spill.begin(), spill.end(), link, last);
    spill.pop_back();
    if (spill.empty()) spills_.erase(cell);
    return last;
  }

  LargeVector<Cell> cells_;
  std::unordered_map<std::size_t, std::vector<Link>> spills_;
};

}  // namespace carom
