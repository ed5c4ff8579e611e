#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/separate.hpp"
#include "editing/edits/edits.hpp"
#include "geometry/shapes.hpp"
#include "measure/reading/reading.hpp"
#include "recipes/interior.hpp"
#include "scene/actions.hpp"
#include "scene/validate/validate.hpp"

namespace carom::editing {
namespace {

// As a share of the disks' typical speed. A slower piston would be closer to reversible, but tedious to
// watch.
constexpr double piston_speed = 0.15;
// Packing fractions. Up to the first, disks that are placed at random find room at once. Beyond the second, a
// box is too small to squeeze them into.
constexpr double roomy = 0.4;
constexpr double densest = 0.8;
// A packing fraction. Beyond it, a gas under a piston locks into a crystal or jams.
constexpr double densest_under_piston = 0.72;

// The sign of the direction out of the box. The left and the bottom wall have even numbers.
double outwards(int wall) { return wall % 2 == 0 ? -1 : 1; }

// Limits how far a wall goes inwards.
double no_further(int wall, double wanted, double limit) {
  return wall % 2 == 0 ? std::min(wanted, limit) : std::max(wanted, limit);
}

// The x of a side wall, or the y of the bottom or the top.
double& coordinate_of(Bounds& bounds, int wall) {
  return (wall % 2 == 0 ? bounds.min : bounds.max)[wall / 2];
}

// Throws InputError if there is none.
Box box_of(const Simulation& simulation) {
  const std::optional<Box> box = simulation.surroundings().box;
  if (!box || !box->bounds) refuse({"no_box", "the scene has no box."});
  return *box;
}

// The coordinate nearest to `wanted` at which a wall cuts no disk.
double wall_against_disks(const Simulation& simulation, int wall, double wanted) {
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    wanted = no_further(wall, wanted, disk.position[wall / 2] + outwards(wall) * disk.radius);
  }
  return wanted;
}

// The coordinate nearest to `wanted` to which a piston can go without crushing the disks.
double piston_limit(const Simulation& simulation, int wall, double wanted) {
  Bounds bounds = *box_of(simulation).bounds;
  const Vec2 size = bounds.max - bounds.min;
  const int axis = wall / 2;
  double area = 0;
  double widest = 0;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const double radius = simulation.disk(index).radius;
    area += std::numbers::pi * radius * radius;
    widest = std::max(widest, 2 * radius);
  }
  const double narrowest =
      std::max({area / densest_under_piston / size[1 - axis], 2 * widest, size[axis] / 10});
  const double opposite = coordinate_of(bounds, wall ^ 1);
  return no_further(wall, wanted, opposite + outwards(wall) * std::min(narrowest, size[axis]));
}

// Moves the disks in proportion as the box shrinks along an axis, and then pushes apart those that overlap.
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

void push_wall(Editor& editor, int wall, double target) {
  Box box = box_of(editor.simulation());
  const double way = piston_limit(editor.simulation(), wall, target) - coordinate_of(*box.bounds, wall);
  double velocity = box.wall_velocity[wall];
  if (velocity * way <= 0) {
    const double speed = std::max(typical_speed(editor.simulation()), editor.guides().speed / 4);
    velocity = std::copysign(piston_speed * speed, way);
  }
  const double now = editor.simulation().time();
  const double arrival = now + way / velocity;
  std::vector<Change> later = editor.later_changes();
  std::erase_if(later, [&](const Change& change) {
    const auto* set = std::get_if<Change::SetWallVelocity>(&change.action);
    return set != nullptr && set->wall == wall;
  });
  if (arrival > std::nextafter(now, never)) {
    later.push_back({arrival, Change::SetWallVelocity{wall, 0}});
    sort_changes(later);
  } else {
    velocity = 0;
  }
  // A wall that already has this velocity needs only its new stop. But at the start or at a contact the
  // velocity is set anyway, since an edit must leave the timeline at a time.
  std::vector<Change::Action> actions;
  if (velocity != box.wall_velocity[wall] || editor.timeline().moment().kind != Moment::Kind::time) {
    actions.emplace_back(Change::SetWallVelocity{wall, velocity});
  }
  editor.change(actions, later);
  if (velocity != 0) editor.timeline().mark_as_edit(arrival);
}

