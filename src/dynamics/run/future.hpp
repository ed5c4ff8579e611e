// Telling that a run has nothing to wait for, so that it can end and need not hang.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

// Whether it is certain that no event will ever happen, given that none does up to the local time
// `quiet_until`. It takes O(N log N), and says no when in doubt; asked with a later time, it knows more.
bool nothing_will_happen(const World& world, double quiet_until);

// Whether a periodic gas has lost all its motion but the rounding of a momentum of 0.
bool has_cooled_to_a_drift(const State& state);

// Whether the disks go round in lanes that never bring two together (lanes.cpp).
bool keep_to_their_lanes(const World& world);

// ---- lost_waits.cpp ----
//
// Waits that repeat, and are too short to add to the time: a run that has one would never get to its stop.

// Names the first wait that is lost in the rounding of the time `horizon`, among the thermostat, the cycles
// of reactions, and the sources and repeated changes that begin by the time `begun`.
std::optional<Message> find_lost_wait(const GlobalState& globals, double begun, double horizon);

}  // namespace carom
