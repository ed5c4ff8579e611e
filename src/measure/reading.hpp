// The physics of the default measurements: what a reading means, and what passed between two.
#pragma once

#include "carom/meter.hpp"

namespace carom {

// The reading with a ring for its container, if one keeps the disks off every wall; otherwise as it is.
Reading within_ring(Reading reading, const Simulation& simulation);

bool keeps_momentum(const Reading& reading, int axis);

// kT, from the motion that can turn into heat; absent if there is none, or no box.
std::optional<double> temperature_of(const Reading& reading);

// A quantity without meaning gets a denominator of 0.
Meter::Block block_between(const Reading& from, const Reading& to);

Stretch stretch_of(const Meter::Block& block, double from);

// A guess from kinetic theory at the time in which there is one event per disk.
double time_per_event(const Reading& reading);

}  // namespace carom
