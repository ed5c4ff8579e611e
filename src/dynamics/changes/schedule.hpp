// Which of a scene's changes comes next: one from its list, or the repeat of one that has been made.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// The change as it will be made, at its time. A repeated removal takes the next number each time.
Change next_of(const GlobalState& globals, const Repeat& repeat);

struct DueChange {
  double time = never;
  std::optional<std::size_t> repeat =
      {};  // its place in GlobalState::repeats; absent for the next in the list
};
// At one time they come in the order of the list.
DueChange next_change(const GlobalState& globals);
// Its time. Every step asks for that, and most scenes have none to come.
inline double next_change_time(const GlobalState& globals) {
  const bool has_none =
      globals.repeats.empty() && globals.changes_made == globals.surroundings.changes.size();
  return has_none ? never : next_change(globals).time;
}

// With repeats, and those made by hand.
std::uint64_t count_changes_made(const GlobalState& globals);

}  // namespace carom
