// The features of a scene (scene/features.hpp) that each engine, loop, kernel and search allows. A feature
// that is in none of these lists is left to the reference engine, which allows all.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {
namespace allowed_by {
using namespace feature_sets;

// The general loop with lists and the scalar kernel, to which everything else in the fast engine falls back.
inline constexpr Features fast_engine = hard_disks | Features{table} | pair_potentials | changing_population;
// The loops for hard disks. They take a pair to move in a straight line and to meet only at contact.
inline constexpr Features hard_disk_loops = hard_disks;
// The general loop's vector kernel, which gives all disks one acceleration.
inline constexpr Features well_kernel = hard_disks | pair_potentials | changing_population;
// Its kernels for a table. They take disks to act on each other only where they touch, and all to be there as
// a round begins.
inline constexpr Features table_kernel = fast_engine - Features{wells, sources};

inline constexpr Features cells = hard_disks - Features{open_plane};
// The cells' quick test of obstacles gives all disks one acceleration.
inline constexpr Features cells_on_a_table = (cells | Features{table}) - Features{obstacles, membranes};
// The shells of drifting lists would be swept through anything that does not go along with the gas.
inline constexpr Features drifting_lists = Features{gravity} | contact_laws | timers;
// Trees give all disks one acceleration.
inline constexpr Features trees =
    Features{gravity} | fixed_boundaries | contact_laws | timers | pair_potentials | changing_population;

// Waves know the sides of a box that stands still, and guess what a contact does from the disks' bodies
// alone.
inline constexpr Features waves{
    gravity, inelastic_disks, inelastic_surfaces, sliding_walls, thermal_walls, contacts_together, kinds};

// A hit on a free wall would change the entries of all disks.
inline constexpr Features small_engine = hard_disks - Features{free_walls};
// Tiles need a box to cut up, disks that keep their indices, and events that each act in one place.
inline constexpr Features tiled_engine =
    (hard_disks - Features{open_plane, free_walls}) | Features{wells, passing_pairs};

}  // namespace allowed_by

inline bool needs_general_loop(const World& world) {
  return !world.features().are_within(allowed_by::hard_disk_loops);
}
inline bool has_the_table_kernel(const World& world) {
  return world.features().has(Feature::table) && world.features().are_within(allowed_by::table_kernel);
}
inline bool has_a_broad_phase(const World& world) {
  return !needs_general_loop(world) || has_the_table_kernel(world);
}
inline bool disks_accelerate(const World& world) {
  return world.features().has_any({Feature::gravity, Feature::table});
}

}  // namespace carom
