#include "editing/placing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "geometry/shapes.hpp"
#include "scene/walls.hpp"

namespace carom::editing {
namespace {

using std::numbers::pi;

// Beyond this, a gas under a piston locks into a crystal or jams.
constexpr double densest_under_piston = 0.72;

// Limits how far a wall goes inwards.
double no_further(int wall, double wanted, double limit) {
  return wall % 2 == 0 ? std::min(wanted, limit) : std::max(wanted, limit);
}

}  // namespace

Room::Room(const Simulation& simulation, std::optional<std::size_t> without_index, double radius)
    : radius_(radius) {
  const Scene surroundings = simulation.surroundings();
  box_ = surroundings.box;
  period_ = periods(surroundings);
  obstacles_ = solid_shapes_of(surroundings);
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    if (index != without_index) neighbours_.push_back({disk.position, disk.radius + radius});
  }
  for (const Bond& bond : surroundings.bonds) {
    if (bond.disk == without_index)
      ties_.push_back({bond.other ? simulation.disk(*bond.other).position : bond.anchor, bond.length});
    if (bond.other && bond.other == without_index)
      ties_.push_back({simulation.disk(bond.disk).position, bond.length});
  }
}

Vec2 Room::inside_box(Vec2 position) const {
  for (int axis = 0; axis < 2 && box_ && box_->bounds; ++axis) {
    const double margin = box_->periodic[axis] ? 0 : radius_;
    position[axis] = std::max(position[axis], box_->bounds->min[axis] + margin);
    position[axis] = std::min(position[axis], box_->bounds->max[axis] - margin);
  }
  return position;
}

Vec2 Room::offset_from(const Neighbour& neighbour, Vec2 position) const {
  const Vec2 offset = position - neighbour.position;
  return offset - image_shift(offset, period_);
}

// Half the tolerance of loading is allowed, so that a disk set against another one fits.
bool Room::fits(Vec2 position) const {
  const auto overlaps = [&](const Neighbour& neighbour) {
    const Vec2 offset = offset_from(neighbour, position);
    const double reach = neighbour.reach - touching_tolerance(neighbour.reach, 0) / 2;
    return dot(offset, offset) < reach * reach;
  };
  const auto in_the_way = [&](const ObstacleShape& obstacle) {
    return clearance(position, obstacle) <= radius_;
  };
  const auto is_stretched = [&](const Neighbour& tie) {
    return length(offset_from(tie, position)) > tie.reach + touching_tolerance(tie.reach, 0) / 2;
  };
  return inside_box(position) == position && std::none_of(ties_.begin(), ties_.end(), is_stretched) &&
         std::none_of(neighbours_.begin(), neighbours_.end(), overlaps) &&
         std::none_of(obstacles_.begin(), obstacles_.end(), in_the_way);
}

Vec2 Room::approach(Vec2 from, Vec2 target, bool along_x_only) const {
  if (along_x_only) target.y = from.y;
  for (const Neighbour& tie : ties_) {
    const Vec2 offset = offset_from(tie, target);
    if (length(offset) > tie.reach && !along_x_only)
      target = target - offset * (1 - tie.reach / length(offset));
  }
  target = inside_box(target);
  if (fits(target)) return target;

  for (const Neighbour& neighbour : neighbours_) {
    const Vec2 offset = offset_from(neighbour, target);
    if (length(offset) >= neighbour.reach || offset == Vec2{}) continue;
    const Vec2 beside = target - offset + offset / length(offset) * neighbour.reach;
    if (fits(beside) && (!along_x_only || beside.y == target.y)) return beside;
  }
  for (int halving = 0; halving < 40; ++halving) {
    const Vec2 middle = (from + target) / 2;
    (fits(middle) ? from : target) = middle;
  }
  return from;
}

std::optional<Vec2> Room::near(Vec2 center, double step, bool along_x_only) const {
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
  const double outwards = wall % 2 == 0 ? -1 : 1;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    wanted = no_further(wall, wanted, disk.position[wall / 2] + outwards * disk.radius);
  }
  return wanted;
}

double piston_limit(const Simulation& simulation, int wall, double wanted) {
  Bounds bounds = *box_of(simulation).bounds;
  const Vec2 size = bounds.max - bounds.min;
  const int axis = wall / 2;
  const double outwards = wall % 2 == 0 ? -1 : 1;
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
  return no_further(wall, wanted, opposite + outwards * std::min(narrowest, size[axis]));
}

}  // namespace carom::editing
