// Short arrays of links, handled without a branch: which way one would go is a matter of chance.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "physics/body.hpp"

namespace carom {

// A vector store across the end of a page is very slow. A short buffer that happened to lie
// there would slow a whole run by a quarter.
inline constexpr std::size_t within_a_page = 2048;

template <class T>
struct BufferAllocator {
  using value_type = T;
  friend bool operator==(BufferAllocator, BufferAllocator) = default;
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_large(count * sizeof(T), within_a_page)); }
  void deallocate(T* memory, std::size_t count) { free_large(memory, count * sizeof(T), within_a_page); }
};
using LinkBuffer = std::vector<Link, BufferAllocator<Link>>;

// The compiler's own vector types, which it splits to suit any processor.
using FourLinks [[gnu::vector_size(4 * sizeof(Link))]] = Link;
using EightLinks [[gnu::vector_size(8 * sizeof(Link))]] = Link;

inline void copy_eight(const Link* from, Link* to) {
  EightLinks links;
  std::memcpy(&links, from, sizeof links);
  std::memcpy(to, &links, sizeof links);
}

// In halves: without AVX, GCC would pass the whole through the stack.
inline void copy_eight(const Link* from, Link* to, PeriodicImage image) {
  for (const std::size_t half : {0, 4}) {
    FourLinks links;
    std::memcpy(&links, from + half, sizeof links);
    links |= image;
    std::memcpy(to + half, &links, sizeof links);
  }
}

// With eight links to the disk itself.
inline void pad(Link* end, std::uint32_t disk) {
  const FourLinks links = FourLinks{} + link_to(disk);
  for (const std::size_t half : {0, 4}) std::memcpy(end + half, &links, sizeof links);
}

inline void replace_among_eight(void* place, Link old, Link replacement) {
  for (char* half : {static_cast<char*>(place), static_cast<char*>(place) + sizeof(FourLinks)}) {
    FourLinks links;
    std::memcpy(&links, half, sizeof links);
    links ^= reinterpret_cast<FourLinks>(links == old) & (old ^ replacement);
    std::memcpy(half, &links, sizeof links);
  }
}

// Copies the wanted links to `to`, which may be where they are, and counts them.
template <class Wanted>
std::size_t keep_if(std::span<const Link> links, Link* to, Wanted wanted) {
  std::size_t kept = 0;
  for (const Link link : links) {
    to[kept] = link;
    kept += wanted(link) ? 1 : 0;
  }
  return kept;
}

inline std::size_t keep_higher(std::uint32_t disk, std::span<const Link> links, Link* to) {
  return keep_if(links, to, [&](Link link) { return link >= link_to(disk + 1); });
}

}  // namespace carom
