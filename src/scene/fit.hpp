// Whether disks fit: among themselves, in the box and around the obstacles.
#pragma once

#include <vector>

#include "carom/scene.hpp"
#include "scene/start.hpp"

namespace carom {

// Throws InputError, naming disks and obstacles by their indices. A box must have its bounds.
void check_fit(const Scene& surroundings, const std::vector<Particle>& particles);

// The places and sizes of the scene's listed disks.
std::vector<Particle> listed_particles(const Scene& scene);

}  // namespace carom
