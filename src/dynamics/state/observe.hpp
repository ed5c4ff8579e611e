// What can be read of a state at its present time, wherever its disks are. Nothing here writes to it.
#pragma once

#include "dynamics/state/state.hpp"
#include "dynamics/state/walls.hpp"
#include "geometry/shapes.hpp"

namespace carom {

// Unlike observe_disk(), this may give a position that rounding has left a hair past a periodic edge.
Motion observe_motion(const State& state, std::uint32_t index);
DiskState observe_disk(const State& state, std::size_t index);
const Appearance& observe_appearance(const State& state, std::size_t index);
// How long the disk has had its kind, if a reaction `after` a time waits for it, and else 0.
double observe_age(const State& state, std::size_t index);
// Gives a scene's disk the values of this one in the optional columns.
void observe_columns(const State& state, std::size_t index, Disk& disk);
// For a scene that begins now. Its bonds name the disks by index, and its random numbers are new ones.
Scene observe_surroundings(const State& state);

// Over the finite masses. The kinetic energy includes rotation, and the potential energy is that of gravity
// alone.
struct MechanicalSums {
  double kinetic_energy = 0;
  double potential_energy = 0;
  Vec2 momentum;

  [[nodiscard]] double energy() const { return kinetic_energy + potential_energy; }
};
MechanicalSums mechanical_sums(const State& state);
// The same, with the energy of the pairs in wells added to the potential energy.
MechanicalSums sums_with_wells(const State& state);
MechanicalSums mechanical_sums_of(const State& state, std::size_t index);

// Over the disks as of their last events, and those of the sources.
struct Extremes {
  Bounds centres = empty_bounds;
  double largest_radius = 0;
  double least_mass = infinite_mass;
  double largest_squared_speed = 0;
  bool has_moving_infinite_mass = false;
  Bounds velocities = empty_bounds;
};
Extremes extremes_of(const State& state);

// Whether any two disks could collide: points pass through each other.
inline bool has_colliders(const State& state) {
  const bool first_has_a_radius =
      state.size() > 0 && !is_vacant(state.bodies[0]) && state.bodies[0].radius > 0;
  return (state.total_size() > 1 || !state.sources.empty()) &&
         (first_has_a_radius || extremes_of(state).largest_radius > 0);
}

// The sum of a hash per disk, seeded by its number, so that parts can be hashed separately.
std::uint64_t fingerprint(const State& state);

}  // namespace carom
