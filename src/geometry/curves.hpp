// Arcs, polygons and ellipses (docs/walls.md).
#pragma once

#include "base/bend.hpp"
#include "geometry/bounds_tree.hpp"

namespace carom {

// Null if the obstacle has another shape.
template <class Form>
const Form* curve_in(const Obstacle& obstacle) {
  const auto* segment = std::get_if<Segment>(&obstacle);
  return segment == nullptr ? nullptr : std::get_if<Form>(&segment->curve);
}

// Whether its sides are an inside and an outside, and not a left and a right.
inline bool is_closed(const Obstacle& obstacle) {
  return curve_in<Segment::Straight>(obstacle) == nullptr && curve_in<Segment::Arc>(obstacle) == nullptr;
}

inline Bend bend_of(const Segment& arc) {
  return Bend::of(arc.from, std::get<Segment::Arc>(arc.curve).through, arc.to);
}

// Each has the inside on its left.
std::vector<Segment> edges_of(const Segment::Polygon& polygon);

// The place in which the ellipse is the unit circle.
inline Vec2 in_radii(Vec2 offset, Vec2 radii) { return {offset.x / radii.x, offset.y / radii.y}; }

// Of an ellipse, the point on the same ray from its centre.
Vec2 nearest_point(const Segment& segment, Vec2 point);
// Of an ellipse, a lower bound: the distance from the unit circle, times the shorter radius.
double distance_to(const Segment& segment, Vec2 point);
// Of a point next to it.
PassRule::Side side_of(const Segment& segment, Vec2 point);
Bounds bounds_of_line(const Segment& segment);
Segment shifted_line(Segment segment, Vec2 shift);

// Gives the same distances and sides for a polygon that is asked often, without looking at every edge.
class PolygonTree {
 public:
  explicit PolygonTree(const Segment::Polygon& polygon);

  [[nodiscard]] double distance_to(Vec2 point) const;
  [[nodiscard]] PassRule::Side side_of(Vec2 point) const;

 private:
  std::vector<Vec2> corners_;  // with the last one in front too
  BoundsTree tree_;
};

}  // namespace carom
