#include "scene/spin.hpp"

namespace carom {

// A cue gives the impulse m V at the offset b from the centre, and so the angular momentum b × m V. With
// I = k m r² and b in radii, each part of b gives the spin b |V| / (k r): the tip's height about the level
// axis across V, and its sideways offset about the vertical.
std::optional<Spin> spin_given_by(const Change::SetDisk& set, double radius, const Scene& scene) {
  if (radius == 0) return Spin{};
  if (!set.tip) return set.spin;
  const Vec2 tip = *set.tip;
  const Vec2 velocity = *set.velocity;
  const double arm = inertia_of(scene) * radius;
  return Spin{0 - tip.y * velocity.y / arm, tip.y * velocity.x / arm, tip.x * length(velocity) / arm};
}

void check_spin(Spin spin, double radius, const Scene& scene, const Field& field) {
  if (spin != Spin{} && radius == 0) field.refuse({"point_spins", "must be 0: a point has no spin."});
  if ((spin.x != 0 || spin.y != 0) && !has_balls(scene))
    field.refuse({"only_balls_roll",
                  "has a part that only a ball can have. Give the scene a \"table\" with \"rolling\"."});
}

void check_no_table(Vec2 gravity, const Scene& scene, const Field& field) {
  if (scene.table && gravity != Vec2{})
    field.refuse({"gravity_on_table", "cannot go with a \"table\", which is level and has its own \"g\"."});
}

}  // namespace carom
