// Surveys the disks, and chooses the neighbour search from that. The choice changes only the cost.
#pragma once

#include <numbers>

#include "dynamics/world/world.hpp"

namespace carom {

inline constexpr double notable_ratio = 1.2;  // widths closer than this cost about the same
// The number of an exit event has room to name this many giants.
inline constexpr std::size_t most_giants = 1U << 24U;

// The sizes, density and speeds of the disks.
struct Survey {
  double typical_radius = 0;  // the root of the mean square, without those far above the median
  double largest_radius = 0;
  double density = 0;        // disks per area, around a typical disk
  double mean_density = 0;   // over the area that the largest disks leave free
  double typical_speed = 0;  // the median, relative to the drift
  double drift_speed = 0;
  bool are_events_rare = false;  // beside the crossings of cells; only the Tuner can tell

  // As a share of the area, around a typical disk.
  [[nodiscard]] double packing() const {
    return density * std::numbers::pi * typical_radius * typical_radius;
  }
  // Enskog's number of collisions of a disk per length that it flies, with Henderson's contact value.
  [[nodiscard]] double collisions_per_length() const {
    constexpr double densest = 0.88;  // the contact value is a fluid's, and diverges at 1
    const double share = std::min(packing(), densest);
    const double contact_value = (1 - 7 * share / 16) / ((1 - share) * (1 - share));
    return std::numbers::sqrt2 * density * 2 * typical_radius * contact_value;
  }
};

// The vector with its components along axes that have walls set to 0.
Vec2 along_periodic_axes(const World& world, Vec2 vector);
// The disks' median velocity along periodic axes.
Vec2 drift_of(const World& world, double now);

Survey take_survey(const World& world, double now);

// How neighbours are found.
struct Method {
  // Drifting lists move with the gas's mean velocity.
  enum Kind { cells, lists, drifting_lists, trees, waves };

  Kind kind = lists;
  double width = 0;           // of a cell, or of a list's skin
  double largest_radius = 0;  // that the broad phase takes: larger giants keep lists
  double typical_radius = 0;
  double small_radius = 0;           // the largest that cells hold: larger disks are giants
  bool are_crowded = false;          // whether cells often hold more disks than a narrow table has slots for
  std::optional<Bounds> cloud = {};  // the part of the box that cells are laid over, if not all (cloud.hpp)
};

Method choose_method(const World& world, const Survey& survey, double now);
// False if every survey would give lists that stand still.
bool has_a_choice_of_method(const World& world);
// Whether trees may take the place of lists.
bool may_use_trees(const World& world);

}  // namespace carom
