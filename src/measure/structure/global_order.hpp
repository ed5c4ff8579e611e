#pragma once

#include <complex>

#include "carom/simulation.hpp"

namespace carom {

std::vector<Vec2> centres_of(const Simulation& simulation);

// The mean of ψ6 over about `most` disks, which are spread evenly over the scene.
std::complex<double> global_psi6(const Simulation& simulation, std::size_t most);

}  // namespace carom
