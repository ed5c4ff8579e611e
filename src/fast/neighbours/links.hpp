// Short arrays of links, each of which names a disk and a periodic image. They are copied and searched in
// whole vectors and without a branch, since the processor could not predict one.
#pragma once

#include <cstddef>
#include <cstring>
#include <numeric>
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

// Arrays for the cells and lists that have outgrown their place in a table, in whole blocks of eight links.
// Their owners know how many links they hold.
class OverflowArrays {
 public:
  [[nodiscard]] Link* operator[](std::uint32_t overflow) { return arrays_[overflow].data(); }
  [[nodiscard]] const Link* operator[](std::uint32_t overflow) const { return arrays_[overflow].data(); }

  // Returns the number of an array that begins with these 8 or 16 links.
  std::uint32_t open(const Link* links, std::size_t count) {
    if (unused_.empty()) {
      unused_.push_back(static_cast<std::uint32_t>(arrays_.size()));
      arrays_.emplace_back(16);
    }
    const std::uint32_t overflow = unused_.back();
    unused_.pop_back();
    for (std::size_t first = 0; first < count; first += 8)
      copy_eight(links + first, (*this)[overflow] + first);
    return overflow;
  }
  void close(std::uint32_t overflow) { unused_.push_back(overflow); }
  void close_all() {
    unused_.resize(arrays_.size());
    std::iota(unused_.begin(), unused_.end(), 0);
  }

  // For one link more than `count`.
  Link* make_room(std::uint32_t overflow, std::uint32_t count) {
    if (count == arrays_[overflow].size()) arrays_[overflow].resize(count + 8);
    return (*this)[overflow];
  }

  // The last link takes its place.
  void remove(std::uint32_t overflow, std::uint32_t count, Link link) {
    Link* const links = (*this)[overflow];
    const Link last = links[count - 1];
    for (std::uint32_t first = 0; first < count; first += 8) replace_among_eight(links + first, link, last);
  }

 private:
  std::vector<std::vector<Link>> arrays_;
  std::vector<std::uint32_t> unused_;
};

}  // namespace carom
