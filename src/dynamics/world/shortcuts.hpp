// Which of the short paths a scene can take. Each gives the bits that the general code would, in fewer steps.
// A path is chosen by the features that it allows, and by comparing a whole Material, so new physics leaves
// it unasked.
#pragma once

#include "dynamics/world/surface_laws.hpp"
#include "physics/double2.hpp"

namespace carom {

struct Shortcuts {
  Shortcuts(const State& state, Features features, const SurfaceLaws& surfaces, bool disks_have_memory);

  // For a collision of two finite masses, collide() is the whole law. The second says that this depends on
  // their kinds.
  bool all_pairs_are_elastic;
  bool some_pairs_are_elastic;
  // A collision that closed a longer gap than this is no sign of a jam, however fast it is.
  double longest_jam_gap;

  // The disks fly straight in a box that stands still, and have no timers.
  bool has_plain_box;
  // In such a box, each wall only turns a disk's velocity back.
  bool has_mirror_walls;
  // The sides of such a box, with an axis in each lane.
  Double2 low{};
  Double2 high{};
  Double2 are_walls{};  // 1, or 0 for periodic edges
  Int2 low_targets{};   // the events at the lower sides; those at the higher are the next
  Int2 wins_a_tie{};
};

}  // namespace carom
