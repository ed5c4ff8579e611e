// The box's size and its edges.
#include <cmath>
#include <numbers>

#include "base/any_of.hpp"
#include "base/fields.hpp"
#include "carom/separate.hpp"
#include "editing/edits/box.hpp"
#include "editing/edits/edits.hpp"
#include "geometry/shapes.hpp"
#include "scene/actions.hpp"
#include "scene/walls.hpp"

namespace carom::editing {
namespace {

// A packing fraction. Beyond it, a box is too small to squeeze the disks into.
constexpr double densest = 0.8;

// The coordinate nearest to `wanted` at which a wall cuts no disk.
double wall_against_disks(const Simulation& simulation, int wall, double wanted) {
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    wanted = no_further(wall, wanted, disk.position[wall / 2] + outwards(wall) * disk.radius);
  }
  return wanted;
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

// Calls visit(coordinate, reach) along one axis, for each point that places an obstacle, a source, an anchor
// or a divider. `reach` is the radius of what lies around the point.
void for_each_fixed_point(Scene& scene, int axis, const std::function<void(double&, double)>& visit) {
  const auto visit_all = [&](std::initializer_list<Vec2*> points) {
    for (Vec2* point : points) visit((*point)[axis], 0);
  };
  const auto of_shape =
      Overloaded{[&](Segment& segment) {
                   visit_all({&segment.from, &segment.to});
                 },
                 [&](Arc& arc) {
                   visit_all({&arc.from, &arc.through, &arc.to});
                 },
                 [&](Polygon& polygon) {
                   for (Vec2& corner : polygon.corners) visit(corner[axis], 0);
                 },
                 [&](Ellipse& ellipse) { visit(ellipse.center[axis], ellipse.radii[axis]); },
                 [&](auto& round) { visit(round.center[axis], round.radius); }};
  for (Obstacle& obstacle : scene.obstacles) std::visit(of_shape, obstacle.shape);
  for (Source& source : scene.sources) {
    if (!source.region) {
      visit(source.disk.position[axis], source.disk.radius);
      continue;
    }
    for (Vec2* corner : {&source.region->min, &source.region->max})
      visit((*corner)[axis], source.disk.radius);
  }
  for (Bond& bond : scene.bonds) {
    if (!bond.other) visit(bond.anchor[axis], 0);
  }
  for (Divider& divider : scene.box->dividers) {
    if (divider.axis() == axis) visit(axis == 0 ? *divider.x : *divider.y, 0);
  }
}

void move_wall(Scene& scene, const Simulation& simulation, int wall, double wanted, bool squeezes) {
  Bounds bounds = *scene.box->bounds;
  const int axis = wall / 2;
  const double from = coordinate_of(bounds, wall);
  const double opposite = coordinate_of(bounds, wall ^ 1);
  const double size = std::abs(from - opposite);
  const auto touches = [&](int side, double coordinate, double reach) {
    return outwards(side) * (coordinate - (side == wall ? from : opposite)) + reach >=
           -touching_tolerance(size, std::abs(coordinate));
  };

  // The wall keeps a little way off what is fixed, which would otherwise go with it from then on.
  double reached = wall_against_disks(simulation, wall, wanted);
  for_each_fixed_point(scene, axis, [&](double& coordinate, double reach) {
    if (touches(wall, coordinate, reach)) return;
    const double clear = coordinate + outwards(wall) * (reach + size / 100);
    reached = no_further(wall, reached, no_further(wall ^ 1, clear, from));
  });
  const double to = squeezes ? wanted : reached;
  const bool must_make_room = to != reached;
  for_each_fixed_point(scene, axis, [&](double& coordinate, double reach) {
    if (touches(wall ^ 1, coordinate, reach)) return;
    if (touches(wall, coordinate, reach)) {
      coordinate = to + (coordinate - from);
    } else if (must_make_room) {
      coordinate = opposite + (coordinate - opposite) * (to - opposite) / (from - opposite);
    }
  });
  coordinate_of(bounds, wall) = to;
  if (must_make_room) return squeeze(scene, bounds, axis);
  scene.box->bounds = bounds;
}

bool changes_a_wall(const Change& change) {
  return effects_of(change.action).subject == ActionEffects::Subject::wall;
}

// All that the scene has only while it has walls.
std::vector<Message> what_needs_walls(const Scene& scene) {
  const Box box = scene.box.value_or(Box());
  constexpr std::array<double, wall_count> zeros{};
  constexpr OfWalls<double> none{};
  std::vector<Message> things;
  if (box.wall_mass != none || box.wall_velocity != zeros) things.emplace_back("the_pistons", "the pistons");
  if (!box.dividers.empty()) things.emplace_back("the_dividers", "the dividers");
  if (box.wall_temperature != none) things.emplace_back("the_wall_temperature", "the walls’ temperature");
  if (has_vibrating_walls(box) || box.wall_slide != zeros)
    things.emplace_back("the_wall_motion", "the walls’ shaking or sliding");
  if (any_of(scene.changes, changes_a_wall))
    things.emplace_back("the_wall_changes", "the later changes to the walls");
  return things;
}

}  // namespace

void resize_box(Editor& editor, const OfWalls<double>& coordinates, bool squeezes) {
  Scene scene = editor.scene_from_here();
  scene.box = box_of(editor.simulation());
  for (int wall = 0; wall < wall_count; ++wall) {
    if (coordinates[wall]) move_wall(scene, editor.simulation(), wall, *coordinates[wall], squeezes);
  }
  editor.restart(std::move(scene));
}

void set_edges(Editor& editor, Edges edges) {
  Scene scene = editor.scene_from_here();
  if (edges != Edges::walls) {
    editor.will_remove(what_needs_walls(scene));
    std::erase_if(scene.changes, changes_a_wall);
    scene.box.reset();
  }
  Bounds bounds = extent_of(editor.simulation());
  if (edges == Edges::periodic) scene.box = Box{.bounds = bounds, .periodic = {true, true}};
  if (edges == Edges::walls) {
    for (int wall = 0; wall < wall_count; ++wall) {
      double& coordinate = coordinate_of(bounds, wall);
      coordinate = wall_against_disks(editor.simulation(), wall, coordinate);
    }
    scene.box = scene.box.value_or(Box());
    scene.box->bounds = bounds;
    scene.box->periodic = {};
  }
  editor.restart(std::move(scene));
}

}  // namespace carom::editing
