// Small helpers for lists. Emscripten's standard library has no std::ranges::any_of yet.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

namespace carom {

template <class Range, class Holds>
bool any_of(const Range& range, Holds holds) {
  return std::any_of(range.begin(), range.end(), holds);
}

template <class Range, class Holds>
bool all_of(const Range& range, Holds holds) {
  return std::all_of(range.begin(), range.end(), holds);
}

template <class Range, class Value>
bool contains(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

// 0, 1, ... up to count − 1.
inline std::vector<std::uint32_t> indices_below(std::size_t count) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0U);
  return indices;
}

// The indices of the keys, from that of the lowest key up. Equal keys keep their order.
template <class Keys, class Less = std::less<>>
std::vector<std::uint32_t> sorted_order(const Keys& keys, Less less = {}) {
  std::vector<std::uint32_t> order = indices_below(keys.size());
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return less(keys[a], keys[b]); });
  return order;
}

// Union-find: each item has a parent in its set, and the root is its own. Start from indices_below(), and
// join two sets by making one root the parent of the other. The search halves the path that it walks.
inline std::uint32_t find_root(std::vector<std::uint32_t>& parents, std::uint32_t item) {
  while (parents[item] != item) item = parents[item] = parents[parents[item]];
  return item;
}

template <class Value>
void sort_uniquely(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// The item at that place, for which the list is lengthened if need be.
template <class Value>
Value& grown_to_hold(std::vector<Value>& values, std::size_t place) {
  if (place >= values.size()) values.resize(place + 1);
  return values[place];
}

}  // namespace carom
