// The sizes, density and speeds of the disks, from which a neighbour search is chosen.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

inline constexpr std::uint32_t fewest_for_cells = 6;  // with fewer disks a density means little

struct Survey {
  double typical_radius = 0;  // the root of the mean square, without those far above the median
  double largest_radius = 0;
  double density = 0;        // disks per area, around a typical disk
  double mean_density = 0;   // over the area that the largest disks leave free
  double typical_speed = 0;  // the median, relative to the drift
  double drift_speed = 0;
  double speed_limit = 0;  // what the lightest disk would have with all the energy

  // As a share of the area, around a typical disk.
  [[nodiscard]] double packing() const;
};

// The vector with its components along axes that have walls set to 0.
Vec2 along_periodic_axes(const World& world, Vec2 vector);
// The disks' median velocity along periodic axes.
Vec2 drift_of(const World& world, double now);

Survey take_survey(const World& world, double now);

}  // namespace carom