void resize_box(Editor& editor, const OfWalls<double>& coordinates, bool squeezes) {
  Scene scene = editor.scene_from_here();
  Box box = box_of(editor.simulation());
  for (int wall = 0; wall < wall_count; ++wall) {
    const std::optional<double> wanted = coordinates[wall];
    if (!wanted) continue;
    const double reached = wall_against_disks(editor.simulation(), wall, *wanted);
    coordinate_of(*box.bounds, wall) = squeezes ? *wanted : reached;
    if (squeezes && reached != *wanted) squeeze(scene, *box.bounds, wall / 2);
  }
  scene.box = box;
  editor.restart(std::move(scene));
}

void set_edges(Editor& editor, Edges edges) {
  using enum Edges;
  Scene scene = editor.scene_from_here();
  std::erase_if(scene.changes, [](const Change& change) {
    return effects_of(change.action).subject == ActionEffects::Subject::wall;
  });
  Bounds bounds = extent_of(editor.simulation());
  for (int wall = 0; wall < wall_count && edges == walls; ++wall) {
    double& coordinate = coordinate_of(bounds, wall);
    coordinate = wall_against_disks(editor.simulation(), wall, coordinate);
  }
  scene.box = Box{.bounds = bounds, .periodic = {edges == periodic, edges == periodic}};
  if (edges == none) scene.box.reset();
  editor.restart(std::move(scene));
}

// The first stands at half of the width, the second at a third, and so on. The disks make room for it.
void add_divider(Editor& editor, double mass) {
  Scene scene = editor.scene_from_here();
  Box box = box_of(editor.simulation());
  const double share = 1.0 / double(box.dividers.size() + 2);
  box.dividers.push_back(
      {.x = box.bounds->min.x + share * (box.bounds->max.x - box.bounds->min.x), .mass = mass});
  scene.box = box;
  validate(scene);
  separate(scene);
  editor.restart(std::move(scene));
}

void set_divider(Editor& editor, std::size_t index, std::optional<double> mass) {
  std::vector<Divider> dividers = box_of(editor.simulation()).dividers;
  if (index >= dividers.size()) return;
  if (mass) {
    dividers[index].mass = *mass;
  } else {
    dividers.erase(dividers.begin() + std::ptrdiff_t(index));
  }
  editor.change({Change::SetDividers{dividers}});
}

void hold_temperature(Editor& editor, bool holds) {
  const Box box = box_of(editor.simulation());
  std::optional<double> temperature;
  if (holds) temperature = temperature_of(editor.simulation()).value_or(0);
  std::vector<Change::Action> actions;
  for (int wall = 0; wall < wall_count; ++wall) {
    if (!box.periodic[wall / 2]) actions.emplace_back(Change::SetWallTemperature{wall, temperature});
  }
  editor.change(actions);
}

void add_gas(Editor& editor, std::uint64_t disks, double coverage, double speed,
             const Appearance& appearance) {
  Scene scene = editor.scene_from_here();
  const Bounds extent = extent_of(editor.simulation());
  const Vec2 size = extent.max - extent.min;
  Gas gas;
  gas.disks = disks;
  const Reading reading = take_reading(editor.simulation());
  const double room = reading.room.area > 0 ? reading.room.area : size.x * size.y;
  const double disk_area = coverage * room / static_cast<double>(gas.disks);
  gas.radius = std::sqrt(disk_area / std::numbers::pi);

  double mass = 0;
  double area = 0;
  for (const Disk& disk : scene.disks) {
    if (disk.mass == infinite_mass) continue;
    mass += disk.mass.value_or(0);
    area += std::numbers::pi * disk.radius * disk.radius;
  }
  gas.mass = area > 0 && mass > 0 ? mass / area * disk_area : 1;
  speed *= editor.guides().speed;
  gas.temperature = *gas.mass * speed * speed / 2;
  gas.seed = scene.disks.size();
  gas.appearance = appearance;
  if (!scene.box && is_empty(Interior(scene, std::nullopt).bounds())) gas.region = extent;
  // Growing a dense random gas can take minutes, and a lattice is found or not at once.
  const double packing = coverage + area / room;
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
