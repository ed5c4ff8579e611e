// Waits that repeat, and are too short to add to the time: a run that has one would never get to its stop.
#pragma once

#include <optional>

#include "dynamics/state/state.hpp"

namespace carom {

// Names the first wait that is lost in the rounding of the time `horizon`, among the thermostat, the cycles
// of reactions, and the sources and repeated changes that begin by the time `begun`.
std::optional<Message> find_lost_wait(const Setting& setting, double begun, double horizon);

}  // namespace carom
