#include "measure/enclosure/outline.hpp"

#include <algorithm>
#include <array>

#include "base/any_of.hpp"
#include "dynamics/state/observe.hpp"
#include "geometry/curves.hpp"
#include "geometry/faces.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

// Of a segment or an arc.
std::array<Vec2, 2> ends_of(const Curve& curve) {
  if (curve.arc) return {curve.from + curve.arc->first, curve.from + curve.arc->last};
  return {curve.from, curve.to};
}

// A *narrows* is a gap between two curves that no disk fits through. This tells where no narrows from a
// corner c can end. A solid point q lies in the circle across the gap from c to f if (q − c) · (f − q) > 0,
// and deeper than that product over the gap. So q rules out a half plane, and a corner of a fine outline need
// look at only a few of its many neighbours.
class Shadows {
 public:
  Shadows(Vec2 corner, double margin) : corner_(corner), margin_(margin) {}

  void cast_by(Vec2 point) {
    if (point != corner_ && !cover({point, point})) points_.push_back(point);
  }

  [[nodiscard]] bool cover(const Bounds& bounds) const {
    return any_of(points_, [&](Vec2 point) {
      const Vec2 way = point - corner_;
      const Vec2 hindmost{way.x > 0 ? bounds.min.x : bounds.max.x, way.y > 0 ? bounds.min.y : bounds.max.y};
      return dot(way, hindmost - point) > margin_;
    });
  }

 private:
  Vec2 corner_;
  double margin_;
  std::vector<Vec2> points_;
};

}  // namespace

double least_finite_radius(const State& state) {
  double least = never;
  for (const Source& source : state.surroundings.sources) least = std::min(least, source.disk.radius);
  for (std::size_t index = 0; index < state.total_size(); ++index) {
    const DiskState disk = observe_disk(state, index);
    if (disk.mass != infinite_mass) least = std::min(least, disk.radius);
  }
  return least;
}

Outline::Outline(const State& state) {
  const Scene scene = observe_surroundings(state);
  const auto add_images = [&](const Obstacle& obstacle, Origin origin) {
    for (const ObstacleShape& image : images_of(obstacle.shape, scene)) {
      for (const Curve& curve : curves_of(image)) add(curve, origin);
      if (const auto* ellipse = std::get_if<Ellipse>(&image)) ellipses_.push_back(*ellipse);
    }
  };
  if (scene.box) add_box(*scene.box, false);
  const std::vector<std::uint32_t> surfaces = surfaces_of_obstacles(state);
  for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
    const Obstacle& obstacle = scene.obstacles[index];
    if (obstacle.traits.absorbs) continue;
    const bool is_ring = std::holds_alternative<Ring>(obstacle.shape);
    add_images(obstacle, {Origin::Type::obstacle, surfaces[index], is_ring, is_membrane(obstacle),
                          is_closed(obstacle.shape)});
  }
  std::size_t place = scene.obstacles.size();
  for (const Segment& divider : dividers_of(scene))
    add({divider.from, divider.to}, {Origin::Type::obstacle, surfaces[place++]});
  for (std::size_t index = 0; index < state.total_size(); ++index) {
    const DiskState disk = observe_disk(state, index);
    if (disk.mass == infinite_mass && disk.radius > 0)
      add_images(Circle{disk.position, disk.radius}, {Origin::Type::infinite_mass});
  }

  tolerance_ = tolerance_for(curves_, scene.box ? largest_coordinate(*scene.box->bounds) : 0);
  solid_ = BoundsTree::of(curves_.size(), [&](std::uint32_t index) { return bounds_of(curves_[index]); });
  const double extent = tolerance_ / tolerance::curves_meet;
  if (const double least_radius = least_finite_radius(state); least_radius > 0 && least_radius != never)
    add_plugs(2 * least_radius - touching_tolerance(least_radius, extent));
  if (scene.box) add_box(*scene.box, true);
}

