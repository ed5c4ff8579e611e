#include "editing/editor.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "carom/examples.hpp"
#include "editing/cue.hpp"
#include "editing/edits.hpp"
#include "editing/present.hpp"
#include "scene/actions.hpp"
#include "scene/kinds.hpp"
#include "scene/spin.hpp"
#include "scene/validate/validate.hpp"

namespace carom::editing {
namespace {

std::optional<std::uint32_t> unchanged(std::uint32_t number) { return number; }

Renumbering closing_up(std::uint32_t removed) {
  return [removed](std::uint32_t number) -> std::optional<std::uint32_t> {
    if (number == removed) return std::nullopt;
    return number > removed ? number - 1 : number;
  };
}

Renumbering making_room(std::uint32_t added) {
  return [added](std::uint32_t number) { return std::optional(number >= added ? number + 1 : number); };
}

Renumbering without(std::uint32_t removed) {
  return [removed](std::uint32_t number) { return number == removed ? std::nullopt : std::optional(number); };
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
  renumber_after(action, scene.changes, closing_up, scene.disks.size(), scene.obstacles.size());
  apply_action(scene, action);
}

void start_here(Editor& editor, const JsonField& /*request*/) {
  editor.restart(present_scene(editor.timeline(), editor.later_changes()));
}

void retitle(Editor& editor, const JsonField& request) {
  editor.timeline().retitle(request["title"].text(), request["description"].text());
}

// Carries out the edit that the request names.
void apply_edit(Editor& editor, const JsonField& request) {
  static const std::map<std::string_view, void (*)(Editor&, const JsonField&)> edits{
      {"add_disk", add_disk},
      {"move_disk", move_disk},
      {"set_disk", set_disk},
      {"remove_disk", remove_disk},
      {"line_up", line_up},
      {"changes", make_changes},
      {"push_wall", push_wall},
      {"resize_box", resize_box},
      {"add_divider", add_divider},
      {"set_divider", set_divider},
      {"set_edges", set_edges},
      {"hold_temperature", hold_temperature},
      {"add_gas", add_gas},
      {"start_here", start_here},
      {"retitle", retitle},
      {"set_rules", set_rules},
      {"remove_thermostat", remove_thermostat},
      {"remove_table", remove_table},
      {"set_passes", set_passes},
      {"rename_kind", rename_kind},
      {"give_kind", give_kind},
      {"add_string", add_string},
      {"cut_string", cut_string},
      {"strike", strike}};
  edits.at(request["edit"].text())(editor, request);
}

// The disk whose mass alone an action sets, if it does.
std::optional<std::uint32_t> weighed_disk(const Change::Action& action) {
  const auto* set = std::get_if<Change::SetDisk>(&action);
  if (set == nullptr) return std::nullopt;
  const auto& [number, position, velocity, radius, mass, kind, spin, tip] = *set;
  return mass && !position && !velocity && !radius && !kind && !spin ? std::optional(number) : std::nullopt;
}

// A later edit outlasts earlier ones if it depends on no place, and none of them sets the same thing.
bool outlasts(const Change::Action& later, const std::vector<Change::Action>& actions) {
  const bool is_a_law = std::holds_alternative<Change::SetRestitution>(later) ||
                        std::holds_alternative<Change::SetWallRestitution>(later);
  const auto sets_the_same = [&](const Change::Action& action) {
    return action.index() == later.index() && weighed_disk(action) == weighed_disk(later);
  };
  return (is_a_law || weighed_disk(later)) && std::none_of(actions.begin(), actions.end(), sets_the_same);
}

bool is_an_examples(const std::string& description) {
  const auto has_it = [&](const Example& example) { return example.description == description; };
  return std::any_of(examples().begin(), examples().end(), has_it);
}

// A piston's stop is not counted, since each push replaces it.
std::size_t changes_to_come(const Simulation& simulation) {
  const std::vector<Change>& changes = simulation.scene().changes;
  return std::count_if(changes.begin() + std::ptrdiff_t(inventory(simulation).changes_made), changes.end(),
                       [&](const Change& change) {
                         const auto* wall = std::get_if<Change::SetWallVelocity>(&change.action);
                         return wall == nullptr || wall->velocity != 0;
                       });
}

}  // namespace

Editor::Effects Editor::edit(const JsonField& request) {
  const std::uint64_t gesture = request["gesture"] ? request["gesture"].whole() : 0;
  const bool continues = gesture != 0 && gesture == gesture_ && can_undo();
  // While the clock stands, a drag's latest edit replaces its earlier ones.
  const bool replaces = continues && timeline_.simulation().time() == gesture_time_;
  Entry before = present();
  if (replaces) restore(undo_.back(), gesture_time_);
  const double time = timeline_.simulation().time();
  const std::size_t to_come = changes_to_come(timeline_.simulation());
  try {
    apply_edit(*this, request);
  } catch (const InputError&) {
    if (replaces) restore(before, gesture_time_);
    throw;
  }
  // An example's line tells what happens in that very scene.
  is_edited_ = request["edit"].text() != "retitle";
  const Scene& scene = timeline_.simulation().scene();
  if (is_edited_ && is_an_examples(scene.description)) timeline_.retitle(std::string(scene.title), "");

  const double now = timeline_.simulation().time();
  if (!continues) remember(std::move(before));
  if (!continues || replaces) gesture_time_ = now;
  gesture_ = gesture;
  ++revision_;
  return {is_edited_ && now > 0, time > 0 && now == 0,
          to_come - std::min(to_come, changes_to_come(timeline_.simulation()))};
}

// A gas is placed around the listed disks, so rewriting one of those would move the gas.
bool Editor::rewrites_scene() const {
  return timeline_.moment().kind == Moment::Kind::start && timeline_.simulation().scene().gases.empty();
}

void Editor::change(const std::vector<Change::Action>& actions, std::vector<Change> later) {
  const Scene surroundings = timeline_.simulation().surroundings();
  for (const Change::Action& action : actions) check_action(surroundings, action);
  if (rewrites_scene()) {
    Scene scene = present_scene(timeline_, later);
    for (const Change::Action& action : actions) rewrite(scene, action);
    const Marks marks = timeline_.marks();
    restart(std::move(scene));
    for (const Change& change : later) {
      if (marks.edit_times.contains(change.time)) timeline_.mark_as_edit(change.time);
    }
    return;
  }
  const Inventory now = inventory(timeline_.simulation());
  for (const Change::Action& action : actions)
    renumber_after(action, later, without, now.next_disk_number, now.next_obstacle_number);
  timeline_.branch(actions, later);
}

void Editor::restart(Scene scene) {
  check_fits_in_a_page(scene);
  timeline_ = Timeline(Simulation(std::move(scene)));
}

// When an addition goes, the numbers above its own close up, from the highest down.
std::vector<Change> Editor::later_changes(const std::vector<Change::Action>& actions) const {
  const Simulation& simulation = timeline_.simulation();
  const Inventory now = inventory(simulation);
  auto unstopped = simulation.surroundings().box.value_or(Box{}).wall_velocity;
  std::vector<Change> later;
  std::vector<std::uint32_t> lost_disks;
  std::vector<std::uint32_t> lost_obstacles;
  std::uint32_t next_disk = now.next_disk_number;
  std::uint32_t next_obstacle = now.next_obstacle_number;
  for (const Change& change : std::span(simulation.scene().changes).subspan(now.changes_made)) {
    const auto* wall = std::get_if<Change::SetWallVelocity>(&change.action);
    const bool stops = wall != nullptr && wall->velocity == 0 && std::exchange(unstopped[wall->wall], 0) != 0;
    const bool stays =
        stops || !timeline_.marks().edit_times.contains(change.time) || outlasts(change.action, actions);
    if (stays) later.push_back(change);
    const auto count = [&](std::uint32_t& next, std::vector<std::uint32_t>& lost) {
      if (!stays) lost.insert(lost.begin(), next);
      ++next;
    };
    if (std::holds_alternative<Change::AddDisk>(change.action)) count(next_disk, lost_disks);
    if (std::holds_alternative<Change::AddObstacle>(change.action)) count(next_obstacle, lost_obstacles);
  }
  for (const std::uint32_t number : lost_disks) renumber(later, closing_up(number), unchanged);
  for (const std::uint32_t number : lost_obstacles) renumber(later, unchanged, closing_up(number));
  return later;
}

}  // namespace carom::editing
