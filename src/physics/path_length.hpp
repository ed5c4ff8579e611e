// How far a disk travels along a parabola.
#pragma once

namespace carom {

// The mean speed over a flight of constant acceleration, to 1e-7 of itself. With v the velocity at its middle
// and Δv the change over it, the arguments are v², Δv², v·Δv and v × Δv.
double mean_speed(double squared_speed, double squared_change, double along, double across);

}  // namespace carom
