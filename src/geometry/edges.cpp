#include "geometry/edges.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/fields.hpp"
#include "base/sine.hpp"
#include "base/tolerances.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

constexpr int ellipse_sides = 4096;

double half_chord(double radius, double distance) {
  return std::sqrt(std::max((radius - distance) * (radius + distance), 0.0));
}

// To the upper half of a circle. At its two ends the root would magnify the rounding of x.
Vec2 from_centre(const Curve& circle, double x) {
  const bool is_an_end = x == circle.from.x - circle.radius || x == circle.from.x + circle.radius;
  return {x - circle.from.x, is_an_end ? 0 : half_chord(circle.radius, x - circle.from.x)};
}

// Where a circle meets a line: either side of `foot`, the line's nearest point to the centre.
void add_chord_ends(Vec2 foot, Vec2 along, double radius, double distance, double tolerance,
                    std::vector<Vec2>& points) {
  if (radius - distance <= tolerance::tangent_depth * tolerance) return points.push_back(foot);
  for (const double way : {-1, 1}) points.push_back(foot + along * (way * half_chord(radius, distance)));
}

std::vector<Vec2> ends_of_arc(const Curve& curve) {
  return curve.arc ? std::vector{curve.from + curve.arc->first, curve.from + curve.arc->last}
                   : std::vector<Vec2>();
}

// Every point at which the two may meet, with some that lie on only one of them.
std::vector<Vec2> candidates(const Curve& one, const Curve& two, double tolerance) {
  if (one.radius > 0 && two.radius == 0) return candidates(two, one, tolerance);
  std::vector<Vec2> points;
  const Vec2 span = one.to - one.from;
  const Vec2 offset = two.from - one.from;
  if (two.radius == 0) {
    points = {one.from, one.to, two.from, two.to};
    const Vec2 other = two.to - two.from;
    if (cross(span, other) != 0)
      points.push_back(one.from + span * (cross(offset, other) / cross(span, other)));
  } else if (one.radius == 0) {
    points = {one.from, one.to};
    const Vec2 along = span / length(span);
    add_chord_ends(one.from + along * dot(offset, along), along, two.radius, std::abs(cross(along, offset)),
                   tolerance, points);
  } else if (const double apart = length(offset); apart > tolerance) {
    // Subtracting the circles' equations leaves the line of their common chord.
    const double reach = (apart + (one.radius - two.radius) * (one.radius + two.radius) / apart) / 2;
    const Vec2 towards = offset / apart;
    add_chord_ends(one.from + towards * std::clamp(reach, -one.radius, one.radius), {-towards.y, towards.x},
                   one.radius, std::abs(reach), tolerance, points);
  }
  for (const Curve& curve : {one, two}) {
    for (const Vec2 end : ends_of_arc(curve)) points.push_back(end);
  }
  return points;
}

void add_edges(Edge whole, const std::vector<Vec2>& cuts, double tolerance, std::vector<Edge>& edges) {
  std::vector<double> stops;
  for (const Vec2 cut : cuts) {
    if (whole.half * (cut.y - whole.curve.from.y) >= 0 && cut.x < whole.end - 2 * tolerance)
      stops.push_back(cut.x);
  }
  std::sort(stops.begin(), stops.end());
  stops.push_back(whole.end);
  for (const double stop : stops) {
    if (stop <= whole.begin + 2 * tolerance) continue;
    whole.end = stop;
    const Vec2 middle{(whole.begin + stop) / 2, whole.y_at((whole.begin + stop) / 2)};
    if (!whole.curve.arc || whole.curve.arc->spans(middle - whole.curve.from)) edges.push_back(whole);
    whole.begin = stop;
  }
}

// Two segments meet once at most, and two circles or one of each twice, so three common points are enough.
bool coincide(const Edge& one, const Edge& two, double tolerance) {
  const auto is_common = [&](double share) {
    const double x = one.begin + share * (one.end - one.begin);
    const Vec2 point{x, one.y_at(x)};
    return length(nearest_point(two.curve, point) - point) <= 4 * tolerance;
  };
  return one.half == two.half && std::abs(one.end - two.end) <= 4 * tolerance && is_common(0.25) &&
         is_common(0.5) && is_common(0.75);
}

std::vector<Edge> without_repeats(std::vector<Edge> edges, double tolerance) {
  std::sort(edges.begin(), edges.end(), [](const Edge& a, const Edge& b) {
    return std::tie(a.begin, a.source, a.half) < std::tie(b.begin, b.source, b.half);
  });
  std::vector<Edge> kept;
  for (const Edge& edge : edges) {
    const auto near_end = std::find_if(kept.rbegin(), kept.rend(), [&](const Edge& other) {
      return other.begin < edge.begin - 4 * tolerance;
    });
    const auto same = std::find_if(kept.rbegin(), near_end,
                                   [&](const Edge& other) { return coincide(edge, other, tolerance); });
    if (same == near_end) {
      kept.push_back(edge);
      continue;
    }
    same->twins.push_back(std::max(edge.source, same->source));
    if (edge.source < same->source)
      *same = {edge.curve, edge.source, edge.half, same->begin, same->end, same->twins};
  }
  return kept;
}

// A regular polygon of n sides in the unit circle has the area n sin(2π / n) / 2.
std::vector<Curve> polygon_for(const Ellipse& ellipse) {
  const Vec2 radii =
      ellipse.radii * std::sqrt(full_turn / (ellipse_sides * direction_at(1.0 / ellipse_sides).y));
  const auto corner = [&](int index) {
    const Vec2 way = direction_at(double(index) / ellipse_sides);
    return ellipse.center + Vec2{way.x * radii.x, way.y * radii.y};
  };
  std::vector<Curve> sides(ellipse_sides);
  for (int index = 0; index < ellipse_sides; ++index) sides[index] = {corner(index), corner(index + 1)};
  return sides;
}

}  // namespace

