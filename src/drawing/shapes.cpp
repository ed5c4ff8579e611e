// The one place that says how an obstacle or a wall looks.
#include "drawing/colors.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

using enum Shape::Form;

std::array<Rgb, 2> both(Rgb Inks::*ink) { return {inks_of(false).*ink, inks_of(true).*ink}; }

Shape shape_of(const Segment& it) { return {line, it.from, it.to, 0, both(&Inks::wall)}; }
Shape shape_of(const Circle& it) { return {disk, it.center, it.center, it.radius, both(&Inks::wall)}; }
Shape shape_of(const Ring& it) { return {ring, it.center, it.center, it.radius, both(&Inks::wall)}; }

Shape shape_of(const Box& box, const Bounds& bounds, int wall) {
  const int axis = wall / 2;
  Vec2 from{bounds.min.x, bounds.max.y};
  Vec2 to{bounds.max.x, bounds.min.y};
  from[axis] = to[axis] = (wall % 2 == 0 ? bounds.min : bounds.max)[axis];
  if (box.periodic[axis]) return {dashes, from, to, 0, both(&Inks::faint)};
  return {line, from, to, 0, both(box.wall_temperature[wall] ? &Inks::warm : &Inks::wall)};
}

}  // namespace

std::vector<Shape> shapes_of(const Scene& surroundings) {
  const Box box = surroundings.box.value_or(Box());
  const bool wraps = periods(surroundings) != Vec2{};
  std::vector<Shape> shapes;
  for (std::size_t index = 0; index < surroundings.obstacles.size(); ++index) {
    for (const Obstacle& image : images_of(surroundings.obstacles[index], surroundings)) {
      if (wraps && box.bounds && !intersect(bounds_of(image), *box.bounds)) continue;
      shapes.push_back(std::visit([](const auto& each) { return shape_of(each); }, image));
      shapes.back().obstacle = int(index);
    }
  }
  for (int wall = 0; box.bounds && wall < wall_count; ++wall) {
    shapes.emplace_back(shape_of(box, *box.bounds, wall)).wall = wall;
  }
  return shapes;
}

}  // namespace carom
