#include "editing/timeline/present.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "dynamics/changes/schedule.hpp"
#include "scene/actions.hpp"
#include "scene/validate/validate.hpp"
#include "simulation/parts.hpp"

namespace carom::editing {
namespace {

// Those present are numbered by their place in the list, and those to be added follow them.
Renumbering by_place(std::vector<std::uint32_t> present, std::uint32_t next_number) {
  return [numbers = std::move(present), next_number](std::uint32_t number) -> std::optional<std::uint32_t> {
    if (number >= next_number) return numbers.size() + (number - next_number);
    const auto found = std::find(numbers.begin(), numbers.end(), number);
    if (found == numbers.end()) return std::nullopt;
    return found - numbers.begin();
  };
}

}  // namespace

std::vector<std::uint32_t> disk_names(const Simulation& simulation) {
  const Inventory now = inventory(simulation);
  const std::span changes(simulation.scene().changes.data(), now.changes_made);
  const auto adds = [](const Change& each) { return std::holds_alternative<Change::AddDisk>(each.action); };
  std::map<std::uint32_t, std::uint32_t> inherited;
  const auto name_of = [&](std::uint32_t number) {
    const auto found = inherited.find(number);
    return found == inherited.end() ? number : found->second;
  };
  std::uint32_t next_number = now.next_disk_number - std::count_if(changes.begin(), changes.end(), adds);
  for (std::size_t i = 0; i < changes.size() && simulation.scene().sources.empty(); ++i) {
    if (!adds(changes[i])) continue;
    const bool same_time = i > 0 && changes[i - 1].time == changes[i].time;
    const auto* removed = same_time ? std::get_if<Change::RemoveDisk>(&changes[i - 1].action) : nullptr;
    if (removed != nullptr) inherited[next_number] = name_of(removed->number);
    ++next_number;
  }
  std::vector<std::uint32_t> names(simulation.size());
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(simulation.disk(i).number);
  return names;
}

std::vector<std::uint32_t> in_order_of_name(const std::vector<std::uint32_t>& names) {
  std::vector<std::uint32_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  const auto by_name = [&](std::uint32_t a, std::uint32_t b) { return names[a] < names[b]; };
  if (!std::is_sorted(names.begin(), names.end())) std::sort(order.begin(), order.end(), by_name);
  return order;
}

std::vector<Appearance> kinds_to_offer(const Simulation& simulation) {
  Scene scene;
  scene.kinds = state_of(simulation).surroundings.kinds;
  for (const Appearance& appearance : state_of(simulation).appearances) {
    if (scene.kinds.size() < most_kinds && !appearance.kind.empty() &&
        kind_index(scene, appearance.kind) == 0)
      scene.kinds.push_back(appearance);
  }
  return scene.kinds;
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

Renumbering obstacles_by_place(const Simulation& simulation) {
  return by_place(simulation.obstacle_numbers(), inventory(simulation).next_obstacle_number);
}

Scene present_scene(const Timeline& timeline, const std::vector<Change>& later) {
  const Simulation& simulation = timeline.simulation();
  const Inventory now = inventory(simulation);
  Scene scene = simulation.surroundings();
  std::vector<std::uint32_t> numbers;
  std::vector<std::uint32_t> places(simulation.size());
  for (const std::uint32_t index : in_order_of_name(disk_names(simulation))) {
    places[index] = std::uint32_t(scene.disks.size());
    scene.disks.push_back(simulation.listed_disk(index));
    numbers.push_back(simulation.disk(index).number);
  }
  for (Bond& bond : scene.bonds) {
    bond.disk = places[bond.disk];
    if (bond.other) bond.other = places[*bond.other];
  }
  const State& state = state_of(simulation);
  for (const Repeat& repeat : state.repeats) scene.changes.push_back(next_of(state, repeat));
  scene.changes.insert(scene.changes.end(), later.begin(), later.end());
  sort_changes(scene.changes);
  for (Change& change : scene.changes) change.time = std::max(change.time - simulation.time(), 0.0);
  renumber(scene.changes, by_place(std::move(numbers), now.next_disk_number), obstacles_by_place(simulation));
  scene.title = simulation.scene().title;
  scene.description = simulation.scene().description;
  scene.until = simulation.scene().until;
  return scene;
}

}  // namespace carom::editing
