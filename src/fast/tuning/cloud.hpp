// A cloud is a gas that fills only a small part of its box. Cells are then laid over that part alone, and the
// outermost ones reach out to the sides of the box. The disks out there are *strays*. However they are
// spread, there are so few that to test all pairs of them costs no more than a few tests for each disk of the
// cloud.
#pragma once

#include <cmath>
#include <cstdint>

#include "dynamics/world/world.hpp"

namespace carom {

// With more strays than this, the cells are laid anew.
inline std::uint64_t most_strays(std::uint32_t disks) {
  return static_cast<std::uint64_t>(2 * std::sqrt(disks));
}

// A rectangle in the box that leaves at most half as many strays, and has room for the cloud to grow. It
// reaches at least `least_room` beyond the other disks.
Bounds bounds_of_cloud(const World& world, double now, double least_room);

}  // namespace carom