void Outline::add(const Curve& curve, Origin origin) {
  curves_.push_back(curve);
  origins_.push_back(origin);
}

void Outline::add_box(const Box& box, bool periodic_sides) {
  for (std::uint32_t wall = 0; wall < wall_count; ++wall) {
    if (box.periodic[wall / 2] != periodic_sides) continue;
    add(side_of_box(*box.bounds, int(wall)),
        {periodic_sides ? Origin::Type::periodic_edge : Origin::Type::wall, wall});
  }
}

// Two curves that do not cross are nearest at an end of one, or on a line through the centre of a circle.
void Outline::add_plugs(double diameter) {
  if (Faces::are_too_tangled(curves_)) return;
  const auto solids = std::uint32_t(curves_.size());
  for (std::uint32_t index = 0; index < solids; ++index) {
    const Curve one = curves_[index];
    if (one.radius > 0) add_plugs_from(one.from, one, diameter);
    if (one.is_circle()) continue;
    const auto [first, last] = ends_of(one);
    for (const Vec2 end : {first, last}) add_plugs_from(end, {end, end}, diameter);
    if (one.arc && cross(one.arc->first, one.arc->last) < 0) add_plug(first, last, diameter);
  }
}

// `corner` is the centre of `one`, or an end.
void Outline::add_plugs_from(Vec2 corner, const Curve& one, double diameter) {
  const Bounds around = widened(bounds_of(one), diameter);
  Shadows shadows(corner, tolerance_ * diameter);
  std::vector<std::uint32_t> near;
  solid_.search_from(
      corner, [&](const Bounds& bounds) { return intersect(bounds, around) && !shadows.cover(bounds); },
      [&](std::uint32_t other) {
        near.push_back(other);
        if (one.radius > 0) return;
        const Curve& curve = curves_[other];
        shadows.cast_by(nearest_point(curve, corner));
        if (curve.is_circle()) return;
        for (const Vec2 end : ends_of(curve)) shadows.cast_by(end);
      });
  std::sort(near.begin(), near.end());
  for (const std::uint32_t other : near) {
    const Vec2 far = nearest_point(curves_[other], corner);
    if (shadows.cover({far, far})) continue;
    add_plug(one.radius > 0 ? nearest_point(one, far) : corner, far, diameter);
  }
}

// A gap is a narrows only if nothing else reaches into the circle across it. A chord of a fine polygon is
// none.
void Outline::add_plug(Vec2 near, Vec2 far, double diameter) {
  const double gap = length(far - near);
  if (gap > tolerance_ && gap < diameter && is_clear((near + far) / 2, gap / 2 - tolerance_ / 4))
    add({near, far}, {Origin::Type::plug});
}

// A point keeps a little distance from a segment, so it shows its side. A circle or a wall has only one.
Vec2 Outline::stepped_back(Vec2 centre, double step) const {
  centre = off_the_ellipses(centre, ellipses_);
  Vec2 away;
  const auto push_away = [&](std::uint32_t index) {
    const Curve& curve = curves_[index];
    Vec2 offset = centre - nearest_point(curve, centre);
    if (length(offset) >= step / 4) return;
    if (origins_[index].type == Origin::Type::wall)
      offset = {curve.from.y - curve.to.y, curve.to.x - curve.from.x};
    if (curve.is_circle()) offset = origins_[index].is_ring ? curve.from - centre : centre - curve.from;
    if (offset != Vec2{}) away = away + offset / length(offset);
  };
  solid_.search_within(square_around(centre, step), push_away);
  return away == Vec2{} ? centre : centre + away * (step / length(away));
}

bool Outline::is_clear(Vec2 point, double distance) const {
  bool clear = true;
  const Bounds around = square_around(point, distance);
  solid_.search(
      [&](const Bounds& bounds) { return clear && intersect(bounds, around); },
      [&](std::uint32_t curve) { clear = length(nearest_point(curves_[curve], point) - point) >= distance; });
  return clear;
}

}  // namespace carom
