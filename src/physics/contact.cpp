#include "physics/contact.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

using Rule = Collision::Rule;

double energy_of(double mass, Vec2 velocity) { return 0.5 * mass * dot(velocity, velocity); }

// m1 m2 / (m1 + m2). Two infinite masses have no energy to account for, and get 0.
double reduced_mass(double m1, double m2) {
  if (m1 + m2 < infinite_mass) return m1 * m2 / (m1 + m2);
  return m1 == m2 ? 0 : std::min(m1, m2);
}

// How fast a contact opens again: by restitution, or by a rule where that would give endless collisions.
// `pressed` says that something will shut it again. Seen from the centre of mass, the motion along the
// normal has the energy μ speed² / 2.
double opening_speed(double closing, double mass, bool pressed, const Circumstances& around, Bounce& bounce) {
  if (bounce.restitution < 1 && around.in_deep_pile) bounce.rule = Rule::deep_pile;
  if (bounce.restitution < 1 && closing < around.slow_speed) bounce.rule = Rule::slow_contact;
  const double unaided = bounce.rule == Rule::none ? bounce.restitution * closing : closing;
  bounce.is_pressed = pressed && unaided < around.rest_speed;
  const double opening = bounce.is_pressed ? around.rest_speed : unaided;
  if (bounce.is_pressed) bounce.rule = Rule::pressed_contact;
  if (bounce.rule != Rule::none && closing > 0) bounce.restitution = opening / closing;
  bounce.ledger.lost = 0.5 * mass * (closing * closing - unaided * unaided);
  bounce.ledger.added_by_rules = 0.5 * mass * (opening * opening - unaided * unaided);
  return opening;
}

void reflect(const Body& body, const SurfacePoint& surface, const Circumstances& around, Bounce& bounce) {
  const Vec2 normal = surface.normal;
  // Negative only at a tangent, where the rounded time fell a little short.
  const double closing = std::abs(dot(surface.velocity - body.velocity, normal));
  const bool pressed = surface.curves_inwards || dot(around.gravity, normal) < 0;
  const double opening =
      opening_speed(closing, reduced_mass(body.mass, infinite_mass), pressed, around, bounce);
  Vec2& velocity = bounce.after.first;
  if (normal.x == 0 || normal.y == 0) {
    // Set, not added to, so that rounding cannot leave the disk closing on a moving wall.
    const int axis = normal.x == 0 ? 1 : 0;
    velocity[axis] = surface.velocity[axis] + normal[axis] * opening;
  } else {
    // Rebuilt from its two parts, so that the rounding left along the normal is small beside the new speed.
    const Vec2 tangent{-normal.y, normal.x};
    velocity = (tangent * dot(body.velocity, tangent) + normal * opening) / dot(normal, normal);
  }
}

// Disks leave a wall as they would cross a plane in a gas at its temperature. Along the wall that is
// Maxwell's distribution. Away from it, fast disks cross more often: the density is v exp(−m v² / 2 kT),
// whose cumulative distribution inverts to v = √(−2 (kT / m) ln u).
void thermalize(double spread, const SurfacePoint& wall, const Circumstances& around, Random& random,
                Bounce& bounce) {
  const int axis = wall.normal.x == 0 ? 1 : 0;
  const double drawn = spread * std::sqrt(-2 * portable_log(random.uniform().x));
  bounce.is_pressed = dot(around.gravity, wall.normal) < 0 && drawn < around.rest_speed;
  bounce.after.first[axis] =
      wall.velocity[axis] + wall.normal[axis] * (bounce.is_pressed ? around.rest_speed : drawn);
  bounce.after.first[1 - axis] = spread * random.normal().x;
  bounce.rule = Rule::thermal_wall;
  bounce.restitution = 1;
}

}  // namespace

Bounce bounce_disks(const Body& one, const Body& two, Vec2 offset, const Material& material,
                    const Circumstances& around) {
  Bounce bounce{.after = {one.velocity, two.velocity}, .restitution = material.restitution};
  const double approach = dot(one.velocity - two.velocity, offset);
  if (!(approach > 0)) return bounce;
  const double distance = length(offset);
  const double closing = approach / distance;
  const double mass = reduced_mass(one.mass, two.mass);
  const bool pressed = around.gravity != Vec2{} && material.restitution < 1;
  const double impulse = mass * (closing + opening_speed(closing, mass, pressed, around, bounce));
  bounce.after = collide(offset, one.velocity, two.velocity, one.mass, two.mass, bounce.restitution);
  bounce.virial = impulse * distance;
  if (one.mass == infinite_mass) bounce.ledger.work += impulse * dot(bounce.after.first, offset) / distance;
  if (two.mass == infinite_mass) bounce.ledger.work -= impulse * dot(bounce.after.second, offset) / distance;
  return bounce;
}

Bounce bounce_off_surface(const Body& body, const SurfacePoint& surface, const Material& material,
                          const Circumstances& around, Random random) {
  Bounce bounce{.after = {body.velocity, surface.velocity}, .restitution = material.restitution};
  const bool is_thermal = material.temperature && body.mass != infinite_mass;
  is_thermal ? thermalize(std::sqrt(*material.temperature / body.mass), surface, around, random, bounce)
             : reflect(body, surface, around, bounce);
  if (body.mass == infinite_mass) return bounce;
  const Vec2 after = bounce.after.first;
  const double work = bounce.ledger.work = dot((after - body.velocity) * body.mass, surface.velocity);
  if (is_thermal)
    bounce.ledger.heat = energy_of(body.mass, after) - energy_of(body.mass, body.velocity) - work;
  return bounce;
}

}  // namespace carom
