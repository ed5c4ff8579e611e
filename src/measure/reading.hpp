// The physics of the default measurements: what a reading means, and what passed between two.
#pragma once

#include "carom/meter.hpp"

namespace carom {

// The reading with a ring for its container, if one keeps the disks off every wall; otherwise as it is.
Reading within_ring(Reading reading, const Simulation& simulation);

bool keeps_momentum(const Reading& reading, int axis);

// The motion of the centre of mass along the axes that keep their momentum. It is not heat, nor free.
struct Drift {
  Vec2 velocity;
  double axes = 0;
};
Drift drift_of(const Reading& reading);

// kT, from the motion that can turn into heat; absent if there is none, or no box or ring.
std::optional<double> temperature_of(const Reading& reading);
std::optional<double> temperature_of(const Simulation& simulation);

// A quantity without meaning gets a denominator of 0.
Meter::Block block_between(const Reading& from, const Reading& to);

Stretch stretch_of(const Meter::Block& block, double from);

// A guess from kinetic theory at the time in which there is one event per disk.
double time_per_event(const Reading& reading);

}  // namespace carom
