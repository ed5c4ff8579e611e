// Kinds, their rules, and strings.
#include <algorithm>

#include "editing/edits.hpp"
#include "editing/present.hpp"
#include "geometry/shapes.hpp"
#include "scene/json/from_json.hpp"
#include "scene/kinds.hpp"
#include "scene/spin.hpp"

namespace carom::editing {
namespace {

template <class Visit>
void for_each_appearance(Scene& scene, Visit visit) {
  for (Disk& disk : scene.disks) visit(disk.appearance);
  for (Gas& gas : scene.gases) visit(gas.appearance);
}

// At the start a gas keeps its recipe, unless its disks must be listed. Those that have their kind's colour
// are to follow it.
Scene scene_for_rules(const Editor& editor, bool lists_disks = false) {
  const Timeline& timeline = editor.timeline();
  const bool keeps_recipes = timeline.moment().kind == Moment::Kind::start && !lists_disks;
  Scene scene =
      keeps_recipes ? timeline.simulation().scene() : present_scene(timeline, editor.later_changes());
  scene.kinds = kinds_to_offer(timeline.simulation());
  for_each_appearance(scene, [&](Appearance& own) {
    const KindIndex kind = kind_index(scene, own.kind);
    if (kind != 0 && scene.kinds[kind - 1].color == own.color) own.color.clear();
  });
  return scene;
}

// Takes out what has no meaning with the scene's table, or without one.
void keep_to_the_table(Scene& scene) {
  if (scene.table) scene.gravity = {};
  if (has_balls(scene)) return;
  for (Disk& disk : scene.disks) disk.spin = {0, 0, disk.spin.z};
  for (Change& change : scene.changes) {
    if (auto* strike = std::get_if<Change::Strike>(&change.action)) strike->tip.y = 0;
    if (auto* set = std::get_if<Change::SetDisk>(&change.action); set != nullptr && set->tip) set->tip->y = 0;
  }
}

}  // namespace

// The request has some keys of a scene, which replace the present ones. The first kind goes to every disk
// without one.
void set_rules(Editor& editor, const JsonField& request) {
  Scene scene = scene_for_rules(editor);
  const bool had_kinds = !scene.kinds.empty();
  const Scene given = read_scene(request["rules"]);
  for_each_field<Scene>([&](const auto& key) {
    if (request["rules"][key.name]) scene.*key.member = given.*key.member;
  });
  keep_to_the_table(scene);
  if (!had_kinds && !scene.kinds.empty())
    for_each_appearance(scene, [&](Appearance& own) { own = {scene.kinds[0].kind, ""}; });
  editor.restart(std::move(scene));
}

void remove_thermostat(Editor& editor, const JsonField& /*request*/) {
  Scene scene = scene_for_rules(editor);
  scene.thermostat.reset();
  std::erase_if(scene.changes, [](const Change& change) {
    return std::holds_alternative<Change::SetThermostat>(change.action);
  });
  editor.restart(std::move(scene));
}

void remove_table(Editor& editor, const JsonField& /*request*/) {
  Scene scene = scene_for_rules(editor);
  scene.table.reset();
  keep_to_the_table(scene);
  editor.restart(std::move(scene));
}

void set_passes(Editor& editor, const JsonField& request) {
  Scene scene = scene_for_rules(editor);
  const std::uint64_t index = request["obstacle"].whole();
  if (index >= scene.obstacles.size()) refuse({"obstacle_gone", "that obstacle is already gone."});
  read_passes(request["passes"], scene.obstacles[index].traits.passes);
  editor.restart(std::move(scene));
}

void rename_kind(Editor& editor, const JsonField& request) {
  Scene scene = scene_for_rules(editor);
  carom::rename_kind(scene, request["from"].text(), request["to"].text());
  editor.restart(std::move(scene));
}

// To the disks whose centres are in a rectangle. A few take it by timed changes, and a crowd in a new run.
void give_kind(Editor& editor, const JsonField& request) {
  constexpr std::size_t most_changes = 20;
  const Simulation& simulation = editor.timeline().simulation();
  const std::string kind = request["kind"].text();
  const Bounds region{request["min"].vector(), request["max"].vector()};
  const auto is_inside = [&](Vec2 centre) { return intersect(region, {centre, centre}); };
  std::vector<Change::Action> actions;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    if (is_inside(disk.position)) actions.emplace_back(Change::SetDisk{.number = disk.number, .kind = kind});
  }
  if (actions.size() <= most_changes) return editor.change(actions);
  Scene scene = scene_for_rules(editor, true);
  for (Disk& disk : scene.disks) {
    if (is_inside(disk.position)) disk.appearance = {kind, ""};
  }
  editor.restart(std::move(scene));
}

// It is taut as it is drawn, unless that would leave two disks no room to move.
void add_string(Editor& editor, const JsonField& request) {
  const Simulation& simulation = editor.timeline().simulation();
  const DiskState disk = simulation.disk(index_of_disk(editor, request["disk"]));
  Bond bond{.disk = disk.number};
  Vec2 offset;
  if (request["other"]) {
    const DiskState other = simulation.disk(index_of_disk(editor, request["other"]));
    bond.other = other.number;
    bond.length = 1.1 * (disk.radius + other.radius);
    offset = other.position - disk.position;
  } else {
    bond.anchor = request["anchor"].vector();
    offset = bond.anchor - disk.position;
  }
  bond.length =
      std::max(bond.length, length(offset - image_shift(offset, periods(simulation.surroundings()))));
  editor.change({Change::AddBond{bond}});
}

// No change names one anchor alone, so its disk's other strings are tied again.
void cut_string(Editor& editor, const JsonField& request) {
  const Simulation& simulation = editor.timeline().simulation();
  std::vector<Bond> bonds = simulation.surroundings().bonds;
  const std::uint64_t index = request["bond"].whole();
  if (index >= bonds.size()) return;
  for (Bond& bond : bonds) {
    bond.disk = simulation.disk(bond.disk).number;
    if (bond.other) bond.other = simulation.disk(*bond.other).number;
  }
  const Bond cut = bonds[index];
  bonds.erase(bonds.begin() + std::ptrdiff_t(index));
  const std::vector ends = cut.other ? std::vector{cut.disk, *cut.other} : std::vector{cut.disk};
  std::vector<Change::Action> actions{Change::RemoveBonds{ends}};
  for (const Bond& bond : bonds) {
    if (!cut.other && (bond.disk == cut.disk || bond.other == cut.disk))
      actions.emplace_back(Change::AddBond{bond});
  }
  editor.change(actions);
}

}  // namespace carom::editing
