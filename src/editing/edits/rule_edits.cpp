// Kinds, their rules, and strings.
#include <algorithm>

#include "editing/edits/edits.hpp"
#include "editing/timeline/present.hpp"
#include "geometry/shapes.hpp"
#include "scene/kinds.hpp"
#include "scene/spin.hpp"

namespace carom::editing {
namespace {

template <class Visit>
void for_each_appearance(Scene& scene, Visit visit) {
  for (Disk& disk : scene.disks) visit(disk.appearance);
  for (Gas& gas : scene.gases) visit(gas.appearance);
}

// The scene that an edit of the rules starts from. At the start of the timeline a gas keeps its recipe,
// unless its disks must be listed. A disk that has its kind's colour gives up its own, so that it follows a
// change of that colour.
Scene scene_for_rules(const Editor& editor, bool lists_disks = false) {
  const bool keeps_recipes = editor.timeline().moment().kind == Moment::Kind::start && !lists_disks;
  Scene scene = keeps_recipes ? editor.simulation().scene() : editor.scene_from_here();
  scene.kinds = kinds_to_offer(editor.simulation());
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

void set_rules(Editor& editor, const std::function<void(Scene&)>& set) {
  Scene scene = scene_for_rules(editor);
  const bool had_kinds = !scene.kinds.empty();
  set(scene);
  keep_to_the_table(scene);
  if (!had_kinds && !scene.kinds.empty())
    for_each_appearance(scene, [&](Appearance& own) { own = {scene.kinds[0].kind, ""}; });
  editor.restart(std::move(scene));
}

void remove_thermostat(Editor& editor) {
  Scene scene = scene_for_rules(editor);
  scene.thermostat.reset();
  drop_changes<Change::SetThermostat>(scene.changes);
  editor.restart(std::move(scene));
}

void remove_table(Editor& editor) {
  Scene scene = scene_for_rules(editor);
  scene.table.reset();
  drop_changes<Change::SetTable>(scene.changes);
  keep_to_the_table(scene);
  editor.restart(std::move(scene));
}

void set_passes(Editor& editor, std::size_t obstacle, std::optional<std::vector<PassRule>> passes) {
  Scene scene = scene_for_rules(editor);
  if (obstacle >= scene.obstacles.size()) refuse({"obstacle_gone", "that obstacle is already gone."});
  scene.obstacles[obstacle].traits.passes = std::move(passes);
  editor.restart(std::move(scene));
}

void rename_kind(Editor& editor, const std::string& from, const std::string& to) {
  Scene scene = scene_for_rules(editor);
  carom::rename_kind(scene, from, to);
  editor.restart(std::move(scene));
}

// A few disks take it by timed changes. Many would swell the link, so they take it in a new scene.
void give_kind(Editor& editor, const std::string& kind, const Bounds& region) {
  constexpr std::size_t most_changes = 20;
  const Simulation& simulation = editor.simulation();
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
void add_string(Editor& editor, DiskName name, std::optional<DiskName> other, Vec2 anchor) {
  const Simulation& simulation = editor.simulation();
  const DiskState disk = simulation.disk(index_of_disk(editor, name));
  Bond bond{.disk = disk.number};
  Vec2 offset = anchor - disk.position;
  if (other) {
    const DiskState end = simulation.disk(index_of_disk(editor, *other));
    bond.other = end.number;
    bond.length = 1.1 * (disk.radius + end.radius);
    offset = end.position - disk.position;
  } else {
    bond.anchor = anchor;
  }
  bond.length = std::max(bond.length, length(nearest_image(offset, periods(simulation.surroundings()))));
  editor.change({Change::AddBond{bond}});
}

// No change can cut a string to an anchor alone. So all of that disk's strings are cut, and the others tied
// again.
void cut_string(Editor& editor, std::size_t index) {
  const Simulation& simulation = editor.simulation();
  std::vector<Bond> bonds = simulation.surroundings().bonds;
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
