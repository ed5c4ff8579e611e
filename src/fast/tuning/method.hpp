// Chooses the neighbour search from a survey of the disks. The choice changes only the cost.
#pragma once

#include "dynamics/world/world.hpp"
#include "fast/tuning/survey.hpp"

namespace carom {

inline constexpr double notable_ratio = 1.2;  // widths closer than this cost about the same
// The number of an exit event has room to name this many giants.
inline constexpr std::size_t most_giants = 1U << 24U;

// How neighbours are found.
struct Method {
  // Drifting lists move with the gas's mean velocity.
  enum Kind { cells, lists, drifting_lists, trees };

  Kind kind = lists;
  double width = 0;           // of a cell, or of a list's skin
  double largest_radius = 0;  // that the broad phase takes: larger giants keep lists
  double typical_radius = 0;
  double small_radius = 0;   // the largest that cells hold: larger disks are giants
  bool are_crowded = false;  // whether cells often hold more disks than a narrow table has slots for
};

Method choose_method(const World& world, const Survey& survey, double now);
// False if every survey would give lists that stand still.
bool has_a_choice_of_method(const World& world);
// Whether trees may take the place of lists.
bool may_use_trees(const World& world);

}  // namespace carom
