#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/separate.hpp"
#include "editing/edits.hpp"
#include "editing/placing.hpp"
#include "editing/present.hpp"
#include "geometry/shapes.hpp"
#include "measure/reading/reading.hpp"
#include "recipes/interior.hpp"
#include "scene/actions.hpp"
#include "scene/json/from_json.hpp"
#include "scene/validate/validate.hpp"

namespace carom::editing {
namespace {

// Of the disks' speed. A slower piston would be closer to reversible, and tedious.
constexpr double piston_speed = 0.15;
// Packings: disks find room at once up to the first, and are not asked to beyond the second.
constexpr double roomy = 0.4;
constexpr double densest = 0.8;

bool moves_wall(const Change& change, int wall) {
  const auto* set = std::get_if<Change::SetWallVelocity>(&change.action);
  return set != nullptr && set->wall == wall;
}

void squeeze(Scene& scene, const Bounds& bounds, int axis) {
  const Bounds before = std::exchange(*scene.box->bounds, bounds);
  const double size = bounds.max[axis] - bounds.min[axis];
  const Message refusal{"box_too_small",
                        "the disks do not fit into a box of {:g}. Delete some, or make them smaller.", size};
  double covered = 0;
  for (Disk& disk : scene.disks) {
    const double margin = scene.box->periodic[axis] ? 0 : disk.radius;
    if (size <= 2 * disk.radius) refuse(refusal);
    const double share = (disk.position[axis] - before.min[axis] - margin) /
                         (before.max[axis] - before.min[axis] - 2 * margin);
    disk.position[axis] = bounds.min[axis] + margin + share * (size - 2 * margin);
    covered += std::numbers::pi * disk.radius * disk.radius;
  }
  if (covered > densest * size * (bounds.max[1 - axis] - bounds.min[1 - axis])) refuse(refusal);
  try {
    separate(scene);
  } catch (const InputError&) {
    refuse(refusal);
  }
}

}  // namespace

// The actions are written as in a scene's "changes".
void make_changes(Editor& editor, const JsonField& request) {
  std::vector<Change::Action> actions;
  for (const Change& change : read_scene(request["scene"]).changes) actions.push_back(change.action);
  editor.change(actions);
}

// The wall sets off towards a coordinate, and its stop there is scheduled.
void push_wall(Editor& editor, const JsonField& request) {
  const Timeline& timeline = editor.timeline();
  const int wall = request["wall"].choice(wall_names);
  Box box = box_of(editor.timeline().simulation());
  const double way =
      piston_limit(timeline.simulation(), wall, request["to"].number()) - coordinate_of(*box.bounds, wall);
  double velocity = box.wall_velocity[wall];
  if (velocity * way <= 0) {
    const double speed = std::max(typical_speed(timeline.simulation()), editor.guides().speed / 4);
    velocity = std::copysign(piston_speed * speed, way);
  }
  const double now = timeline.simulation().time();
  const double arrival = now + way / velocity;
  std::vector<Change> later = editor.later_changes();
  std::erase_if(later, [&](const Change& change) { return moves_wall(change, wall); });
  if (arrival > std::nextafter(now, never)) {
    later.push_back({arrival, Change::SetWallVelocity{wall, 0}});
    sort_changes(later);
  } else {
    velocity = 0;
  }
  std::vector<Change::Action> actions;
  if (velocity != box.wall_velocity[wall] || timeline.moment().kind != Moment::Kind::time) {
    actions.emplace_back(Change::SetWallVelocity{wall, velocity});
  }
  editor.change(actions, later);
  if (velocity != 0) editor.timeline().mark_as_edit(arrival);
}

// A wall that is dragged stops at the disks. One that is typed goes where it is told, and they make room.
void resize_box(Editor& editor, const JsonField& request) {
  Scene scene = present_scene(editor.timeline(), editor.later_changes());
  Box box = box_of(editor.timeline().simulation());
  for (int wall = 0; wall < wall_count; ++wall) {
    const std::optional<double> wanted = request[wall_names[wall]].optional_number();
    if (!wanted) continue;
    const double reached = wall_against_disks(editor.timeline().simulation(), wall, *wanted);
    coordinate_of(*box.bounds, wall) = flag(request["squeeze"]) ? *wanted : reached;
    if (flag(request["squeeze"]) && reached != *wanted) squeeze(scene, *box.bounds, wall / 2);
  }
  scene.box = box;
  editor.restart(std::move(scene));
}

void set_edges(Editor& editor, const JsonField& request) {
  enum Edges { walls, periodic, none };
  const int edges = request["edges"].choice({"walls", "periodic", "none"});
  Scene scene = present_scene(editor.timeline(), editor.later_changes());
  std::erase_if(scene.changes, [](const Change& change) {
    return effects_of(change.action).subject == ActionEffects::Subject::wall;
  });
  Bounds bounds = extent_of(editor.timeline().simulation());
  for (int wall = 0; wall < wall_count && edges == walls; ++wall) {
    double& coordinate = coordinate_of(bounds, wall);
    coordinate = wall_against_disks(editor.timeline().simulation(), wall, coordinate);
  }
  scene.box = Box{.bounds = bounds, .periodic = {edges == periodic, edges == periodic}};
  if (edges == none) scene.box.reset();
  editor.restart(std::move(scene));
}

// The first stands in the middle, and the disks make room for it.
void add_divider(Editor& editor, const JsonField& request) {
  Scene scene = present_scene(editor.timeline(), editor.later_changes());
  Box box = box_of(editor.timeline().simulation());
  const double share = 1.0 / double(box.dividers.size() + 2);
  box.dividers.push_back({.x = box.bounds->min.x + share * (box.bounds->max.x - box.bounds->min.x),
                          .mass = request["mass"].number()});
  scene.box = box;
  validate(scene);
  separate(scene);
  editor.restart(std::move(scene));
}

void set_divider(Editor& editor, const JsonField& request) {
  std::vector<Divider> dividers = box_of(editor.timeline().simulation()).dividers;
  const std::uint64_t index = request["index"].whole();
  if (index >= dividers.size()) return;
  if (request["mass"]) dividers[index].mass = request["mass"].number();
  if (!request["mass"]) dividers.erase(dividers.begin() + std::ptrdiff_t(index));
  editor.change({Change::SetDividers{dividers}});
}

// Holds every wall at the disks' present temperature, or lets them all reflect again.
void hold_temperature(Editor& editor, const JsonField& request) {
  const Box box = box_of(editor.timeline().simulation());
  std::optional<double> temperature;
  if (flag(request["on"])) temperature = temperature_of(editor.timeline().simulation()).value_or(0);
  std::vector<Change::Action> actions;
  for (int wall = 0; wall < wall_count; ++wall) {
    if (!box.periodic[wall / 2]) actions.emplace_back(Change::SetWallTemperature{wall, temperature});
  }
  editor.change(actions);
}

// The gas covers a share of the box, and is as dense as the disks that are there.
void add_gas(Editor& editor, const JsonField& request) {
  const Timeline& timeline = editor.timeline();
  Scene scene = present_scene(timeline, editor.later_changes());
  const Bounds extent = extent_of(timeline.simulation());
  const Vec2 size = extent.max - extent.min;
  Gas gas;
  gas.disks = request["disks"].whole(most_disks);
  const Reading reading = take_reading(timeline.simulation());
  const double room = reading.room.area > 0 ? reading.room.area : size.x * size.y;
  const double disk_area = request["coverage"].number() * room / static_cast<double>(gas.disks);
  gas.radius = std::sqrt(disk_area / std::numbers::pi);

  double mass = 0;
  double area = 0;
  for (const Disk& disk : scene.disks) {
    if (disk.mass == infinite_mass) continue;
    mass += disk.mass.value_or(0);
    area += std::numbers::pi * disk.radius * disk.radius;
  }
  gas.mass = area > 0 && mass > 0 ? mass / area * disk_area : 1;
  const double speed = request["speed"].number() * editor.guides().speed;
  gas.temperature = *gas.mass * speed * speed / 2;
  gas.seed = scene.disks.size();
  gas.appearance = {request["kind"].text(), request["color"].text()};
  if (!scene.box && is_empty(Interior(scene, std::nullopt).bounds())) gas.region = extent;
  // Growing a dense random gas can take minutes, and a lattice is found or not at once.
  const double packing = request["coverage"].number() + area / room;
  if (packing > roomy) gas.start = Gas::Start::lattice;
  scene.gases = {gas};
  try {
    editor.restart(std::move(scene));
  } catch (const InputError& error) {
    if (error.message().cause().code != "gas_does_not_fit") throw;
    refuse({"no_room_for_gas",
            "there is no room for this gas: the disks would cover {:.0f}% of the area. Lower its share.",
            100 * packing});
  }
}

}  // namespace carom::editing
