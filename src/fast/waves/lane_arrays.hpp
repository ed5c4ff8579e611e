// A list that is stored as one array for each field, so that a kernel can load a field of many entries at
// once.
#pragma once

#include <cstdint>
#include <tuple>

#include "base/memory.hpp"
#include "fast/waves/rows.hpp"

namespace carom {

// `List` has the arrays, and a function arrays() that ties them. What lies past `count` means nothing.
template <class List>
struct LaneArrays {
  using WordArray =
      std::vector<std::uint32_t, LargeAllocator<std::uint32_t, Body>>;  // aligned as a cache line
  using FloatArray = std::vector<float, LargeAllocator<float, Body>>;
  using DoubleArray = std::vector<double, LargeAllocator<double, Body>>;

  // For this many entries in all, for a vector that is appended to them, and for one that pads those.
  void make_room(std::size_t entries) {
    if (entries + 2 * most_lanes > room_) [[unlikely]]
      grow(entries + entries / 8 + 4 * most_lanes);
  }

  std::size_t count = 0;

 private:
  [[gnu::noinline]] void grow(std::size_t room) {
    room_ = room;
    std::apply([room](auto&... arrays) { ((arrays.reserve(room), arrays.resize(room)), ...); },
               static_cast<List&>(*this).arrays());
  }

  std::size_t room_ = 0;
};

}  // namespace carom
