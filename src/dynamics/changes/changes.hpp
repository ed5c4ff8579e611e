// Making a timed change to a running state.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// Makes a change at `time`, up to which all events have been applied. It ends the epoch.
// Throws InputError, and leaves the state as it was, if the change cannot be made.
void make_change(State& state, double time, const Change::Action& action);

// Makes the first of the scene's changes that are left, and with it as many of that instant as give the same
// bits together as one by one. Returns how many.
std::size_t make_changes(State& state, std::span<const Change> due);

}  // namespace carom
