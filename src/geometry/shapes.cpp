#include "geometry/shapes.hpp"

#include <span>

#include "base/fields.hpp"
#include "geometry/curves.hpp"

namespace carom {
namespace {

template <class Shape>
concept CircleOrRing = std::same_as<Shape, Circle> || std::same_as<Shape, Ring>;

double distance_to(const Segment& segment, Vec2 point) {
  const Vec2 span = segment.to - segment.from;
  const Vec2 offset = point - segment.from;
  if (dot(offset, span) <= 0) return length(offset);
  if (dot(offset, span) >= dot(span, span)) return length(point - segment.to);
  return std::abs(cross(span, offset)) / length(span);
}

// The distance from the unit circle once the ellipse is scaled to that, times the shorter radius.
double least_distance_to(const Ellipse& ellipse, Vec2 point) {
  return std::abs(length(in_radii(point - ellipse.center, ellipse.radii)) - 1) *
         std::min(ellipse.radii.x, ellipse.radii.y);
}

Bounds bounds_of_points(std::span<const Vec2> points) {
  Bounds bounds = empty_bounds;
  for (const Vec2 point : points) bounds = merged(bounds, {point, point});
  return bounds;
}

}  // namespace

Vec2 periods(const Scene& surroundings) {
  const auto& box = surroundings.box;
  if (!box || !box->bounds) return {};
  const Vec2 size = box->bounds->max - box->bounds->min;
  return {box->periodic[0] ? size.x : 0, box->periodic[1] ? size.y : 0};
}

Bounds bounds_of(const ObstacleShape& shape) {
  // clang-format off
  return std::visit(Overloaded{
      [](const Segment& segment) { return bounds_of_points(std::array{segment.from, segment.to}); },
      [](const Arc& arc) { return CenteredArc::of(arc).bounds(); },
      [](const Polygon& polygon) { return bounds_of_points(polygon.corners); },
      [](const Ellipse& ellipse) { return Bounds{ellipse.center - ellipse.radii, ellipse.center + ellipse.radii}; },
      [](const CircleOrRing auto& round) { return square_around(round.center, round.radius); }}, shape);
  // clang-format on
}

double clearance(Vec2 point, const ObstacleShape& shape) {
  return std::visit(
      Overloaded{[&](const Segment& segment) { return distance_to(segment, point); },
                 [&](const Arc& arc) { return length(nearest_point(arc, point) - point); },
                 [&](const Polygon& polygon) { return length(nearest_point(polygon, point) - point); },
                 [&](const Ellipse& ellipse) { return least_distance_to(ellipse, point); },
                 [&](const Circle& circle) { return length(point - circle.center) - circle.radius; },
                 [&](const Ring& ring) { return ring.radius - length(point - ring.center); }},
      shape);
}

PassRule::Side side_of(const ObstacleShape& shape, Vec2 point) {
  using enum PassRule::Side;
  const auto of_segment = [&](const Segment& segment) {
    return cross(segment.to - segment.from, point - segment.from) >= 0 ? left : right;
  };
  const auto of_arc = [&](const Arc& points) {
    const auto arc = CenteredArc::of(points);
    return (length(point - arc.center) < arc.radius) != arc.is_clockwise ? left : right;
  };
  const auto of_polygon = [&](const Polygon& polygon) { return PolygonTree(polygon).side_of(point); };
  const auto of_ellipse = [&](const Ellipse& ellipse) {
    return length(in_radii(point - ellipse.center, ellipse.radii)) < 1 ? inside : outside;
  };
  const auto of_round = [&](const CircleOrRing auto& round) {
    return length(point - round.center) < round.radius ? inside : outside;
  };
  return std::visit(Overloaded{of_segment, of_arc, of_polygon, of_ellipse, of_round}, shape);
}

bool blocks(const ObstacleShape& shape, Vec2 position, double radius) {
  const double room = clearance(position, shape);
  if (room > radius) return false;
  if (room == 0 && is_thin(shape)) return true;
  double reach = radius;  // the distance at contact, to which the tolerance is relative
  if (const auto* circle = std::get_if<Circle>(&shape)) reach = radius + circle->radius;
  if (const auto* ring = std::get_if<Ring>(&shape)) reach = std::max(radius, ring->radius - radius);
  return radius - room > touching_tolerance(reach, largest_coordinate(bounds_of(shape)));
}

ObstacleShape shifted(ObstacleShape shape, Vec2 shift) {
  const auto move = [&](auto&... points) { ((points = points + shift), ...); };
  std::visit(Overloaded{[&](Segment& segment) { move(segment.from, segment.to); },
                        [&](Arc& arc) { move(arc.from, arc.through, arc.to); },
                        [&](Polygon& polygon) {
                          std::for_each(polygon.corners.begin(), polygon.corners.end(), move);
                        },
                        [&](auto& centered) { move(centered.center); }},
             shape);
  return shape;
}

// An obstacle reaches at most one period out of the box, and a disk at most half of one.
std::vector<ObstacleShape> images_of(const ObstacleShape& shape, const Scene& surroundings) {
  std::vector<ObstacleShape> images;
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    for (const Segment& edge : edges_of(*polygon)) {
      for (const ObstacleShape& image : images_of(edge, surroundings)) images.push_back(image);
    }
    return images;
  }
  const Vec2 period = periods(surroundings);
  if (period == Vec2{} || std::holds_alternative<Ring>(shape)) return {shape};
  const Bounds& box = *surroundings.box->bounds;
  const Bounds reach{box.min - period / 2, box.max + period / 2};
  for_each_image(period, 2, [&](Vec2 shift) {
    const ObstacleShape image = shifted(shape, shift);
    if (intersect(bounds_of(image), reach)) images.push_back(image);
  });
  return images;
}

}  // namespace carom
