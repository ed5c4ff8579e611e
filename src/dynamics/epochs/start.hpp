// The state at time 0.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// `listed` are the scene's own disks, which come first among the start's.
State initial_state(Start start, std::span<const Disk> listed = {});

// The same in two steps, for a scene that is made in parts. The first takes the number of a part's first
// disk.
State unmeasured_state(Start start, std::span<const Disk> listed, std::uint32_t first_number);
void measure_start(State& state);

}  // namespace carom
