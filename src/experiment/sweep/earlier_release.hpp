// What a sweep can still use of the runs that release 0.1 left in its folder (docs/sweeps.md).
#pragma once

#include "carom/sweep.hpp"

namespace carom::sweeps::release_0_1 {

// Those of its outcomes.
const std::vector<std::string>& columns();

// Whether the scene has the same path and the same means today. If not, its run is done again.
bool is_still_right(const Scene& scene);

// The outcome in today's columns, less what has been corrected. Empty if the run must be done again.
Row carried_over(const Row& outcome);

}  // namespace carom::sweeps::release_0_1
