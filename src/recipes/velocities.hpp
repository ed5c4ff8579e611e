#pragma once

#include <array>
#include <vector>

#include "recipes/area.hpp"
#include "recipes/exact_sum.hpp"

namespace carom {

// Gives each gas its exact temperature, and no momentum along a periodic axis. Masses must be set.
void draw_velocities(const Scene& scene, const std::vector<GasBatch>& batches, const SumOfAll& of_all);

}  // namespace carom
