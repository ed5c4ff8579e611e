// Small helpers for lists. Emscripten's standard library has no std::ranges::any_of yet.
#pragma once

#include <algorithm>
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
