#include "geometry/curves.hpp"

#include "base/tolerances.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

// Whether an edge crosses the ray that goes from a point along +x. If the point is inside a polygon, an odd
// number of its edges do.
bool crosses_ray(const Segment& edge, Vec2 point) {
  const auto [from, to] = edge;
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
  tree_ =
      BoundsTree::of(polygon.corners.size(), [&](std::uint32_t edge) { return bounds_of(edge_at(edge)); });
}

double PolygonTree::distance_to(Vec2 point) const {
  double least = length(corners_[0] - point);
  const auto may_be_nearer = [&](const Bounds& bounds) {
    const double rounding = tolerance::nearest_edge_margin * (least + largest_coordinate(bounds));
    return intersect(bounds, square_around(point, least + rounding));
  };
  tree_.search_from(point, may_be_nearer, [&](std::uint32_t edge) {
    least = std::min(least, length(nearest_point(edge_at(edge), point) - point));
  });
  return least;
}

PassRule::Side PolygonTree::side_of(Vec2 point) const {
  bool is_inside = false;
  tree_.search([&](const Bounds& bounds) { return bounds.min.y <= point.y && point.y <= bounds.max.y; },
               [&](std::uint32_t edge) {
                 if (crosses_ray(edge_at(edge), point)) is_inside = !is_inside;
               });
  return is_inside ? PassRule::Side::inside : PassRule::Side::outside;
}

Vec2 nearest_point(const Segment& segment, Vec2 point) {
  const auto [from, to] = segment;
  if (from == to) return to;
  const Vec2 span = to - from;
  return from + span * std::clamp(dot(point - from, span) / dot(span, span), 0.0, 1.0);
}

Vec2 nearest_point(const Polygon& polygon, Vec2 point) {
  Vec2 from = polygon.corners.back();
  Vec2 nearest = from;
  for (const Vec2 to : polygon.corners) {
    const Vec2 own = nearest_point(Segment{from, to}, point);
    if (length(own - point) < length(nearest - point)) nearest = own;
    from = to;
  }
  return nearest;
}

Vec2 nearest_point(const Ellipse& ellipse, Vec2 point) {
  const double size = length(in_radii(point - ellipse.center, ellipse.radii));
  return ellipse.center + (size > 0 ? (point - ellipse.center) / size : Vec2{ellipse.radii.x, 0});
}

}  // namespace carom
