// Arcs and ellipses. Each is a thin circle with two sides: part of one, or a stretched one.
#include "physics/surfaces.hpp"

namespace carom {
namespace {

template <class Counts>
class FilterBy final : public ContactFilter {
 public:
  explicit FilterBy(Counts counts) : counts_(counts) {}
  [[nodiscard]] bool counts(double delay) const override { return counts_(delay); }

 private:
  Counts counts_;
};

// The first contact with either side of a thin circle. `disk` is relative to the centre, and `own` is its
// radius. A contact with one side counts only if the disk is on that side then, and is_in_front() of the
// curve.
double time_to_thin_circle(Motion disk, Vec2 acceleration, double radius, double own, const Search& search,
                           const auto& is_in_front) {
  bool is_inner = false;
  const FilterBy own_side([&](double delay) {
    const Vec2 offset = motion_after(disk, delay, acceleration).position;
    return (length(offset) < radius) == is_inner && is_in_front(offset) && search.counts(delay);
  });
  const double outer = time_to_circle(disk, radius + own, acceleration, {&own_side, search.limit});
  if (own >= radius) return outer;
  is_inner = true;
  return std::min(outer, time_to_ring(disk, radius - own, acceleration, {&own_side, search.limit}));
}

}  // namespace

// Like a face, it overhangs each end.
double ArcSurface::time_to(const Parabola& flight, double least_radius) const {
  const Body& disk = flight.body;
  const auto is_in_front = [&](Vec2 offset) { return arc.spans(offset, overhang_of(least_radius)); };
  return time_to_thin_circle({disk.position - arc.center, disk.velocity}, flight.acceleration, arc.radius,
                             std::max(disk.radius, least_radius), flight.search, is_in_front);
}

SurfacePoint ArcSurface::touched_by(const Body& body) const {
  const bool is_inner = length(body.position - arc.center) < arc.radius;
  SurfacePoint point = is_inner ? Concave{arc.center, arc.radius}.touched_by(body)
                                : Convex{arc.center, arc.radius}.touched_by(body);
  point.side = is_inner != arc.is_clockwise ? &SurfaceTotals::left : &SurfaceTotals::right;
  return point;
}

// Dividing by the radii turns the ellipse into the unit circle, and leaves a parabola a parabola.
double EllipseSurface::time_to(const Parabola& flight, double least_radius) const {
  const Motion disk{scaled(flight.body.position - center), scaled(flight.body.velocity)};
  return time_to_thin_circle(disk, scaled(flight.acceleration), 1, least_radius / std::min(radii.x, radii.y),
                             flight.search, [](Vec2 /*offset*/) { return true; });
}

// The normal is along G = (x / a², y / b²), and the curvature is 1 / (a² b² |G|³).
SurfacePoint EllipseSurface::touched_by(const Body& body) const {
  const Vec2 place = scaled(body.position - center);
  const bool is_inner = length(place) < 1;
  const Vec2 gradient = scaled(place);
  const double slope = is_inner ? -length(gradient) : length(gradient);
  const double area = radii.x * radii.y;
  const auto side = is_inner ? &SurfaceTotals::inside : &SurfaceTotals::outside;
  return {gradient / slope, {}, is_inner, side, infinite_mass, 1 / (area * slope * area * slope * slope)};
}

// This is a lower bound of the distance, and the one by which a point keeps the least radius away.
bool EllipseSurface::is_near(Vec2 point, double reach) const {
  return std::abs(length(scaled(point - center)) - 1) * std::min(radii.x, radii.y) <= reach;
}

}  // namespace carom