std::vector<Curve> curves_of(const ObstacleShape& shape) {
  using Curves = std::vector<Curve>;
  const auto of_segment = [](const Segment& segment) { return Curves{{segment.from, segment.to}}; };
  const auto of_arc = [](const Arc& points) {
    const auto arc = CenteredArc::of(points);
    return Curves{{arc.center, arc.center, arc.radius, arc}};
  };
  const auto of_polygon = [](const Polygon& polygon) {
    Curves sides;
    for (const auto [from, to] : edges_of(polygon)) sides.push_back({from, to});
    return sides;
  };
  const auto of_ellipse = [](const Ellipse& ellipse) { return polygon_for(ellipse); };
  const auto of_round = [](const auto& round) { return Curves{{round.center, round.center, round.radius}}; };
  return std::visit(Overloaded{of_segment, of_arc, of_polygon, of_ellipse, of_round}, shape);
}

Vec2 off_the_ellipses(Vec2 point, const std::vector<Ellipse>& ellipses) {
  constexpr double margin = 8.0 / (ellipse_sides * ellipse_sides);  // the polygon strays by a third of this
  for (const auto& [center, radii] : ellipses) {
    const double size = length(in_radii(point - center, radii));
    if (std::abs(size - 1) < margin)
      point = center + (point - center) * ((size < 1 ? 1 - margin : 1 + margin) / size);
  }
  return point;
}

Curve side_of_box(const Bounds& box, int wall) {
  const auto [min, max] = box;
  const Vec2 top_left{min.x, max.y};
  const Vec2 bottom_right{max.x, min.y};
  return std::array<Curve, wall_count>{
      {{top_left, min}, {bottom_right, max}, {min, bottom_right}, {max, top_left}}}[wall];
}

Bounds bounds_of(const Curve& curve) {
  if (curve.arc) return curve.arc->bounds();
  return curve.radius > 0 ? square_around(curve.from, curve.radius)
                          : merged({curve.from, curve.from}, {curve.to, curve.to});
}

Vec2 nearest_point(const Curve& curve, Vec2 point) {
  if (curve.arc) return curve.arc->nearest_to(point);
  const Vec2 offset = point - curve.from;
  if (curve.radius > 0)
    return curve.from + (offset == Vec2{} ? Vec2{1, 0} : offset / length(offset)) * curve.radius;
  return nearest_point(Segment{curve.from, curve.to}, point);
}

double Edge::y_at(double x) const {
  const Vec2 span = curve.to - curve.from;
  const double across = x - curve.from.x;
  return curve.from.y + (half == 0 ? span.y * (across / span.x) : half * half_chord(curve.radius, across));
}

double Edge::length() const {
  const auto [first, last] = std::pair(from_centre(curve, begin), from_centre(curve, end));
  if (half != 0) return curve.radius * (std::atan2(first.y, first.x) - std::atan2(last.y, last.x));
  return carom::length({end - begin, y_at(end) - y_at(begin)});
}

// Under an arc lie two triangles and a sector: ∫ √(R² − u²) du = (u √(R² − u²) + R × the arc's length) / 2.
double Edge::area_above(double level) const {
  if (half == 0) return ((y_at(begin) - level) + (y_at(end) - level)) / 2 * (end - begin);
  const auto [first, last] = std::pair(from_centre(curve, begin), from_centre(curve, end));
  const double under_the_arc = (last.x * last.y - first.x * first.y + curve.radius * length()) / 2;
  return (curve.from.y - level) * (end - begin) + half * under_the_arc;
}

double tolerance_for(const std::vector<Curve>& curves, double extent) {
  for (const Curve& curve : curves)
    extent = std::max({extent, largest_coordinate(bounds_of(curve)), curve.radius});
  return tolerance::curves_meet * extent;
}

std::optional<std::vector<Edge>> cut_into_edges(const std::vector<Curve>& curves, double tolerance,
                                                std::size_t most_cuts) {
  const auto tree =
      BoundsTree::of(curves.size(), [&](std::uint32_t index) { return bounds_of(curves[index]); });
  std::vector<std::vector<Vec2>> cuts(curves.size());
  std::size_t count = 0;
  for (std::uint32_t one = 0; one < curves.size(); ++one) {
    const auto meet = [&](std::uint32_t two) {
      if (two <= one) return;
      const std::size_t known = cuts[one].size();
      for (const Vec2 point : candidates(curves[one], curves[two], tolerance)) {
        const auto is_on = [&](const Curve& curve) {
          return length(nearest_point(curve, point) - point) <= tolerance;
        };
        if (!is_on(curves[one]) || !is_on(curves[two])) continue;
        cuts[one].push_back(point);
        cuts[two].push_back(point);
      }
      count += cuts[one].size() > known ? 1 : 0;
    };
    tree.search_within(widened(bounds_of(curves[one]), tolerance), meet);
    if (count > most_cuts) return std::nullopt;
  }

  std::vector<Edge> edges;
  for (std::uint32_t index = 0; index < curves.size(); ++index) {
    const Curve& curve = curves[index];
    const Bounds whole = curve.arc ? square_around(curve.from, curve.radius) : bounds_of(curve);
    for (const Vec2 end : ends_of_arc(curve)) cuts[index].push_back(end);
    for (const double half : curve.radius > 0 ? std::vector{-1.0, 1.0} : std::vector{0.0})
      add_edges({curve, index, half, whole.min.x, whole.max.x}, cuts[index], tolerance, edges);
  }
  return without_repeats(std::move(edges), tolerance);
}

}  // namespace carom
