#include "geometry/shapes.hpp"

#include "base/fields.hpp"
#include "geometry/curves.hpp"

namespace carom {

Obstacle shifted(Obstacle obstacle, Vec2 shift) {
  std::visit(Overloaded{[&](Segment& segment) { segment = shifted_line(segment, shift); },
                        [&](auto& round) { round.center = round.center + shift; }},
             obstacle);
  return obstacle;
}

Vec2 periods(const Scene& surroundings) {
  const auto& box = surroundings.box;
  if (!box || !box->bounds) return {};
  const Vec2 size = box->bounds->max - box->bounds->min;
  return {box->periodic[0] ? size.x : 0, box->periodic[1] ? size.y : 0};
}

Bounds bounds_of(const Obstacle& obstacle) {
  return std::visit(Overloaded{[](const Segment& line) { return bounds_of_line(line); },
                               [](const auto& round) { return square_around(round.center, round.radius); }},
                    obstacle);
}

double clearance(Vec2 point, const Obstacle& obstacle) {
  return std::visit(
      Overloaded{[&](const Segment& segment) { return distance_to(segment, point); },
                 [&](const Circle& circle) { return length(point - circle.center) - circle.radius; },
                 [&](const Ring& ring) { return ring.radius - length(point - ring.center); }},
      obstacle);
}

bool blocks(const Obstacle& obstacle, Vec2 position, double radius) {
  const double room = clearance(position, obstacle);
  if (room > radius) return false;
  if (room == 0 && std::holds_alternative<Segment>(obstacle)) return true;
  const double reach =
      std::visit(Overloaded{[&](const Segment& /*segment*/) { return radius; },
                            [&](const Circle& circle) { return radius + circle.radius; },
                            [&](const Ring& ring) { return std::max(radius, ring.radius - radius); }},
                 obstacle);
  return radius - room > touching_tolerance(reach, largest_coordinate(bounds_of(obstacle)));
}

// An obstacle reaches at most one period out of the box, and a disk at most half of one.
std::vector<Obstacle> images_of(const Obstacle& obstacle, const Scene& surroundings) {
  if (const auto* polygon = curve_in<Segment::Polygon>(obstacle)) {
    std::vector<Obstacle> edges;
    for (Segment& edge : edges_of(*polygon)) {
      edge.traits = traits_of(obstacle);
      for (Obstacle& image : images_of(edge, surroundings)) edges.push_back(std::move(image));
    }
    return edges;
  }
  const Vec2 period = periods(surroundings);
  const auto& box = surroundings.box;
  if (!box || !box->bounds || period == Vec2{} || std::holds_alternative<Ring>(obstacle)) return {obstacle};
  const Bounds reach{box->bounds->min - period / 2, box->bounds->max + period / 2};
  std::vector<Obstacle> images;
  for_each_image(period, 2, [&](Vec2 shift) {
    const Obstacle image = shifted(obstacle, shift);
    if (intersect(bounds_of(image), reach)) images.push_back(image);
  });
  return images;
}

}  // namespace carom
