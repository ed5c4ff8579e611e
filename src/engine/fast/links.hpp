// Short arrays of links, handled without a branch: which way one would go is a matter of chance.
#pragma once

#include <cstddef>
#include <cstring>

#include "physics/body.hpp"

namespace carom {

// The compiler's own vector type, which it splits to suit any processor.
using EightLinks [[gnu::vector_size(8 * sizeof(Link))]] = Link;

inline void copy_eight(const void* from, Link* to, Image image = 0) {
  EightLinks links;
  std::memcpy(&links, from, sizeof links);
  links |= image;
  std::memcpy(to, &links, sizeof links);
}

inline void replace_among_eight(void* place, Link old, Link replacement) {
  using FourLinks [[gnu::vector_size(4 * sizeof(Link))]] = Link;
  for (char* half : {static_cast<char*>(place), static_cast<char*>(place) + sizeof(FourLinks)}) {
    FourLinks links;
    std::memcpy(&links, half, sizeof links);
    links ^= reinterpret_cast<FourLinks>(links == old) & (old ^ replacement);
    std::memcpy(half, &links, sizeof links);
  }
}

// Moves the wanted links to the front, and counts them.
template <class Wanted>
std::size_t keep_if(Link* links, std::size_t count, Wanted wanted) {
  std::size_t kept = 0;
  for (std::size_t place = 0; place < count; ++place) {
    const Link link = links[place];
    links[kept] = link;
    kept += wanted(link) ? 1 : 0;
  }
  return kept;
}

inline std::size_t keep_higher(std::uint32_t disk, Link* links, std::size_t count) {
  return keep_if(links, count, [&](Link link) { return link >= link_to(disk + 1); });
}

}  // namespace carom
