// Two doubles in one register, for the few formulas that every collision runs. Each lane is rounded as a
// double alone would be, so the bits are the same.
#pragma once

#include <cstdint>
#include <cstring>

#include "carom/collision.hpp"

namespace carom {

using Double2 [[gnu::vector_size(2 * sizeof(double))]] = double;
using Int2 = decltype(Double2{} < Double2{});  // −1 for true

inline Double2 load_double2(const void* from) {
  Double2 values;
  std::memcpy(&values, from, sizeof values);
  return values;
}
inline Double2 to_lanes(const Vec2& vector) { return load_double2(&vector); }
inline void store(Vec2& vector, Double2 values) {
  std::memcpy(static_cast<void*>(&vector), &values, sizeof values);
}

inline Double2 swapped(Double2 values) { return __builtin_shufflevector(values, values, 1, 0); }
inline Double2 firsts(Double2 one, Double2 two) { return __builtin_shufflevector(one, two, 0, 2); }
inline Double2 seconds(Double2 one, Double2 two) { return __builtin_shufflevector(one, two, 1, 3); }
// In both lanes.
inline Double2 sum_of(Double2 values) { return values + swapped(values); }
inline Double2 magnitudes(Double2 values) {
  return reinterpret_cast<Double2>(reinterpret_cast<Int2>(values) & ~reinterpret_cast<Int2>(-Double2{}));
}
// For a delay that is 0 / 0, as that of a disk at rest can be.
inline Double2 or_never(Double2 delays) { return delays < never ? delays : Double2{never, never}; }
// The first of two numbers if the first lane is true, or else the second, without a branch.
inline std::uint32_t first_if(Int2 is_true, Int2 numbers) {
  const Int2 chosen = (numbers & is_true) | (__builtin_shufflevector(numbers, numbers, 1, 0) & ~is_true);
  return static_cast<std::uint32_t>(chosen[0]);
}

}  // namespace carom
