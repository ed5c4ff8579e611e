#include "editor.hpp"

#include <map>
#include <string_view>
#include <utility>

#include "carom/applet.hpp"
#include "edits.hpp"
#include "present.hpp"
#include "scene/validate.hpp"

namespace carom::web {
namespace {

constexpr std::size_t most_undone = 100;
constexpr std::size_t most_disks_kept_for_undo = 1'000'000;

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

// A change, written into a scene that lists its disks.
struct Rewrite {
  Scene& scene;

  void operator()(const Change::SetWallVelocity& set) const {
    scene.box->wall_velocity[set.wall] = set.velocity;
  }
  void operator()(const Change::SetWallTemperature& set) const {
    scene.box->wall_temperature[set.wall] = set.temperature;
  }
  void operator()(const Change::SetGravity& set) const { scene.gravity = set.gravity; }
  void operator()(const Change::SetRestitution& set) const { scene.restitution = set.restitution; }
  void operator()(const Change::SetWallRestitution& set) const { scene.wall_restitution = set.restitution; }
  void operator()(const Change::SetVelocity& set) const {
    scene.disks.at(set.number).velocity = set.velocity;
  }
  void operator()(const Change::ScaleVelocities& scale) const {
    for (Disk& disk : scene.disks) disk.velocity = disk.velocity * scale.factor;
  }
  void operator()(const Change::AddDisk& add) const {
    renumber(scene.changes, making_room(scene.disks.size()), unchanged);
    scene.disks.push_back(add.disk);
  }
  void operator()(const Change::AddObstacle& add) const {
    renumber(scene.changes, unchanged, making_room(scene.obstacles.size()));
    scene.obstacles.push_back(add.obstacle);
  }
  void operator()(const Change::RemoveDisk& remove) const {
    renumber(scene.changes, closing_up(remove.number), unchanged);
    scene.disks.erase(scene.disks.begin() + static_cast<std::ptrdiff_t>(remove.number));
  }
  void operator()(const Change::RemoveObstacle& remove) const {
    if (remove.number >= scene.obstacles.size()) refuse({"obstacle_gone", "that obstacle is already gone."});
    renumber(scene.changes, unchanged, closing_up(remove.number));
    scene.obstacles.erase(scene.obstacles.begin() + static_cast<std::ptrdiff_t>(remove.number));
  }
};

void start_here(Editor& editor, const JsonField& /*request*/) {
  editor.restart(present_scene(editor.timeline(), editor.later_changes()));
}

void retitle(Editor& editor, const JsonField& request) {
  editor.retitle(request["title"].text(), request["description"].text());
}

// Carries out the edit that the request names.
void apply_edit(Editor& editor, const JsonField& request) {
  static const std::map<std::string_view, void (*)(Editor&, const JsonField&)> edits{
      {"add_disk", add_disk},   {"move_disk", move_disk},
      {"set_disk", set_disk},   {"remove_disk", remove_disk},
      {"line_up", line_up},     {"changes", make_changes},
      {"push_wall", push_wall}, {"resize_box", resize_box},
      {"set_edges", set_edges}, {"hold_temperature", hold_temperature},
      {"add_gas", add_gas},     {"start_here", start_here},
      {"retitle", retitle}};
  edits.at(request["edit"].text())(editor, request);
}

}  // namespace

void Editor::open(Simulation simulation) {
  Timeline opened(std::move(simulation));
  if (revision_ > 0) remember(present());
  timeline_ = std::move(opened);
  guides_ = guides_for(timeline_.simulation());
  edit_times_.clear();
  gesture_ = 0;
  ++revision_;
}

void Editor::edit(const JsonField& request) {
  const std::uint64_t gesture = request["gesture"] ? request["gesture"].whole() : 0;
  const bool continues = gesture != 0 && gesture == gesture_ && can_undo();
  // While the clock stands, a drag's latest edit replaces its earlier ones.
  const bool replaces = continues && timeline_.simulation().time() == gesture_time_;
  Entry before = present();
  if (replaces) restore(undo_.back(), gesture_time_);
  try {
    apply_edit(*this, request);
  } catch (const InputError&) {
    if (replaces) restore(before, gesture_time_);
    throw;
  }
  if (!continues) remember(std::move(before));
  if (!continues || replaces) gesture_time_ = timeline_.simulation().time();
  gesture_ = gesture;
  ++revision_;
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
    for (const Change::Action& action : actions) std::visit(Rewrite{scene}, action);
    restart(std::move(scene));
    return;
  }
  const Inventory now = inventory(timeline_.simulation());
  for (const Change::Action& action : actions) {
    if (const auto* remove = std::get_if<Change::RemoveDisk>(&action)) {
      renumber(later, without(remove->number), unchanged);
    } else if (const auto* clear = std::get_if<Change::RemoveObstacle>(&action)) {
      renumber(later, unchanged, without(clear->number));
    } else if (std::holds_alternative<Change::AddDisk>(action)) {
      renumber(later, making_room(now.next_disk_number), unchanged);
    } else if (std::holds_alternative<Change::AddObstacle>(action)) {
      renumber(later, unchanged, making_room(now.next_obstacle_number));
    }
  }
  timeline_.branch(actions, later);
  mark_as_edit(timeline_.simulation().time());
}

