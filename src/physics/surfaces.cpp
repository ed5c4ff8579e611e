#include "physics/surfaces.hpp"

namespace carom {
namespace {

// A closing rate that may be rounding alone counts as zero, or a disk that has just left a surface
// at a tangent would meet it again and again.
double beyond_rounding(double rate, double scale) {
  return rate < 0 && -rate <= tolerance::rounding_of_speeds * scale ? 0 : rate;
}

// Whether a parabola surely stays clear of the square around a circle, with sides along and across
// gravity. Most circles near a disk are settled by this, without any bisection.
bool misses_square(Motion disk, double reach, Vec2 gravity) {
  const double g = length(gravity);
  const Vec2 down = gravity / g;
  const double half_side = (1 + tolerance::quick_circle_margin) * reach +
                           tolerance::quick_circle_rounding * taxicab_length(disk.position);
  const double depth = dot(disk.position, down);
  const double sinking = dot(disk.velocity, down);
  const double aside = cross(down, disk.position);
  const double drift = cross(down, disk.velocity);
  const double rise = sinking < 0 ? sinking * sinking / (2 * g) : 0;
  if (depth - rise > half_side) return true;
  if (std::abs(aside) <= half_side) return false;
  if (aside * drift >= 0) return true;
  const double arrival = (std::abs(aside) - half_side) / std::abs(drift);
  return sinking + g * arrival > 0 && depth + (sinking + 0.5 * g * arrival) * arrival > half_side;
}

// Up to the time T a parabola stays within |g| T² / 8 of its chord.
bool misses_in_time(Motion disk, double reach, Vec2 acceleration, double limit) {
  const Vec2 chord = (disk.velocity + acceleration * (0.5 * limit)) * limit;
  const double share =
      std::clamp(-dot(disk.position, chord) / (dot(chord, chord) + tolerance::least_divisor), 0.0, 1.0);
  const Vec2 nearest = disk.position + chord * share;
  const double safe =
      (1 + tolerance::quick_circle_margin) * (reach + length(acceleration) * limit * limit / 8) +
      tolerance::quick_circle_rounding * taxicab_length(disk.position);
  return dot(nearest, nearest) > safe * safe;
}

// A filter made of a function of the delay.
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

// A face overhangs each end, so that nothing slips between it and the round ends.
double FlatSurface::time_to(const Parabola& flight, double least_radius) const {
  const auto& [disk, gravity, search] = flight;
  const double radius = std::max(disk.radius, least_radius);
  const double overhang = overhang_of(least_radius);
  const Vec2 offset = disk.position - origin;
  double first = never;
  for (const Vec2 normal : {Vec2{-along.y, along.x}, Vec2{along.y, -along.x}}) {
    const double height = dot(offset, normal);
    const double gap = height - radius;
    const double rate = beyond_rounding(dot(disk.velocity, normal), taxicab_length(disk.velocity));
    const double pull = beyond_rounding(dot(gravity, normal), taxicab_length(gravity));
    // From behind, this side can only be met by flying round an end, rising clear of it and falling back.
    if (height < 0 && (rate <= 0 || rate * rate < 2 * pull * gap)) continue;
    const double delay = time_to_close(gap, rate, pull);
    if (delay >= first) continue;
    const double place = dot(offset + (disk.velocity + gravity * (0.5 * delay)) * delay, along);
    if (place >= -overhang && place <= length + overhang && search.counts(delay)) first = delay;
  }
  return first;
}

SurfacePoint FlatSurface::touched_by(const Body& body) const {
  const Vec2 left{-along.y, along.x};
  if (dot(body.position - origin, left) >= 0)
    return {.normal = left, .side = is_closed ? &SurfaceTotals::inside : &SurfaceTotals::left};
  return {.normal = -left, .side = is_closed ? &SurfaceTotals::outside : &SurfaceTotals::right};
}

bool FlatSurface::is_near(Vec2 point, double reach) const {
  const Vec2 apart = (point - origin) - along * std::clamp(dot(point - origin, along), 0.0, length);
  return dot(apart, apart) <= reach * reach;
}

Bounds FlatSurface::bounds() const {
  const Vec2 end = origin + along * length;
  return {{std::min(origin.x, end.x), std::min(origin.y, end.y)},
          {std::max(origin.x, end.x), std::max(origin.y, end.y)}};
}

template <bool hollow>
double Rim<hollow>::time_to(const Parabola& flight, double least_radius) const {
  const Motion relative{flight.body.position - center, flight.body.velocity};
  const double own = std::max(flight.body.radius, least_radius);
  return hollow ? time_to_ring(relative, radius - own, flight.acceleration, flight.search)
                : time_to_circle(relative, radius + own, flight.acceleration, flight.search);
}

template <bool hollow>
SurfacePoint Rim<hollow>::touched_by(const Body& body) const {
  const Vec2 offset = body.position - center;
  const auto side = hollow ? &SurfaceTotals::inside : radius > 0 ? &SurfaceTotals::outside : nullptr;
  const double distance = hollow ? -length(offset) : length(offset);
  if (offset != Vec2{}) return {offset / distance, {}, hollow, side, infinite_mass, 1 / distance};
  // A disk exactly as large as its ring sits at the centre, and meets it straight ahead.
  return {body.velocity == Vec2{} ? Vec2{0, 1} : body.velocity / -length(body.velocity), {}, hollow, side};
}

template <bool hollow>
bool Rim<hollow>::is_near(Vec2 point, double reach) const {
  const Vec2 apart = point - center;
  return hollow ? length(apart) + reach >= radius : dot(apart, apart) <= (reach + radius) * (reach + radius);
}

template struct Rim<false>;
template struct Rim<true>;

// Arcs and ellipses are thin circles with two sides: part of one, or a stretched one.
// Like a face, an arc overhangs each end.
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

double time_to_circle(Motion disk, double reach, Vec2 gravity, const Search& search) {
  if (gravity != Vec2{}) {
    if (search.limit != never && misses_in_time(disk, reach, gravity, search.limit)) return never;
    return misses_square(disk, reach, gravity) ? never
                                               : first_contact_of_parabola(disk, reach, gravity, 1, search);
  }
  const auto [r, v] = disk;
  if (beyond_rounding(dot(r, v), taxicab_length(r) * taxicab_length(v)) >= 0) return never;
  const double delay = time_to_contact(r, v, reach);
  return delay != never && search.counts(delay) ? delay : never;
}

// In straight flight the gap reach² − |r + v t|² is a quadratic in t that curves downwards.
double time_to_ring(Motion disk, double reach, Vec2 gravity, const Search& search) {
  if (gravity != Vec2{}) return first_contact_of_parabola(disk, reach, gravity, -1, search);
  const auto [r, v] = disk;
  const double delay = time_to_close(reach * reach - dot(r, r), -2 * dot(r, v), -2 * dot(v, v));
  return delay != never && search.counts(delay) ? delay : never;
}

}  // namespace carom
