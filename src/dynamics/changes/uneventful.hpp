// Each change costs a pass over all the disks, and the events of its instant come before the next. A change
// to something that touches nothing else brings no such event, and cannot fail to fit, so those can share a
// pass.
#pragma once

#include <span>

#include "dynamics/state/state.hpp"

namespace carom {

// How many of the changes, from the first on, are of that kind and of the present instant, with which the
// epoch must have begun. It may gather the disks from the ranks.
std::size_t count_uneventful(State& state, std::span<const Change> due);

}  // namespace carom
