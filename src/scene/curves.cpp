#include "scene/curves.hpp"

#include "base/any_of.hpp"
#include "carom/interruption.hpp"
#include "scene/geometry.hpp"
#include "scene/keys.hpp"

namespace carom {
namespace {

using Straight = Segment::Straight;
using Arc = Segment::Arc;
using Polygon = Segment::Polygon;
using Ellipse = Segment::Ellipse;

// A flatter arc has its centre so far off that rounding would show.
constexpr double flattest_arc = 10'000;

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

bool cross_each_other(const Segment& one, const Segment& two) {
  const auto straddles = [](const Segment& edge, const Segment& other) {
    const double first = cross(other.to - other.from, edge.from - other.from);
    const double last = cross(other.to - other.from, edge.to - other.from);
    return (first < 0 && last > 0) || (first > 0 && last < 0);
  };
  return straddles(one, two) && straddles(two, one);
}

void check_polygon(const Polygon& polygon, const Field& field) {
  if (polygon.corners.size() > most_corners)
    field.refuse({"too_many_corners", "has more than {} corners.", most_corners});
  for (std::size_t index = 0; index < polygon.corners.size(); ++index)
    check_vector(polygon.corners[index], field[index]);
  const std::vector<Segment> edges = edges_of(polygon);
  if (edges.size() < 3) field.refuse({"too_few_corners", "needs three different corners at least."});
  std::vector<BoundsTree::Item> items;
  for (std::uint32_t index = 0; index < edges.size(); ++index)
    items.push_back({bounds_of_line(edges[index]), index});
  const BoundsTree tree(items);
  for (const BoundsTree::Item& item : items) {
    const Segment& edge = edges[item.index];
    if (item.index % 1024 == 1023) Interruption::allow();
    tree.search([&](const Bounds& bounds) { return intersect(bounds, item.bounds); },
                [&](std::uint32_t other) {
                  if (other < item.index || !cross_each_other(edge, edges[other])) return;
                  field.refuse({"polygon_crosses",
                                "crosses itself, on the edge between [{:g}, {:g}] and [{:g}, {:g}]. List its "
                                "corners in order, or use segments.",
                                edge.from.x, edge.from.y, edge.to.x, edge.to.y});
                });
  }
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

void check_line(const Segment& segment, const Field& field) {
  const auto check_straight = [&](Straight) {
    check_vector(segment.from, field[std::size_t{0}]);
    check_vector(segment.to, field[1]);
    if (length(segment.to - segment.from) >= smallest_quantity) return;
    field.refuse({"segment_without_length", "has no length. Move one end, or use a \"circle\"."});
  };
  const auto check_arc = [&](Arc arc) {
    const std::array points{segment.from, arc.through, segment.to};
    for (std::size_t index = 0; index < points.size(); ++index) check_vector(points[index], field[index]);
    const double radius = bend_of(segment).radius;
    if (radius >= smallest_quantity &&
        radius <= flattest_arc * (length(arc.through - segment.from) + length(segment.to - arc.through)))
      return;
    field.refuse({"arc_is_straight",
                  "needs three different points that are not on one line, or nearly so. For a line use a "
                  "\"segment\"."});
  };
  std::visit(
      Overloaded{check_straight, check_arc, [&](const Polygon& polygon) { check_polygon(polygon, field); },
                 [&](const Ellipse& ellipse) { check_fields(ellipse, field); }},
      segment.curve);
}

void refuse_disks_at_ellipse(const Field& field) {
  field.refuse(
      {"ellipse_needs_points",
       "is for points only: the centre of a disk that touches an ellipse is not on an ellipse, and its "
       "contact has no closed form. Give every disk the radius 0, or build the shape from arcs."});
}

void check_only_points_meet_ellipses(const Scene& scene) {
  const bool has_disks =
      any_of(scene.sources, [](const Source& source) { return source.disk.radius > 0; }) ||
      any_of(scene.gases, [](const Gas& gas) { return gas.max_radius.value_or(gas.radius) > 0; }) ||
      any_of(scene.disks, [](const Disk& disk) { return disk.radius > 0; });
  for (std::size_t index = 0; index < scene.obstacles.size() && has_disks; ++index) {
    if (curve_in<Ellipse>(scene.obstacles[index]) != nullptr)
      refuse_disks_at_ellipse(whole_scene["obstacles"][index]["ellipse"]);
  }
}

}  // namespace carom