void Editor::replace_disk(std::size_t index, const Disk& disk) {
  if (rewrites_scene()) {
    Scene scene = present_scene(timeline_, later_changes());
    scene.disks.at(index) = disk;
    restart(std::move(scene));
  } else {
    change({Change::RemoveDisk{timeline_.simulation().disk(index).number}, Change::AddDisk{disk}});
  }
}

void Editor::restart(Scene scene) {
  check_fits_in_a_page(scene);
  timeline_ = Timeline(Simulation(std::move(scene)));
  edit_times_.clear();
}

void Editor::retitle(const std::string& title, const std::string& description) {
  Entry entry = present();
  Scene scene = *entry.version.scene;
  scene.title = title;
  scene.description = description;
  validate(scene);
  entry.version.scene = std::make_shared<const Scene>(std::move(scene));
  restore(entry, never);
}

std::vector<Change> Editor::later_changes() const {
  const Simulation& simulation = timeline_.simulation();
  const std::vector<Change>& changes = simulation.scene().changes;
  auto unstopped = simulation.surroundings().box.value_or(Box{}).wall_velocity;
  std::vector<Change> later;
  for (std::size_t i = inventory(simulation).changes_made; i < changes.size(); ++i) {
    const auto* wall = std::get_if<Change::SetWallVelocity>(&changes[i].action);
    const bool stops = wall != nullptr && wall->velocity == 0 && std::exchange(unstopped[wall->wall], 0) != 0;
    if (stops || edit_times_.count(changes[i].time) == 0) later.push_back(changes[i]);
  }
  return later;
}

void Editor::restore(const Entry& entry, double same_history_before) {
  Timeline restored(entry.version);
  restored.inherit(timeline_, same_history_before);
  timeline_ = std::move(restored);
  edit_times_ = entry.edit_times;
  guides_ = entry.guides;
}

void Editor::remember(Entry entry) {
  undo_.push_back(std::move(entry));
  redo_.clear();
  std::size_t disks = 0;
  for (const Entry& each : undo_) disks += each.version.present->size();
  while (undo_.size() > most_undone || (undo_.size() > 1 && disks > most_disks_kept_for_undo)) {
    disks -= undo_.front().version.present->size();
    undo_.pop_front();
  }
}

void Editor::travel(std::deque<Entry>& from, std::deque<Entry>& to) {
  if (from.empty()) return;
  to.push_back(present());
  restore(from.back(), &from == &undo_ ? from.back().version.present->time() : 0);
  from.pop_back();
  gesture_ = 0;
  ++revision_;
}

}  // namespace carom::web
