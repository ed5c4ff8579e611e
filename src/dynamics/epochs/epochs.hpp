// Epochs: the stretches of time that stored times count from. Their ends follow from the trajectory alone.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// Measures the scene and chooses a first length, at time 0 and after a change.
void begin_afresh(State& state);

// Whether an epoch that has reached its length holds enough events to end. If not, its length doubles.
bool epoch_is_full(const State& state);

// Ends a full epoch at its length, and chooses the next one's. Its flights must have been booked.
void begin_next_epoch(State& state);

// Moves every disk and wall to a local time, which becomes time 0 of an epoch that starts at `start`.
void move_origin(State& state, double local_time, double start);

// The speed of the fastest disk or wall.
double fastest_speed(const State& state);

// ---- start.cpp ----
//
// The state at time 0.

// `listed` are the scene's own disks, which come first among the start's.
State initial_state(Start start, std::span<const Disk> listed = {});

// The same in two steps, for a scene that is made in parts. The first takes the number of a part's first
// disk.
State unmeasured_state(Start start, std::span<const Disk> listed, std::uint32_t first_number);
void measure_start(State& state);

}  // namespace carom
