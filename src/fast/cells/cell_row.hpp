// The disks in one row of cells, from rim to rim, in one array. So the disks of adjacent cells are one run in
// it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fast/neighbours/cell_table.hpp"
#include "fast/queue/event_buffer.hpp"

namespace carom {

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

}  // namespace carom
