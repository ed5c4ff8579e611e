#include "scene/geometry.hpp"

namespace carom {
namespace {

double distance(Vec2 point, const Segment& segment) {
  const Vec2 span = segment.to - segment.from;
  const Vec2 offset = point - segment.from;
  if (dot(offset, span) <= 0) return length(offset);
  if (dot(offset, span) >= dot(span, span)) return length(point - segment.to);
  return std::abs(cross(span, offset)) / length(span);
}

Obstacle shifted(const Obstacle& obstacle, Vec2 shift) {
  if (const auto* segment = std::get_if<Segment>(&obstacle)) {
    return Segment{segment->from + shift, segment->to + shift};
  }
  const auto& circle = std::get<Circle>(obstacle);
  return Circle{circle.center + shift, circle.radius};
}

}  // namespace

Vec2 periods(const Scene& surroundings) {
  const auto& box = surroundings.box;
  if (!box || !box->bounds) return {};
  const Vec2 size = box->bounds->max - box->bounds->min;
  return {box->periodic[0] ? size.x : 0, box->periodic[1] ? size.y : 0};
}

Bounds bounds_of(const Obstacle& obstacle) {
  if (const auto* segment = std::get_if<Segment>(&obstacle)) {
    return merged({segment->from, segment->from}, {segment->to, segment->to});
  }
  if (const auto* circle = std::get_if<Circle>(&obstacle))
    return square_around(circle->center, circle->radius);
  const auto& ring = std::get<Ring>(obstacle);
  return square_around(ring.center, ring.radius);
}

std::string_view shape_name(const Obstacle& obstacle) {
  if (std::holds_alternative<Segment>(obstacle)) return "segment";
  return std::holds_alternative<Circle>(obstacle) ? "circle" : "ring";
}

double clearance(Vec2 point, const Obstacle& obstacle) {
  if (const auto* segment = std::get_if<Segment>(&obstacle)) return distance(point, *segment);
  if (const auto* circle = std::get_if<Circle>(&obstacle))
    return length(point - circle->center) - circle->radius;
  const auto& ring = std::get<Ring>(obstacle);
  return ring.radius - length(point - ring.center);
}

bool blocks(const Obstacle& obstacle, Vec2 position, double radius) {
  const double room = clearance(position, obstacle);
  if (room > radius) return false;
  double reach = radius;
  if (const auto* circle = std::get_if<Circle>(&obstacle)) reach += circle->radius;
  if (const auto* ring = std::get_if<Ring>(&obstacle)) reach = std::max(radius, ring->radius - radius);
  if (room == 0 && std::holds_alternative<Segment>(obstacle)) return true;
  return radius - room > touching_tolerance(reach, largest_coordinate(bounds_of(obstacle)));
}

// An obstacle reaches at most one period out of the box, and a disk at most half of one.
std::vector<Obstacle> images_of(const Obstacle& obstacle, const Scene& surroundings) {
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
