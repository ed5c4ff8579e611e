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

}  // namespace carom
