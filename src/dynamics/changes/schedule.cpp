#include "dynamics/changes/schedule.hpp"

#include "scene/actions.hpp"

namespace carom {
namespace {

double time_of(const Setting& setting, const Repeat& repeat) {
  const Change& first = setting.surroundings.changes[repeat.change];
  return first.time + double(repeat.made) * *first.every;
}

}  // namespace

Change next_of(const Setting& setting, const Repeat& repeat) {
  Change change = setting.surroundings.changes[repeat.change];
  change.time = time_of(setting, repeat);
  const auto made = static_cast<std::uint32_t>(repeat.made);
  if (effects_of(change.action).removes)
    for_each_number(change.action, [&](std::uint32_t& number) { number += made; });
  return change;
}

DueChange next_change(const Setting& setting) {
  DueChange first;
  for (std::size_t repeat = 0; repeat < setting.repeats.size(); ++repeat) {
    if (const double time = time_of(setting, setting.repeats[repeat]); time < first.time)
      first = {time, repeat};
  }
  const std::vector<Change>& list = setting.surroundings.changes;
  const bool is_listed = setting.changes_made < list.size() && list[setting.changes_made].time < first.time;
  return is_listed ? DueChange{list[setting.changes_made].time} : first;
}

std::uint64_t count_changes_made(const Setting& setting) {
  std::uint64_t count = setting.changes_made;
  for (const Repeat& repeat : setting.repeats) count += repeat.made - 1;
  return count;
}

}  // namespace carom
