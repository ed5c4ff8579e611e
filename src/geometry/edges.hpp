// Segments, circles and arcs, cut wherever they meet into edges that each run from left to right.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/centered_arc.hpp"

namespace carom {

// A piece of an outline. Without a radius it is the segment from `from` to `to`. With one it is the circle
// around `from`, or only the part of that circle which `arc` gives.
struct Curve {
  Vec2 from;
  Vec2 to;
  double radius = 0;
  std::optional<CenteredArc> arc = {};

  [[nodiscard]] bool is_circle() const { return radius > 0 && !arc; }
};

// An ellipse comes as a fine polygon of the same area, with the inside on its left.
std::vector<Curve> curves_of(const ObstacleShape& shape);
// Moves a point that is next to an ellipse so far to its own side that it is on that side of the polygon too.
Vec2 off_the_ellipses(Vec2 point, const std::vector<Ellipse>& ellipses);
// Walls and edges have the box on their left.
Curve side_of_box(const Bounds& box, int wall);
Bounds bounds_of(const Curve& curve);
Vec2 nearest_point(const Curve& curve, Vec2 point);

// A stretch of a segment, or of the upper or the lower half of a circle.
struct Edge {
  Curve curve;
  std::uint32_t source = 0;  // the curve's index
  double half = 0;           // 1 for the upper, −1 for the lower
  double begin = 0;          // in x
  double end = 0;
  std::vector<std::uint32_t> twins = {};  // the other curves that run along it

  [[nodiscard]] double y_at(double x) const;
  [[nodiscard]] double length() const;
  // ∫ (y − level) dx
  [[nodiscard]] double area_above(double level) const;
  // Whether the upper side is the segment's left, or the circle's inside.
  [[nodiscard]] bool has_left_above() const { return half == 0 ? curve.from.x < curve.to.x : half < 0; }
};

// How near curves must come to meet, which is well above their rounding. `extent` is that of anything else.
double tolerance_for(const std::vector<Curve>& curves, double extent = 0);

// In order of `begin`. Curves that come within `tolerance` meet, and of two that coincide the earlier is
// kept. No segment may be upright. Absent if more than `most_cuts` pairs of curves meet.
std::optional<std::vector<Edge>> cut_into_edges(const std::vector<Curve>& curves, double tolerance,
                                                std::size_t most_cuts);

}  // namespace carom
