// Large arrays on huge pages: events touch disks at random, so address translation would set the pace.
#pragma once

#include <cstddef>
#include <vector>

namespace carom {

void* allocate_large(std::size_t bytes, std::size_t alignment);
void free_large(void* memory, std::size_t bytes, std::size_t alignment);

// Its arrays start on a multiple of the alignment of `AlignedAs`.
template <class T, class AlignedAs = T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class U>
  explicit LargeAllocator(const LargeAllocator<U, AlignedAs>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(allocate_large(count * sizeof(T), alignof(AlignedAs)));
  }
  void deallocate(T* memory, std::size_t count) { free_large(memory, count * sizeof(T), alignof(AlignedAs)); }
  friend bool operator==(LargeAllocator, LargeAllocator) = default;
};

template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

// Without the empty statement, GCC takes a function that only prefetches to have no effect, and drops its
// calls.
inline void prefetch(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");
}

inline void prefetch(const void* begin, const void* end) {
  constexpr std::size_t cache_line = 64;
  for (const auto* byte = static_cast<const char*>(begin); byte < end; byte += cache_line) prefetch(byte);
}

}  // namespace carom
