// The disks of a state on a table.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// After an event or a change, from the disk's stored state.
void plan_flight(State& state, std::uint32_t disk);
// Does nothing without a table.
void plan_all_flights(State& state);

// Brings the disk's stored state to a time of its flight, and books what the table has taken.
void slide_to(State& state, std::uint32_t disk, double local_time, bool ends_flight = false);
// What the table has taken since the disks' last events.
double unbooked_loss(const State& state);

}  // namespace carom
