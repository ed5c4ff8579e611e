#include "dynamics/changes/schedule.hpp"

#include "scene/actions.hpp"

namespace carom {
namespace {

double time_of(const GlobalState& globals, const Repeat& repeat) {
  const Change& first = globals.surroundings.changes[repeat.change];
  return first.time + double(repeat.made) * *first.every;
}

}  // namespace

Change next_of(const GlobalState& globals, const Repeat& repeat) {
  Change change = globals.surroundings.changes[repeat.change];
  change.time = time_of(globals, repeat);
  const auto made = static_cast<std::uint32_t>(repeat.made);
  if (effects_of(change.action).removes)
    for_each_number(change.action, [&](std::uint32_t& number) { number += made; });
  return change;
}

DueChange next_change(const GlobalState& globals) {
  DueChange first;
  for (std::size_t repeat = 0; repeat < globals.repeats.size(); ++repeat) {
    if (const double time = time_of(globals, globals.repeats[repeat]); time < first.time)
      first = {time, repeat};
  }
  const std::vector<Change>& list = globals.surroundings.changes;
  const bool is_listed = globals.changes_made < list.size() && list[globals.changes_made].time < first.time;
  return is_listed ? DueChange{list[globals.changes_made].time} : first;
}

std::uint64_t count_changes_made(const GlobalState& globals) {
  std::uint64_t count = globals.changes_made + globals.changes_by_hand;
  for (const Repeat& repeat : globals.repeats) count += repeat.made - 1;
  return count;
}

}  // namespace carom
