#pragma once

#include "dynamics/state.hpp"

namespace carom {

// Makes a change at `time`, up to which all events have been applied. It ends the epoch.
// Throws InputError, and leaves the state as it was, if the change cannot be made.
void make_change(State& state, double time, const Change::Action& action);

}  // namespace carom
