// Pairs that share disks and meet the edges of their wells at one instant, taken together.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

// Returns false, having changed nothing but GroupOutcome::examined, if the event is to go alone.
bool apply_tied_edges(World& world, const Event& event);

}  // namespace carom
