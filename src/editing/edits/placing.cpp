#include "editing/edits/placing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/any_of.hpp"
#include "geometry/shapes.hpp"
#include "scene/walls.hpp"

namespace carom::editing {
namespace {

using std::numbers::pi;

// A packing fraction. Beyond it, a gas under a piston locks into a crystal or jams.
constexpr double densest_under_piston = 0.72;

// The sign of the direction out of the box. The left and the bottom wall have even numbers.
double outwards(int wall) { return wall % 2 == 0 ? -1 : 1; }

// Limits how far a wall goes inwards.
double no_further(int wall, double wanted, double limit) {
  return wall % 2 == 0 ? std::min(wanted, limit) : std::max(wanted, limit);
}

}  // namespace

FreeSpace::FreeSpace(const Simulation& simulation, double radius, std::optional<std::size_t> own_index)
    : radius_(radius) {
  const Scene surroundings = simulation.surroundings();
  box_ = surroundings.box;
  period_ = periods(surroundings);
  obstacles_ = solid_shapes_of(surroundings);
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    if (index != own_index) neighbours_.push_back({disk.position, disk.radius + radius});
  }
  for (const Bond& bond : surroundings.bonds) {
    if (bond.disk == own_index)
      strings_.push_back({bond.other ? simulation.disk(*bond.other).position : bond.anchor, bond.length});
    if (bond.other && bond.other == own_index)
      strings_.push_back({simulation.disk(bond.disk).position, bond.length});
  }
}

Vec2 FreeSpace::inside_box(Vec2 position) const {
  for (int axis = 0; axis < 2 && box_ && box_->bounds; ++axis) {
    const double margin = box_->periodic[axis] ? 0 : radius_;
    position[axis] = std::max(position[axis], box_->bounds->min[axis] + margin);
    position[axis] = std::min(position[axis], box_->bounds->max[axis] - margin);
  }
  return position;
}

Vec2 FreeSpace::offset_from(const Circle& circle, Vec2 position) const {
  const Vec2 offset = position - circle.center;
  return offset - image_shift(offset, period_);
}

// A disk that is set against another may overlap it by rounding. Half of what a scene may have is allowed
// here, so that the result always loads.
bool FreeSpace::fits(Vec2 position) const {
  const auto overlaps = [&](const Circle& neighbour) {
    const Vec2 offset = offset_from(neighbour, position);
    const double reach = neighbour.radius - touching_tolerance(neighbour.radius, 0) / 2;
    return dot(offset, offset) < reach * reach;
  };
  const auto in_the_way = [&](const ObstacleShape& obstacle) {
    return clearance(position, obstacle) <= radius_;
  };
  const auto is_stretched = [&](const Circle& string) {
    return length(offset_from(string, position)) > string.radius + touching_tolerance(string.radius, 0) / 2;
  };
  return inside_box(position) == position && !any_of(strings_, is_stretched) &&
         !any_of(neighbours_, overlaps) && !any_of(obstacles_, in_the_way);
}

Vec2 FreeSpace::approach(Vec2 from, Vec2 target, bool along_x_only) const {
  if (along_x_only) target.y = from.y;
  for (const Circle& string : strings_) {
    const Vec2 offset = offset_from(string, target);
    if (length(offset) > string.radius && !along_x_only)
      target = target - offset * (1 - string.radius / length(offset));
  }
  target = inside_box(target);
  if (fits(target)) return target;

  for (const Circle& neighbour : neighbours_) {
    const Vec2 offset = offset_from(neighbour, target);
    if (length(offset) >= neighbour.radius || offset == Vec2{}) continue;
    const Vec2 beside = target - offset + offset / length(offset) * neighbour.radius;
    if (fits(beside) && (!along_x_only || beside.y == target.y)) return beside;
  }
  for (int halving = 0; halving < 40; ++halving) {
    const Vec2 middle = (from + target) / 2;
    (fits(middle) ? from : target) = middle;
  }
  return from;
}

std::optional<Vec2> FreeSpace::near(Vec2 center, double step, bool along_x_only) const {
  for (int ring = 0; ring < 24; ++ring) {
    const int places = along_x_only ? 2 : std::max(4 * ring, 1);
    for (int place = 0; place < places; ++place) {
      const double angle = 2 * pi * place / places;
      const Vec2 way{std::cos(angle), along_x_only ? 0 : std::sin(angle)};
      if (fits(center + way * (ring * step))) return center + way * (ring * step);
    }
  }
  return std::nullopt;
}

Box box_of(const Simulation& simulation) {
  const std::optional<Box> box = simulation.surroundings().box;
  if (!box || !box->bounds) refuse({"no_box", "the scene has no box."});
  return *box;
}

double wall_against_disks(const Simulation& simulation, int wall, double wanted) {
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    wanted = no_further(wall, wanted, disk.position[wall / 2] + outwards(wall) * disk.radius);
  }
  return wanted;
}

double piston_limit(const Simulation& simulation, int wall, double wanted) {
  Bounds bounds = *box_of(simulation).bounds;
  const Vec2 size = bounds.max - bounds.min;
  const int axis = wall / 2;
  double area = 0;
  double widest = 0;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const double radius = simulation.disk(index).radius;
    area += pi * radius * radius;
    widest = std::max(widest, 2 * radius);
  }
  const double narrowest =
      std::max({area / densest_under_piston / size[1 - axis], 2 * widest, size[axis] / 10});
  const double opposite = coordinate_of(bounds, wall ^ 1);
  return no_further(wall, wanted, opposite + outwards(wall) * std::min(narrowest, size[axis]));
}

}  // namespace carom::editing
