// Rectangles, periodic images, and the distances of points from obstacles' shapes.
#pragma once

#include <algorithm>
#include <cmath>
#include <variant>
#include <vector>

#include "base/tolerances.hpp"
#include "carom/scene.hpp"

namespace carom {

inline double largest_coordinate(Vec2 a) { return std::max(std::abs(a.x), std::abs(a.y)); }
inline double largest_coordinate(const Bounds& a) {
  return std::max(largest_coordinate(a.min), largest_coordinate(a.max));
}

// The deepest overlap that counts as touching: a share of the contact distance, and the rounding of
// coordinates of that size, which is all that a point has.
inline double touching_tolerance(double reach, double coordinate) {
  return tolerance::touching_share * reach + tolerance::touching_rounding * coordinate;
}

inline Bounds square_around(Vec2 center, double radius) {
  return {center - Vec2{radius, radius}, center + Vec2{radius, radius}};
}

// From the point to the nearest one within the bounds, so 0 if it is inside.
inline double squared_distance(Vec2 point, const Bounds& bounds) {
  const Vec2 beyond{std::max({bounds.min.x - point.x, point.x - bounds.max.x, 0.0}),
                    std::max({bounds.min.y - point.y, point.y - bounds.max.y, 0.0})};
  return dot(beyond, beyond);
}

// The bounds of nothing: merging anything with them gives that thing's own.
inline constexpr Bounds empty_bounds{{never, never}, {-never, -never}};
inline bool is_empty(const Bounds& a) { return a.min.x == never; }

inline Bounds widened(const Bounds& a, double by) { return {a.min - Vec2{by, by}, a.max + Vec2{by, by}}; }

inline bool intersect(const Bounds& a, const Bounds& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

inline Bounds merged(const Bounds& a, const Bounds& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

inline Bounds common_part(const Bounds& a, const Bounds& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

// The box's length along each periodic axis, and 0 along the others.
Vec2 periods(const Scene& surroundings);

// What to take from the offset between two points of the box to reach the nearest periodic image.
inline Vec2 image_shift(Vec2 offset, Vec2 period) {
  Vec2 shift;
  for (int axis = 0; axis < 2; ++axis) {
    if (std::abs(offset[axis]) > period[axis] / 2) shift[axis] = std::copysign(period[axis], offset[axis]);
  }
  return shift;
}
inline Vec2 nearest_image(Vec2 offset, Vec2 period) { return offset - image_shift(offset, period); }

// Calls visit(shift) for every periodic image up to `most` periods away, the unshifted one included.
template <class Visit>
void for_each_image(Vec2 period, int most, Visit visit) {
  const int across = period.x > 0 ? most : 0;
  const int up = period.y > 0 ? most : 0;
  for (int row = -up; row <= up; ++row) {
    for (int column = -across; column <= across; ++column) visit(Vec2{column * period.x, row * period.y});
  }
}

// Where the centres of a source's disks can appear.
inline Bounds region_of(const Source& source) {
  return source.region.value_or(square_around(source.disk.position, 0));
}

// Whether it is a line that disks meet on both sides. A circle and a ring are filled on one side.
inline bool is_thin(const ObstacleShape& shape) {
  return !std::holds_alternative<Circle>(shape) && !std::holds_alternative<Ring>(shape);
}
// Whether its sides are an inside and an outside, and not a left and a right.
inline bool is_closed(const ObstacleShape& shape) {
  return !std::holds_alternative<Segment>(shape) && !std::holds_alternative<Arc>(shape);
}

Bounds bounds_of(const ObstacleShape& shape);
// How far a point is from the shape's surface: negative inside a circle or outside a ring. For an ellipse it
// is a lower bound, which is 0 exactly on the ellipse.
double clearance(Vec2 point, const ObstacleShape& shape);
// The side that a point next to the shape is on.
PassRule::Side side_of(const ObstacleShape& shape, Vec2 point);
// Whether a disk overlaps the shape by more than touching, or is centred on a thin one and so has no side.
bool blocks(const ObstacleShape& shape, Vec2 position, double radius);

ObstacleShape shifted(ObstacleShape shape, Vec2 shift);
// The periodic images of a shape that a disk in the box could touch. A ring has only itself, and a polygon
// comes as its edges.
std::vector<ObstacleShape> images_of(const ObstacleShape& shape, const Scene& surroundings);

}  // namespace carom
