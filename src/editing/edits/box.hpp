// What the edits of the box have in common.
#pragma once

#include <algorithm>

#include "carom/simulation.hpp"

namespace carom::editing {

// The sign of the direction out of the box. The left and the bottom wall have even numbers.
inline double outwards(int wall) { return wall % 2 == 0 ? -1 : 1; }

// Limits how far a wall goes inwards.
inline double no_further(int wall, double wanted, double limit) {
  return wall % 2 == 0 ? std::min(wanted, limit) : std::max(wanted, limit);
}

// The x of a side wall, or the y of the bottom or the top.
inline double& coordinate_of(Bounds& bounds, int wall) {
  return (wall % 2 == 0 ? bounds.min : bounds.max)[wall / 2];
}

// Throws InputError if there is none.
inline Box box_of(const Simulation& simulation) {
  const std::optional<Box> box = simulation.surroundings().box;
  if (!box || !box->bounds) refuse({"no_box", "the scene has no box."});
  return *box;
}

}  // namespace carom::editing
