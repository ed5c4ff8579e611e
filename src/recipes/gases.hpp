// Positions (place.cpp) and velocities (velocities.cpp) for the disks of a scene's gases.
#pragma once

#include <span>
#include <vector>

#include "recipes/area.hpp"
#include "recipes/exact_sum.hpp"

namespace carom {

// The rectangle that the gases' packing and aspect ask for, with its corner at the origin, if they give one.
std::optional<Bounds> bounds_from_packing(const Scene& scene);

// Gives every generated disk a position around the listed ones. Throws InputError if a gas does not fit.
void place_gases(const Scene& scene, const Scene& surroundings, std::span<const Particle> listed,
                 const std::vector<GasBatch>& batches);
// The same for batches that hold only some of their disks. Returns false unless all go on one lattice.
bool place_portion(const Scene& scene, const Scene& surroundings, std::span<const Particle> listed,
                   const std::vector<GasBatch>& batches);

// Gives each gas that is not free its exact temperature, and no momentum along a periodic axis unless each
// is one disk. Masses must be set.
void draw_velocities(const Scene& scene, const std::vector<GasBatch>& batches, const SumOfAll& of_all);

// Draws the listed disks' velocities as those of one gas with the scene's seed. Throws InputError.
void give_temperature(Scene& scene, double temperature);

}  // namespace carom
