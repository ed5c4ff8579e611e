// Arcs and ellipses. Each is a thin circle with two sides: part of one, or a stretched one.
#include "physics/surfaces.hpp"

namespace carom {
namespace {

// Counts a contact with one side of a circle only if the disk is on that side then, and in front of the arc.
class OwnSide final : public ContactFilter {
 public:
  OwnSide(Motion disk, Vec2 acceleration, const CenteredArc& arc, bool is_whole, double overhang,
          const Search& search)
      : disk_(disk),
        acceleration_(acceleration),
        arc_(arc),
        is_whole_(is_whole),
        overhang_(overhang),
        search_(search) {}

  [[nodiscard]] bool counts(double delay) const override {
    const Vec2 offset = motion_after(disk_, delay, acceleration_).position;
    return (length(offset) < arc_.radius) == is_inner_ && (is_whole_ || arc_.spans(offset, overhang_)) &&
           search_.counts(delay);
  }

  // `own` is the disk's radius.
  double first_contact(double own) {
    is_inner_ = false;
    const double outer = time_to_circle(disk_, arc_.radius + own, acceleration_, {this, search_.limit});
    if (own >= arc_.radius) return outer;
    is_inner_ = true;
    return std::min(outer, time_to_ring(disk_, arc_.radius - own, acceleration_, {this, search_.limit}));
  }

 private:
  Motion disk_;  // from the centre
  Vec2 acceleration_;
  const CenteredArc& arc_;
  bool is_whole_;
  double overhang_;
  const Search& search_;
  bool is_inner_ = false;
};

}  // namespace

// Like a face, it overhangs each end.
double ArcSurface::time_to(const Parabola& flight, double least_radius) const {
  const Body& disk = flight.body;
  return OwnSide({disk.position - arc.center, disk.velocity}, flight.acceleration, arc, false,
                 overhang_of(least_radius), flight.search)
      .first_contact(std::max(disk.radius, least_radius));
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
  const CenteredArc circle{{}, 1, {}, {}};
  return OwnSide({scaled(flight.body.position - center), scaled(flight.body.velocity)},
                 scaled(flight.acceleration), circle, true, 0, flight.search)
      .first_contact(least_radius / std::min(radii.x, radii.y));
}

// The normal is along G = (x / a², y / b²), and the curvature is 1 / (a² b² |G|³).
SurfacePoint EllipseSurface::touched_by(const Body& body) const {
  const Vec2 place = scaled(body.position - center);
  const bool is_inner = length(place) < 1;
  const Vec2 gradient = scaled(place);
  const double slope = is_inner ? -length(gradient) : length(gradient);
  const double area = radii.x * radii.y;
  return {gradient / slope, {},
          is_inner,         is_inner ? &SurfaceTotals::inside : &SurfaceTotals::outside,
          infinite_mass,    1 / (area * slope * area * slope * slope)};
}

// This is a lower bound of the distance, and the one by which a point keeps the least radius away.
bool EllipseSurface::is_near(Vec2 point, double reach) const {
  return std::abs(length(scaled(point - center)) - 1) * std::min(radii.x, radii.y) <= reach;
}

}  // namespace carom
