// Which of a scene's changes comes next: one from its list, or the repeat of one that has been made.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// The change as it will be made, at its time. A repeated removal takes the next number each time.
Change next_of(const Setting& setting, const Repeat& repeat);

struct DueChange {
  double time = never;
  std::optional<std::size_t> repeat = {};  // its place in Setting::repeats; absent for the next in the list
};
// At one time they come in the order of the list.
DueChange next_change(const Setting& setting);

// Repeats included.
std::uint64_t count_changes_made(const Setting& setting);

}  // namespace carom
