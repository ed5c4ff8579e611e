// Obstacles as a hand draws them.
#include <fmt/format.h>

#include <algorithm>

#include "editing/edits/edits.hpp"
#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"

namespace carom::editing {
namespace {

// A segment's or an arc's two, or none.
std::vector<Vec2*> ends_of(ObstacleShape& shape) {
  return std::visit(
      [](auto& any) {
        if constexpr (requires { any.from; }) return std::vector{&any.from, &any.to};
        return std::vector<Vec2*>();
      },
      shape);
}

Vec2 nearest_on(const ObstacleShape& shape, Vec2 point) {
  const auto of_any = [&](const auto& any) {
    if constexpr (requires { any.radius; }) {
      const Vec2 offset = point - any.center;
      return any.center + (offset == Vec2{} ? Vec2{1, 0} : offset / length(offset)) * any.radius;
    } else {
      return nearest_point(any, point);
    }
  };
  return std::visit(of_any, shape);
}

std::optional<Vec2> nearest_within(const std::vector<Vec2>& places, Vec2 point, double reach) {
  std::optional<Vec2> nearest;
  for (const Vec2 place : places) {
    if (length(place - point) > reach) continue;
    reach = length(place - point);
    nearest = place;
  }
  return nearest;
}

// An end that is drawn past a wall stays there: it leaves no gap.
Vec2 joined(Vec2 end, Scene& surroundings, double reach) {
  std::vector<Vec2> ends;
  std::vector<Vec2> on_lines;
  for (Obstacle& other : surroundings.obstacles) {
    for (const Vec2* each : ends_of(other.shape)) ends.push_back(*each);
    if (const auto* polygon = std::get_if<Polygon>(&other.shape))
      ends.insert(ends.end(), polygon->corners.begin(), polygon->corners.end());
    on_lines.push_back(nearest_on(other.shape, end));
  }
  if (const std::optional<Vec2> other_end = nearest_within(ends, end, reach)) return *other_end;
  if (const std::optional<Vec2> on_line = nearest_within(on_lines, end, reach)) return *on_line;
  if (!surroundings.box || !surroundings.box->bounds) return end;
  for (int axis = 0; axis < 2; ++axis) {
    for (const Vec2 corner : {surroundings.box->bounds->min, surroundings.box->bounds->max}) {
      if (std::abs(end[axis] - corner[axis]) <= reach) end[axis] = corner[axis];
    }
  }
  return end;
}

bool holds_every_disk(const Ring& ring, const Simulation& simulation) {
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    if (clearance(simulation.disk(index).position, ring) < 0) return false;
  }
  return simulation.size() > 0 && simulation.scene().sources.empty();
}

// The first kind, which is the one that the disks had before there were others, unless another clearly
// outnumbers it.
std::optional<std::string> solvent_of(const Simulation& simulation) {
  const std::vector<Appearance> kinds = kinds_to_offer(simulation);
  if (kinds.empty()) return std::nullopt;
  std::map<std::string_view, double> counts;
  for (std::size_t index = 0; index < simulation.size(); ++index) ++counts[simulation.appearance(index).kind];
  counts[kinds.front().kind] *= 1.5;
  const auto is_rarer = [&](const Appearance& one, const Appearance& other) {
    return counts[one.kind] < counts[other.kind];
  };
  return std::max_element(kinds.begin(), kinds.end(), is_rarer)->kind;
}

// The stem with the first number from `number` on that no obstacle has, or ever will.
std::string unused_name(const Scene& scene, std::string_view stem, std::uint32_t number) {
  std::set<std::string> names;
  for (const Obstacle& obstacle : scene.obstacles) names.insert(obstacle.traits.name);
  for (const Change& change : scene.changes) {
    if (const auto* add = std::get_if<Change::AddObstacle>(&change.action))
      names.insert(add->obstacle.traits.name);
  }
  while (names.contains(fmt::format("{} {}", stem, number))) ++number;
  return fmt::format("{} {}", stem, number);
}

}  // namespace

Obstacle& obstacle_numbered(Scene& scene, std::optional<std::uint32_t> number) {
  if (number && *number < scene.obstacles.size()) return scene.obstacles[*number];
  std::size_t next = scene.obstacles.size();
  for (Change& change : scene.changes) {
    auto* add = std::get_if<Change::AddObstacle>(&change.action);
    if (add != nullptr && next++ == number) return add->obstacle;
  }
  refuse({"obstacle_gone", "that obstacle is already gone."});
}

void draw_obstacle(Editor& editor, Obstacle obstacle, double reach) {
  Scene surroundings = editor.simulation().surroundings();
  const std::vector<Vec2*> ends = ends_of(obstacle.shape);
  // A short one must not shrink to a point.
  if (!ends.empty()) reach = std::min(reach, length(*ends[0] - *ends[1]) / 3);
  for (Vec2* end : ends) *end = joined(*end, surroundings, reach);
  const auto* ring = std::get_if<Ring>(&obstacle.shape);
  if (ring != nullptr && !holds_every_disk(*ring, editor.simulation())) obstacle.traits.passes.emplace();
  editor.change({Change::AddObstacle{std::move(obstacle)}});
}

void draw_membrane(Editor& editor, Segment segment, double reach) {
  PassRule rule{.kind = solvent_of(editor.simulation())};
  if (!rule.kind) rule.from = PassRule::Side::left;
  if (segment.to.y < segment.from.y) std::swap(segment.from, segment.to);
  draw_obstacle(
      editor,
      {segment, {.name = unused_name(editor.simulation().scene(), "membrane", 0), .passes = {{rule}}}},
      reach);
}

void name_obstacle(Editor& editor, std::uint32_t number) {
  Scene scene = editor.simulation().scene();
  std::string& name = obstacle_numbered(scene, number).traits.name;
  if (!name.empty()) return;
  name = unused_name(scene, "obstacle", number);
  editor.relabel(std::move(scene));
}

}  // namespace carom::editing
