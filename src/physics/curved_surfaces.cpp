// Arcs and ellipses. Each is a thin circle with two sides: part of one, or a stretched one.
#include "physics/surfaces.hpp"

namespace carom {
namespace {

// Counts a contact with one side of a circle only if the disk is on that side then, and in front of the arc.
class OwnSide final : public ContactFilter {
 public:
  OwnSide(Motion disk, Vec2 acceleration, const Bend& bend, bool is_whole, double overhang,
          const Search& search)
      : disk_(disk),
        acceleration_(acceleration),
        bend_(bend),
        is_whole_(is_whole),
        overhang_(overhang),
        search_(search) {}

  [[nodiscard]] bool counts(double delay) const override {
    const Vec2 offset = motion_after(disk_, delay, acceleration_).position;
    return (length(offset) < bend_.radius) == is_inner_ && (is_whole_ || bend_.spans(offset, overhang_)) &&
           search_.counts(delay);
  }

  // `own` is the disk's radius.
  double first_contact(double own) {
    is_inner_ = false;
    const double outer = time_to_circle(disk_, bend_.radius + own, acceleration_, {this, search_.limit});
    if (own >= bend_.radius) return outer;
    is_inner_ = true;
    return std::min(outer, time_to_ring(disk_, bend_.radius - own, acceleration_, {this, search_.limit}));
  }

 private:
  Motion disk_;  // from the centre
  Vec2 acceleration_;
  const Bend& bend_;
  bool is_whole_;
  double overhang_;
  const Search& search_;
  bool is_inner_ = false;
};

}  // namespace

// Like a face, it overhangs each end.
double Bow::time_to(const Parabola& flight, double least_radius) const {
  const Body& disk = flight.body;
  return OwnSide({disk.position - bend.center, disk.velocity}, flight.acceleration, bend, false,
                 overhang_of(least_radius), flight.search)
      .first_contact(std::max(disk.radius, least_radius));
}

SurfacePoint Bow::touched_by(const Body& body) const {
  const bool is_inner = length(body.position - bend.center) < bend.radius;
  SurfacePoint point = is_inner ? Concave{bend.center, bend.radius}.touched_by(body)
                                : Convex{bend.center, bend.radius}.touched_by(body);
  point.side = is_inner != bend.is_clockwise ? &SurfaceTotals::left : &SurfaceTotals::right;
  return point;
}

// Dividing by the radii turns the ellipse into the unit circle, and leaves a parabola a parabola.
double Oval::time_to(const Parabola& flight, double least_radius) const {
  const Bend circle{{}, 1, {}, {}};
  return OwnSide({scaled(flight.body.position - center), scaled(flight.body.velocity)},
                 scaled(flight.acceleration), circle, true, 0, flight.search)
      .first_contact(least_radius / std::min(radii.x, radii.y));
}

// The normal is along G = (x / a², y / b²), and the curvature is 1 / (a² b² |G|³).
SurfacePoint Oval::touched_by(const Body& body) const {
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
bool Oval::is_near(Vec2 point, double reach) const {
  return std::abs(length(scaled(point - center)) - 1) * std::min(radii.x, radii.y) <= reach;
}

}  // namespace carom
