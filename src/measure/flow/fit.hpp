// Fitting a flow to disks, and taking it off. Least squares are weighted by mass, so that what is left of
// each disk's m |v|² has the mean 2 kT (1 − h). Its leverage h is its own share in the fit at its place.
#pragma once

#include "measure/flow/mover.hpp"

namespace carom {

// The velocity of their centre of mass.
void take_off_uniform_flow(std::span<Mover> movers);

// In each cell of some 16 disks, a velocity that changes evenly from place to place. That is exact for
// shear, turning and expansion.
void take_off_linear_flow(std::span<Mover> movers);

}  // namespace carom
