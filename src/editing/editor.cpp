// How an edit reaches the timeline, and what becomes of the changes that were still to come.
#include "editing/editor.hpp"

#include <algorithm>
#include <utility>

#include "base/any_of.hpp"
#include "carom/examples.hpp"
#include "editing/timeline/present.hpp"
#include "scene/actions.hpp"
#include "scene/validate/validate.hpp"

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

// Counts the changes to come that the user should be told of if an edit drops them. A piston's stop does not
// count, since each push replaces it.
std::size_t count_worth_telling(const Simulation& simulation) {
  const std::span<const Change> changes = changes_to_come(simulation);
  return std::count_if(changes.begin(), changes.end(),
                       [](const Change& each) { return !stopped_wall(each); });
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
void renumber_after(const Change::Action& action, std::vector<Change>& later,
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

// Writes an action into a scene that lists its disks.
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
  renumber_after(action, scene.changes, closing_up, scene.disks.size(), scene.obstacles.size());
  apply_action(scene, action);
}

// The disk whose mass alone an action sets, if it does.
std::optional<std::uint32_t> disk_given_mass(const Change::Action& action) {
  const auto* set = std::get_if<Change::SetDisk>(&action);
  if (set == nullptr) return std::nullopt;
  const auto& [number, position, velocity, radius, mass, kind, spin, tip] = *set;
  return mass && !position && !velocity && !radius && !kind && !spin ? std::optional(number) : std::nullopt;
}

// Whether an edit that the user made at a later time survives these earlier ones. It does if it sets a mass
// or a restitution, which does not depend on where the disks then are, and none of them sets the same thing.
bool survives(const Change::Action& later, const std::vector<Change::Action>& actions) {
  const bool sets_restitution = std::holds_alternative<Change::SetRestitution>(later) ||
                                std::holds_alternative<Change::SetWallRestitution>(later);
  const auto sets_the_same = [&](const Change::Action& action) {
    return action.index() == later.index() && disk_given_mass(action) == disk_given_mass(later);
  };
  return (sets_restitution || disk_given_mass(later)) && !any_of(actions, sets_the_same);
}

}  // namespace

Editor::Effects Editor::edit(const std::function<void()>& make, std::uint64_t gesture) {
  const bool continues = gesture != 0 && gesture == gesture_ && can_undo();
  // While the clock stands, a drag's latest edit replaces its earlier ones.
  const bool replaces = continues && simulation().time() == gesture_time_;
  Step before = present();
  if (replaces) restore(undo_.back(), gesture_time_);
  const double time = simulation().time();
  const std::size_t to_come = count_worth_telling(simulation());
  is_edited_ = true;
  try {
    make();
  } catch (const InputError&) {
    is_edited_ = before.is_edited;
    if (replaces) restore(before, gesture_time_);
    throw;
  }
  // An example's description tells what happens in that very scene, so it does not hold for an edited one.
  const Scene& scene = simulation().scene();
  const auto describes_it = [&](const Example& example) { return example.description == scene.description; };
  if (is_edited_ && any_of(examples(), describes_it)) timeline_.retitle(std::string(scene.title), "");

  const double now = simulation().time();
  if (!continues) remember(std::move(before));
  if (!continues || replaces) gesture_time_ = now;
  count_revision(gesture);
  return {.is_timed = is_edited_ && now > 0,
          .has_restarted = time > 0 && now == 0,
          .dropped = to_come - std::min(to_come, count_worth_telling(simulation()))};
}

void Editor::change(const std::vector<Change::Action>& actions, std::vector<Change> later) {
  const Scene surroundings = simulation().surroundings();
  for (const Change::Action& action : actions) check_action(surroundings, action);
  // A gas is placed around the listed disks, so rewriting one of those would move the whole gas.
  if (timeline_.moment().kind == Moment::Kind::start && simulation().scene().gases.empty()) {
    Scene scene = present_scene(timeline_, later);
    for (const Change::Action& action : actions) rewrite(scene, action);
    const Marks marks = timeline_.marks();
    restart(std::move(scene));
    for (const Change& change : later) {
      if (marks.edit_times.contains(change.time)) timeline_.mark_as_edit(change.time);
    }
    return;
  }
  const Inventory now = inventory(simulation());
  for (const Change::Action& action : actions)
    renumber_after(action, later, leaving_gap, now.next_disk_number, now.next_obstacle_number);
  timeline_.branch(actions, later);
}

void Editor::restart(Scene scene) {
  check_fits_in_a_page(scene);
  timeline_ = Timeline(Simulation(std::move(scene)));
}

void Editor::retitle(const std::string& title, const std::string& description) {
  timeline_.retitle(title, description);
  is_edited_ = false;
}

Scene Editor::scene_from_here() const { return present_scene(timeline_, later_changes()); }

std::vector<Change> Editor::later_changes(const std::vector<Change::Action>& actions) const {
  auto unstopped = simulation().surroundings().box.value_or(Box{}).wall_velocity;
  std::vector<Change> later;
  // The numbers that the dropped additions would have taken, from the highest down.
  std::deque<std::uint32_t> lost_disks;
  std::deque<std::uint32_t> lost_obstacles;
  Inventory next = inventory(simulation());
  for (const Change& change : changes_to_come(simulation())) {
    const std::optional<int> wall = stopped_wall(change);
    const bool stops_piston = wall && std::exchange(unstopped[*wall], 0) != 0;
    const bool is_users = timeline_.marks().edit_times.contains(change.time);
    const bool stays = stops_piston || !is_users || survives(change.action, actions);
    if (stays) later.push_back(change);
    if (std::holds_alternative<Change::AddDisk>(change.action)) {
      if (!stays) lost_disks.push_front(next.next_disk_number);
      ++next.next_disk_number;
    } else if (std::holds_alternative<Change::AddObstacle>(change.action)) {
      if (!stays) lost_obstacles.push_front(next.next_obstacle_number);
      ++next.next_obstacle_number;
    }
  }
  for (const std::uint32_t number : lost_disks) renumber(later, closing_up(number), unchanged);
  for (const std::uint32_t number : lost_obstacles) renumber(later, unchanged, closing_up(number));
  return later;
}

MeasuredPoint Editor::present_point() const {
  const Meter& meter = timeline_.averages().meter;
  return {meter.start_time(), simulation().time(), meter.measurements(simulation())};
}

}  // namespace carom::editing
