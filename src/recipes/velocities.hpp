#pragma once

#include <array>
#include <vector>

#include "recipes/area.hpp"

namespace carom {

// Gives each gas its exact temperature, and no momentum along a periodic axis. Masses must be set.
void draw_velocities(const std::vector<Batch>& batches, std::array<bool, 2> periodic);

}  // namespace carom
