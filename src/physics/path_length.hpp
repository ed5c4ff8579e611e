// How far a disk travels along a parabola.
#pragma once

#include "carom/collision.hpp"

namespace carom {

// ∫ |v| dt over a flight of constant acceleration, given the velocity at its middle. Right to 1e-7 of itself.
double path_length(Vec2 middle_velocity, Vec2 acceleration, double duration);

}  // namespace carom
