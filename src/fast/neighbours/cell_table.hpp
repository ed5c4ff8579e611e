// The disks in each cell of a grid, laid out so that a cell can be copied out without a branch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "base/memory.hpp"
#include "fast/neighbours/links.hpp"

namespace carom {

// For rows of cells that are laid one after another round a table of `size` slots, so that far cells share a
// slot. A step of the golden section spreads any block of rows evenly.
inline std::uint64_t hashed_row_stride(std::size_t size) {
  return static_cast<std::uint64_t>(0.6180339887498949 * static_cast<double>(size)) | 1U;
}

class CellTable {
 public:
  // A cell takes 8 or 16 words: its slots for links, and then its count. If it has more disks than slots,
  // they are all in an overflow array, whose number is in the first slot.
  static constexpr std::uint32_t narrow = 8;
  static constexpr std::uint32_t wide = 16;

  void reset(std::size_t cells, std::uint32_t words = narrow) {
    size_ = cells;
    words_ = words;
    lines_.resize((cells * words + wide - 1) / wide);
    clear();
  }
  void clear() {
    std::fill(lines_.begin(), lines_.end(), Line{});
    overflows_.close_all();
  }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Link* operator[](std::size_t cell) const { return data() + cell * words_; }
  [[nodiscard]] const Link* data() const { return reinterpret_cast<const Link*>(lines_.data()); }
  [[nodiscard]] std::uint32_t count(std::size_t cell) const { return (*this)[cell][words_ - 1]; }

  // Calls `act` with the words of a cell as a constant, so that it is compiled for each width.
  template <class Act>
  auto with_words(Act act) const {
    if (words_ == narrow) [[likely]]
      return act(std::integral_constant<std::uint32_t, narrow>{});
    return act(std::integral_constant<std::uint32_t, wide>{});
  }

  void add(std::size_t cell, Link link) {
    with_words([&](auto words) {
      Link* const home = reinterpret_cast<Link*>(lines_.data()) + cell * words;
      const std::uint32_t count = home[words - 1];
      if (count < words - 1) [[likely]] {
        home[count] = link;
      } else {
        add_to_overflow(home, count, link);
      }
      home[words - 1] = count + 1;
    });
  }

  void remove(std::size_t cell, Link link) {
    with_words([&](auto words) {
      Link* const home = reinterpret_cast<Link*>(lines_.data()) + cell * words;
      const std::uint32_t count = home[words - 1];
      if (count < words) [[likely]] {
        const Link last = home[count - 1];
        for (std::size_t word = 0; word < words; word += 8) replace_among_eight(home + word, link, last);
      } else {
        remove_from_overflow(home, count, link);
      }
      home[words - 1] = count - 1;
    });
  }

  // Writes all of a cell's disks at `count`, leaves room for eight more, and returns the new count.
  std::size_t append(std::size_t cell, LinkBuffer& out, std::size_t count, PeriodicImage image) const {
    const Link* const home = (*this)[cell];
    const std::uint32_t more = home[words_ - 1];
    const std::size_t end = count + more;
    if (out.size() < end + narrow) [[unlikely]]
      out.resize(2 * (end + narrow));
    const Link* const from = more < words_ ? home : overflows_[home[0]];
    Link* const to = &out[count];
    std::size_t done = 0;
    do {
      copy_eight(from + done, to + done, image);
      done += 8;
    } while (count + done < end);
    return end;
  }

  // The same for many cells. `name_cells` is given a function, and calls it with each cell and its image.
  template <class NameCells>
  [[gnu::always_inline]] std::size_t append_all(LinkBuffer& out, std::size_t count,
                                                NameCells name_cells) const {
    const Link* const cells = data();
    const std::size_t words = words_;
    Link* links = out.data();
    std::size_t room = out.size();
    name_cells([&](std::size_t cell, PeriodicImage image) {
      const Link* const home = cells + cell * words;
      const std::uint32_t more = home[words - 1];
      if (more < narrow && count + 2 * narrow <= room) [[likely]] {
        copy_eight(home, links + count, image);
        count += more;
      } else {
        count = append(cell, out, count, image);
        links = out.data();
        room = out.size();
      }
    });
    return count;
  }

  // The first cells of three runs, each of `length` cells.
  using Runs = std::array<std::size_t, 3>;

  // Writes all their disks to `out`, which has room for that many full cells and eight more, and counts them.
  // It copies each cell's slots, whatever they hold: the next copy starts where its disks end.
  template <std::size_t length>
  std::size_t gather(Runs runs, LinkBuffer& out) const {
    return with_words([&](auto words) {
      const std::array rows{data() + runs[0] * words, data() + runs[1] * words, data() + runs[2] * words};
      const auto cell_at = [&](std::size_t cell) { return rows[cell / length] + cell % length * words; };
      Link all_counts = 0;
      for (std::size_t cell = 0; cell < 3 * length; ++cell) all_counts |= cell_at(cell)[words - 1];
      if (all_counts >= words) [[unlikely]]
        return gather_with_overflow(runs[0], runs[1], runs[2], length, out);
      Link* const found = out.data();
      std::size_t count = 0;
      for (std::size_t cell = 0; cell < 3 * length; ++cell) {
        for (std::size_t word = 0; word < words; word += 8)
          copy_eight(cell_at(cell) + word, found + count + word);
        count += cell_at(cell)[words - 1];
      }
      return count;
    });
  }

  // A rectangle of cells, whose rows are `stride` apart. In a hashed table, `mask` wraps their numbers round.
  struct Block {
    std::size_t first;
    std::size_t columns;
    std::size_t rows;
    std::uint64_t stride;
    std::uint64_t mask;
  };

  std::size_t append(const Block& block, LinkBuffer& out, std::size_t count, PeriodicImage image) const {
    return append_all(out, count, [block, image](auto append_cell) {
      for (std::uint64_t row = 0, first = block.first; row < block.rows; ++row, first += block.stride) {
        for (std::uint64_t number = first; number != first + block.columns; ++number)
          append_cell(number & block.mask, image);
      }
    });
  }

 private:
  struct alignas(64) Line {
    std::array<Link, wide> words;
  };

  [[gnu::noinline]] std::size_t gather_with_overflow(std::size_t first, std::size_t second, std::size_t third,
                                                     std::size_t length, LinkBuffer& out) const {
    std::size_t count = 0;
    for (const std::size_t start : {first, second, third}) {
      for (std::size_t cell = start; cell < start + length; ++cell) count = append(cell, out, count, 0);
    }
    return count;
  }

  [[gnu::noinline]] void add_to_overflow(Link* home, std::uint32_t count, Link link) {
    if (count == words_ - 1) home[0] = overflows_.open(home, words_);
    overflows_.make_room(home[0], count)[count] = link;
  }

  [[gnu::noinline]] void remove_from_overflow(Link* home, std::uint32_t count, Link link) {
    const std::uint32_t overflow = home[0];
    overflows_.remove(overflow, count, link);
    if (count > words_) return;
    std::copy_n(overflows_[overflow], words_ - 1, home);
    overflows_.close(overflow);
  }

  std::size_t size_ = 0;
  std::size_t words_ = narrow;
  LargeVector<Line> lines_;
  OverflowArrays overflows_;
};

}  // namespace carom
