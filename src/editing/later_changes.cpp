#include "editing/later_changes.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "base/any_of.hpp"
#include "scene/actions.hpp"

namespace carom::editing {
namespace {

std::span<const Change> changes_to_come(const Simulation& simulation) {
  return std::span(simulation.scene().changes).subspan(inventory(simulation).changes_made);
}

// The wall that a change brings to a stop, if it does.
std::optional<int> stopped_wall(const Change& change) {
  const auto* set = std::get_if<Change::SetWallVelocity>(&change.action);
  return set != nullptr && set->velocity == 0 ? std::optional(set->wall) : std::nullopt;
}

// One is gone, and the others keep their numbers, as in a running simulation.
Renumbering leaving_gap(std::uint32_t removed) {
  return [removed](std::uint32_t number) { return number == removed ? std::nullopt : std::optional(number); };
}

// One is gone, and the higher ones move down, as in the list of a scene.
Renumbering closing_up(std::uint32_t removed) {
  return [removed](std::uint32_t number) {
    return number == removed ? std::nullopt : std::optional(number > removed ? number - 1 : number);
  };
}

// One is added with this number, and those from it on move up.
Renumbering making_room(std::uint32_t added) {
  return [added](std::uint32_t number) { return std::optional(number >= added ? number + 1 : number); };
}

// Renumbers the changes that follow an action, so that they go on naming the same disks and obstacles.
// `removal` says what removing a number does to the others.
void renumber_with(const Change::Action& action, std::vector<Change>& later,
                   Renumbering (*removal)(std::uint32_t), std::uint32_t next_disk,
                   std::uint32_t next_obstacle) {
  const ActionEffects effects = effects_of(action);
  if (effects.added_disk != nullptr) renumber(later, making_room(next_disk), unchanged);
  if (effects.added_obstacle != nullptr) renumber(later, unchanged, making_room(next_obstacle));
  if (const auto* remove = std::get_if<Change::RemoveDisk>(&action))
    renumber(later, removal(remove->number), unchanged);
  if (const auto* remove = std::get_if<Change::RemoveObstacle>(&action))
    renumber(later, unchanged, removal(remove->number));
}

// The disk whose mass alone an action sets, if it does.
std::optional<std::uint32_t> disk_given_mass(const Change::Action& action) {
  const auto* set = std::get_if<Change::SetDisk>(&action);
  if (set == nullptr) return std::nullopt;
  const auto& [number, position, velocity, radius, mass, kind, spin, tip] = *set;
  return mass && !position && !velocity && !radius && !kind && !spin ? std::optional(number) : std::nullopt;
}

}  // namespace

std::vector<Change> changes_that_stay(const Timeline& timeline,
                                      const std::function<bool(const Change::Action&)>& stays) {
  const Simulation& simulation = timeline.simulation();
  auto unstopped = simulation.surroundings().box.value_or(Box{}).wall_velocity;
  std::vector<Change> later;
  // The numbers that the dropped additions would have taken, from the highest down.
  std::deque<std::uint32_t> lost_disks;
  std::deque<std::uint32_t> lost_obstacles;
  Inventory next = inventory(simulation);
  for (const Change& change : changes_to_come(simulation)) {
    const std::optional<int> wall = stopped_wall(change);
    const bool stops_piston = wall && std::exchange(unstopped[*wall], 0) != 0;
    const bool is_users = timeline.marks().edit_times.contains(change.time);
    const bool is_kept = stops_piston || !is_users || stays(change.action);
    if (is_kept) later.push_back(change);
    if (std::holds_alternative<Change::AddDisk>(change.action)) {
      if (!is_kept) lost_disks.push_front(next.next_disk_number);
      ++next.next_disk_number;
    } else if (std::holds_alternative<Change::AddObstacle>(change.action)) {
      if (!is_kept) lost_obstacles.push_front(next.next_obstacle_number);
      ++next.next_obstacle_number;
    }
  }
  for (const std::uint32_t number : lost_disks) renumber(later, closing_up(number), unchanged);
  for (const std::uint32_t number : lost_obstacles) renumber(later, unchanged, closing_up(number));
  return later;
}

bool survives(const Change::Action& later, const std::vector<Change::Action>& actions) {
  const bool sets_restitution = std::holds_alternative<Change::SetRestitution>(later) ||
                                std::holds_alternative<Change::SetWallRestitution>(later);
  const auto sets_the_same = [&](const Change::Action& action) {
    return action.index() == later.index() && disk_given_mass(action) == disk_given_mass(later);
  };
  return (sets_restitution || disk_given_mass(later)) && !any_of(actions, sets_the_same);
}

bool needs_room(const Change::Action& action) {
  if (const auto* set = std::get_if<Change::SetDisk>(&action)) return set->position || set->radius;
  const ActionEffects effects = effects_of(action);
  return effects.added_disk != nullptr || effects.added_obstacle != nullptr ||
         std::holds_alternative<Change::AddBond>(action) ||
         std::holds_alternative<Change::SetDividers>(action);
}

bool names_a_disk(const Change::Action& action) {
  const ActionEffects::Subject subject = effects_of(action).subject;
  return subject == ActionEffects::Subject::one_disk || subject == ActionEffects::Subject::many_disks ||
         subject == ActionEffects::Subject::bond;
}

bool is_setting(const Change::Action& action) {
  const ActionEffects::Subject subject = effects_of(action).subject;
  const bool is_push = std::holds_alternative<Change::SetWallVelocity>(action);
  return subject == ActionEffects::Subject::law || (subject == ActionEffects::Subject::wall && !is_push);
}

std::size_t count_worth_telling(const Simulation& simulation) {
  const std::span<const Change> changes = changes_to_come(simulation);
  return std::count_if(changes.begin(), changes.end(),
                       [](const Change& each) { return !stopped_wall(each); });
}

void rewrite(Scene& scene, const Change::Action& action) {
  const auto* remove = std::get_if<Change::RemoveObstacle>(&action);
  if (remove != nullptr && remove->number >= scene.obstacles.size())
    refuse({"obstacle_gone", "that obstacle is already gone."});
  if (effects_of(action).subject == ActionEffects::Subject::one_disk) {
    for_each_number(action, [&](std::uint32_t number) {
      if (number >= scene.disks.size())
        refuse({"no_such_disk_now", "there is no disk {} at this time.", number});
    });
  }
  renumber_with(action, scene.changes, closing_up, scene.disks.size(), scene.obstacles.size());
  apply_action(scene, action);
}

void renumber_after(const Change::Action& action, std::vector<Change>& later, const Inventory& before) {
  renumber_with(action, later, leaving_gap, before.next_disk_number, before.next_obstacle_number);
}

}  // namespace carom::editing
