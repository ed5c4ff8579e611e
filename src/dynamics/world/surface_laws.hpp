// What each wall, divider and obstacle does to a disk that hits it. From here on they are all just surfaces.
#pragma once

#include <vector>

#include "dynamics/state/state.hpp"
#include "physics/contact.hpp"

namespace carom {

struct SurfaceLaw {
  Material material;
  std::uint32_t totals = 0;               // its place in Totals::surfaces
  std::optional<KindIndex> becomes = {};  // the kind that the disk takes
  bool absorbs = false;

  friend bool operator==(const SurfaceLaw&, const SurfaceLaw&) = default;
};

struct SurfaceLaws {
  explicit SurfaceLaws(const GlobalState& globals);

  // First those of the walls and dividers, by number. A run of obstacles that are alike shares one row.
  std::vector<SurfaceLaw> rows;
  std::vector<std::uint32_t> of_obstacles;  // the row of each
};

}  // namespace carom
