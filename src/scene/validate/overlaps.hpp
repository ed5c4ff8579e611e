// Finds the pairs of disks that overlap, in O(N log N) for any sizes and any clustering.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "scene/start.hpp"

namespace carom {

struct Overlap {
  std::uint32_t first = 0;  // the lower index
  std::uint32_t second = 0;
  Vec2 offset;  // from the first centre to the nearest image of the second
  double depth = 0;
};

// A tree of the squares around the particles, by their indices.
BoundsTree tree_of(const std::vector<Particle>& particles);

// Calls found() once for each pair that does more than touch, in no fixed order, until it returns false.
// `period` is 0 along an axis that is not periodic; along the others the centres must be in the box.
void for_each_overlap(const std::vector<Particle>& particles, const BoundsTree& tree, Vec2 period,
                      const std::function<bool(const Overlap&)>& found);

}  // namespace carom
