#include "geometry/curves.hpp"

#include "base/fields.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

using Straight = Segment::Straight;
using Arc = Segment::Arc;
using Polygon = Segment::Polygon;
using Ellipse = Segment::Ellipse;

Vec2 nearest_between(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 span = to - from;
  return from + span * std::clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0);
}

double distance_between(Vec2 from, Vec2 to, Vec2 point) {
  const Vec2 span = to - from;
  const Vec2 offset = point - from;
  if (dot(offset, span) <= 0) return length(offset);
  if (dot(offset, span) >= dot(span, span)) return length(point - to);
  return std::abs(cross(span, offset)) / length(span);
}

// Whether an edge crosses the ray from a point along +x. That from an inner point is crossed an odd number of
// times.
bool crosses_ray(Vec2 from, Vec2 to, Vec2 point) {
  return (from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y);
}

}  // namespace

// A corner that is given twice in a row, as the first often is at the end, counts once.
std::vector<Segment> edges_of(const Polygon& polygon) {
  std::vector<Segment> edges;
  const std::vector<Vec2>& corners = polygon.corners;
  double area = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 next = corners[(index + 1) % corners.size()];
    if (length(next - corners[index]) >= smallest_quantity) edges.push_back({corners[index], next});
    area += cross(corners[index] - corners[0], next - corners[0]);
  }
  for (Segment& edge : edges) {
    if (area < 0) std::swap(edge.from, edge.to);
  }
  return edges;
}

PolygonTree::PolygonTree(const Polygon& polygon) : corners_(polygon.corners) {
  corners_.insert(corners_.begin(), polygon.corners.back());
  std::vector<BoundsTree::Item> items;
  for (std::uint32_t edge = 0; edge + 1 < corners_.size(); ++edge)
    items.push_back({bounds_of_line({corners_[edge], corners_[edge + 1]}), edge});
  tree_ = BoundsTree(std::move(items));
}

double PolygonTree::distance_to(Vec2 point) const {
  double least = length(corners_[0] - point);
  const auto may_be_nearer = [&](const Bounds& bounds) {
    const double rounding = 0x1p-40 * (least + largest_coordinate(bounds));
    return intersect(bounds, square_around(point, least + rounding));
  };
  tree_.search_from(point, may_be_nearer, [&](std::uint32_t edge) {
    const Vec2 from = corners_[edge];
    const Vec2 to = corners_[edge + 1];
    least = std::min(least, length((from == to ? to : nearest_between(from, to, point)) - point));
  });
  return least;
}

PassRule::Side PolygonTree::side_of(Vec2 point) const {
  bool is_inside = false;
  tree_.search([&](const Bounds& bounds) { return bounds.min.y <= point.y && point.y <= bounds.max.y; },
               [&](std::uint32_t edge) {
                 if (crosses_ray(corners_[edge], corners_[edge + 1], point)) is_inside = !is_inside;
               });
  return is_inside ? PassRule::Side::inside : PassRule::Side::outside;
}

Vec2 nearest_point(const Segment& segment, Vec2 point) {
  const auto of_polygon = [&](const Polygon& polygon) {
    Vec2 from = polygon.corners.back();
    Vec2 nearest = from;
    for (const Vec2 to : polygon.corners) {
      const Vec2 own = from == to ? to : nearest_between(from, to, point);
      if (length(own - point) < length(nearest - point)) nearest = own;
      from = to;
    }
    return nearest;
  };
  const auto of_ellipse = [&](const Ellipse& ellipse) {
    const double size = length(in_radii(point - ellipse.center, ellipse.radii));
    return ellipse.center + (size > 0 ? (point - ellipse.center) / size : Vec2{ellipse.radii.x, 0});
  };
  return std::visit(
      Overloaded{[&](Straight) { return nearest_between(segment.from, segment.to, point); },
                 [&](Arc) { return bend_of(segment).nearest_to(point); }, of_polygon, of_ellipse},
      segment.curve);
}

double distance_to(const Segment& segment, Vec2 point) {
  if (std::holds_alternative<Straight>(segment.curve))
    return distance_between(segment.from, segment.to, point);
  const auto* ellipse = std::get_if<Ellipse>(&segment.curve);
  if (ellipse == nullptr) return length(nearest_point(segment, point) - point);
  return std::abs(length(in_radii(point - ellipse->center, ellipse->radii)) - 1) *
         std::min(ellipse->radii.x, ellipse->radii.y);
}

PassRule::Side side_of(const Segment& segment, Vec2 point) {
  using enum PassRule::Side;
  const auto of_arc = [&](Arc) {
    const Bend bend = bend_of(segment);
    return (length(point - bend.center) < bend.radius) != bend.is_clockwise ? left : right;
  };
  return std::visit(
      Overloaded{[&](Straight) {
                   return cross(segment.to - segment.from, point - segment.from) >= 0 ? left : right;
                 },
                 of_arc, [&](const Polygon& polygon) { return PolygonTree(polygon).side_of(point); },
                 [&](const Ellipse& ellipse) {
                   return length(in_radii(point - ellipse.center, ellipse.radii)) < 1 ? inside : outside;
                 }},
      segment.curve);
}

Bounds bounds_of_line(const Segment& segment) {
  const auto of_polygon = [](const Polygon& polygon) {
    Bounds bounds = empty_bounds;
    for (const Vec2 corner : polygon.corners) bounds = merged(bounds, {corner, corner});
    return bounds;
  };
  return std::visit(
      Overloaded{[&](Straight) {
                   return merged({segment.from, segment.from}, {segment.to, segment.to});
                 },
                 [&](Arc) { return bend_of(segment).bounds(); }, of_polygon,
                 [](const Ellipse& ellipse) {
                   return Bounds{ellipse.center - ellipse.radii, ellipse.center + ellipse.radii};
                 }},
      segment.curve);
}

Segment shifted_line(Segment segment, Vec2 shift) {
  const auto move = [&](Vec2& point) { point = point + shift; };
  move(segment.from);
  move(segment.to);
  std::visit(Overloaded{[](Straight) {}, [&](Arc& arc) { move(arc.through); },
                        [&](Polygon& polygon) {
                          std::for_each(polygon.corners.begin(), polygon.corners.end(), move);
                        },
                        [&](Ellipse& ellipse) { move(ellipse.center); }},
             segment.curve);
  return segment;
}

}  // namespace carom
