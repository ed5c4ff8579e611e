// Orientational order: how nearly a disk's neighbours form a hexagon.
#pragma once

#include <complex>
#include <vector>

#include "carom/simulation.hpp"

namespace carom {

// For each disk, by index, ψ6: the mean of exp(6iθ) over the directions θ to its six nearest neighbours,
// across periodic edges too. Its size is 1 in a perfect hexagon, and its phase is six times the hexagon's
// angle. A disk that is alone gets 0.
std::vector<std::complex<double>> psi6(const Simulation& simulation);

// The same for any points. `period` is the box's length along a periodic axis, and 0 along another.
std::vector<std::complex<double>> psi6(const std::vector<Vec2>& positions, Vec2 period = {});

}  // namespace carom
