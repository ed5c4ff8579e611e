#include "scene/spin.hpp"

#include "base/any_of.hpp"

namespace carom {

bool has_friction_between_disks(const Scene& scene) {
  return scene.friction > 0 || any_of(scene.pairs, [](const PairRule& pair) { return pair.friction > 0.0; });
}

bool has_friction(const Scene& scene) {
  return has_friction_between_disks(scene) || scene.wall_friction > 0 ||
         any_of(scene.obstacles, [](const Obstacle& obstacle) { return obstacle.traits.friction > 0.0; });
}

// The impulse m V at b from the centre gives the angular momentum b × m V, and I = k m r². With b in radii,
// each offset so gives offset × |V| / (k r): the height about the level axis across V, and the side about the
// vertical.
Spin spin_from_cue(Vec2 velocity, Vec2 tip, double radius, const Scene& scene) {
  if (radius == 0) return {};
  const double arm = inertia_of(scene) * radius;
  return {0 - tip.y * velocity.y / arm, tip.y * velocity.x / arm, tip.x * length(velocity) / arm};
}

std::optional<Spin> spin_given_by(const Change::SetDisk& values, double radius, const Scene& scene) {
  if (radius == 0) return Spin{};
  return values.tip ? spin_from_cue(*values.velocity, *values.tip, radius, scene) : values.spin;
}

void check_spin(Spin spin, double radius, const Scene& scene, const Field& field) {
  if (spin != Spin{} && radius == 0) field.refuse({"point_spins", "must be 0: a point has no spin."});
  if ((spin.x != 0 || spin.y != 0) && !has_balls(scene))
    field.refuse({"only_balls_roll",
                  "has a part that only a ball can have. Give the scene a \"table\" with \"rolling\"."});
}

void check_tip(const Change::SetDisk& values, const Scene& scene, const Field& field) {
  if (!values.velocity || values.spin)
    field.refuse({"tip_needs_velocity", "needs a \"velocity\", and no \"spin\"."});
  if (!(length(*values.tip) < 1))
    field.refuse({"tip_misses", "misses the disk: it is in radii, and must be less than 1 from the centre."});
  check_spin({values.tip->y, 0, 0}, 1, scene, field);
}

void check_no_table(Vec2 gravity, const Scene& scene, const Field& field) {
  if (scene.table && gravity != Vec2{})
    field.refuse({"gravity_on_table", "cannot go with a \"table\", which is level and has its own \"g\"."});
}

}  // namespace carom
