#include "editing/timeline/renumbering.hpp"

#include "scene/actions.hpp"

namespace carom::editing {

Renumbering leaving_gap(std::uint32_t removed) {
  return [removed](std::uint32_t number) { return number == removed ? std::nullopt : std::optional(number); };
}

Renumbering closing_up(std::uint32_t removed) {
  return [removed](std::uint32_t number) {
    return number == removed ? std::nullopt : std::optional(number > removed ? number - 1 : number);
  };
}

Renumbering making_room(std::uint32_t added) {
  return [added](std::uint32_t number) { return std::optional(number >= added ? number + 1 : number); };
}

void renumber(std::vector<Change>& changes, const Renumbering& disks, const Renumbering& obstacles) {
  std::vector<Change> kept;
  for (Change& change : changes) {
    const bool names_obstacles = effects_of(change.action).subject == ActionEffects::Subject::obstacle;
    bool is_kept = true;
    for_each_number(change.action, [&](std::uint32_t& number) {
      const std::optional<std::uint32_t> renumbered = (names_obstacles ? obstacles : disks)(number);
      number = renumbered.value_or(number);
      is_kept = is_kept && renumbered;
    });
    if (is_kept) kept.push_back(change);
  }
  changes = std::move(kept);
}

}  // namespace carom::editing
