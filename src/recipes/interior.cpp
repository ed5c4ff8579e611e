#include "recipes/interior.hpp"

#include "geometry/shapes.hpp"
#include "scene/walls.hpp"

namespace carom {

Interior::Interior(const Scene& surroundings, std::optional<Vec2> around)
    : around_(around), bounds_(empty_bounds) {
  std::vector<Curve> curves;
  for (int wall = 0; wall < wall_count && surroundings.box; ++wall)
    curves.push_back(side_of_box(*surroundings.box->bounds, wall));
  for (const Segment& divider : dividers_of(surroundings)) curves.push_back({divider.from, divider.to});
  for (const Obstacle& obstacle : surroundings.obstacles) {
    for (const ObstacleShape& image : images_of(obstacle.shape, surroundings)) {
      for (const Curve& curve : curves_of(image)) curves.push_back(curve);
      if (const auto* ellipse = std::get_if<Ellipse>(&image)) ellipses_.push_back(*ellipse);
    }
  }
  faces_ = Faces::of(curves, tolerance_for(curves));
  if (!faces_) return;
  if (around) face_ = faces_->at(*around);
  for (const Faces::Side& side : faces_->sides()) {
    const bool is_in_a_peg = curves[side.curve].is_circle() && side.is_left;
    if (is_wanted(side.face) && (around || !is_in_a_peg))
      bounds_ = merged(bounds_, bounds_of(curves[side.curve]));
  }
}

bool Interior::holds(Vec2 point) const {
  const std::optional<Faces::Face> face = faces_->at(off_the_ellipses(point, ellipses_));
  return face && is_wanted(*face);
}

}  // namespace carom
