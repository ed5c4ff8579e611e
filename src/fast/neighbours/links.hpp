// Short arrays of links, each of which names a disk and a periodic image. They are copied and searched in
// whole vectors and without a branch, since the processor could not predict one.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "physics/body.hpp"

namespace carom {

// A vector store across the end of a page is very slow: a short buffer that happened to lie there would slow
// a whole run by a quarter. So buffers start on a multiple of half a page.
struct alignas(2048) HalfPage {};
using LinkBuffer = std::vector<Link, LargeAllocator<Link, HalfPage>>;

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

// Fills up the last vector of an array with eight links to the disk itself, which no kernel takes for a pair.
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

// Keeps the links to disks with a higher index than this one.
inline std::size_t keep_higher(std::uint32_t disk, std::span<const Link> links, Link* to) {
  return keep_if(links, to, [&](Link link) { return link >= link_to(disk + 1); });
}

}  // namespace carom
