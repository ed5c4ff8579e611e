// Refusals of a change that depend on the moment. They come before anything is written.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// Each throws InputError. The first two return an index.
std::uint32_t find_disk(const State& state, std::uint32_t number);
std::uint32_t find_obstacle(const State& state, std::uint32_t number);

// Returns the action as it will be made: a thin obstacle that is put on top of disks lets those pass.
Change::Action checked_now(const State& state, Change::Action action);

}  // namespace carom
