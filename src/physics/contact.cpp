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
// Seen from the centre of mass, the motion along the normal has the energy μ speed² / 2, so a release Q adds
// 2 Q / μ to the square of the speed.
double opening_speed(double closing, double mass, double release, const Regularization& rules,
                     Bounce& bounce) {
  bounce.rule = rules.that_makes_elastic(bounce.restitution, closing);
  double unaided = bounce.rule == Rule::none ? bounce.restitution * closing : closing;
  bounce.ledger.lost = 0.5 * mass * (closing * closing - unaided * unaided);
  const bool releases = release != 0 && mass > 0;
  if (releases) {
    unaided = std::sqrt(std::max(unaided * unaided + 2 * release / mass, 0.0));
    bounce.ledger.released = release;
  }
  bounce.is_pressed = unaided < rules.pressed_speed;
  const double opening = bounce.is_pressed ? rules.hop_speed : unaided;
  if (bounce.is_pressed) bounce.rule = Rule::pressed_contact;
  if ((bounce.rule != Rule::none || releases) && closing > 0) bounce.restitution = opening / closing;
  bounce.ledger.added_by_rules = 0.5 * mass * (opening * opening - unaided * unaided);
  return opening;
}

void reflect(const Body& body, const SurfacePoint& surface, const Regularization& rules, Bounce& bounce) {
  const Vec2 normal = surface.normal;
  // Negative only at a tangent, where the rounded time fell a little short.
  const double closing = std::abs(dot(surface.velocity - body.velocity, normal));
  const double opening = opening_speed(closing, reduced_mass(body.mass, infinite_mass), 0, rules, bounce);
  bounce.impulse = reduced_mass(body.mass, infinite_mass) * (closing + opening);
  Vec2& velocity = bounce.after.first;
  if (normal.x == 0 || normal.y == 0) {
    // Set, not added to, so that rounding cannot leave the disk closing on a moving wall.
    const int axis = axis_of(normal);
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
void thermalize(double spread, const SurfacePoint& wall, const Regularization& rules, Random& random,
                Bounce& bounce) {
  const Vec2 normal = wall.normal;
  const double drawn = spread * std::sqrt(-2 * portable_log(random.uniform().x));
  bounce.is_pressed = drawn < rules.pressed_speed;
  const double opening = bounce.is_pressed ? rules.hop_speed : drawn;
  const double along = spread * random.normal().x;
  if (normal.x == 0 || normal.y == 0) {
    const int axis = axis_of(normal);
    bounce.after.first[axis] = wall.velocity[axis] + normal[axis] * opening;
    bounce.after.first[1 - axis] = wall.velocity[1 - axis] == 0 ? along : along + wall.velocity[1 - axis];
  } else {
    bounce.after.first = normal * opening + Vec2{-normal.y, normal.x} * along;
  }
  bounce.rule = Rule::thermal_wall;
  bounce.restitution = 1;
}

// Along its axis a free wall is a second mass, so the contact opens as that of two disks does, with their
// reduced mass μ. If it is thermal, the speed of opening is that of a mass μ off a fixed wall: that is how
// often each relative speed crosses a plane when both are at the temperature. The disk's new velocity is set
// from the wall's, so that rounding cannot leave them closing.
Bounce bounce_off_free_wall(const Body& body, const SurfacePoint& wall, const Material& material,
                            const Regularization& rules, Random& random) {
  const int axis = axis_of(wall.normal);
  const double way = wall.normal[axis];
  const double mass = reduced_mass(body.mass, wall.mass);
  const double closing = way * (wall.velocity[axis] - body.velocity[axis]);
  const bool is_thermal = material.temperature && body.mass != infinite_mass;
  Bounce bounce{.after = {body.velocity, wall.velocity}, .restitution = material.restitution};
  double opening = 0;
  if (is_thermal) {
    thermalize(std::sqrt(*material.temperature / mass), {wall.normal}, rules, random, bounce);
    opening = way * bounce.after.first[axis];
    bounce.after.first[1 - axis] =
        bounce.after.first[1 - axis] * std::sqrt(mass / body.mass) + wall.velocity[1 - axis];
  } else {
    opening = opening_speed(std::abs(closing), mass, 0, rules, bounce);
  }
  bounce.impulse = mass * (closing + opening);
  if (body.mass == infinite_mass) {
    bounce.after.second[axis] = body.velocity[axis] - way * opening;
    bounce.ledger.work = -way * bounce.impulse * body.velocity[axis];
    return bounce;
  }
  bounce.after.second[axis] -= way * bounce.impulse / wall.mass;
  bounce.after.first[axis] = bounce.after.second[axis] + way * opening;
  if (!is_thermal) return bounce;
  const double before = body.velocity[1 - axis];
  const double after = bounce.after.first[1 - axis];
  bounce.ledger.work = body.mass * (after - before) * wall.velocity[1 - axis];
  bounce.ledger.heat =
      (mass * (opening * opening - closing * closing) + body.mass * (after * after - before * before)) / 2 -
      bounce.ledger.work;
  return bounce;
}

// Adds `gain` to the speed at which two disks part along the unit vector `normal`, and keeps their momentum.
Bounce push_apart(const Body& one, const Body& two, Vec2 normal, double distance, double gain) {
  const auto [first, second] = weights(one.mass, two.mass);
  const Vec2 kick = normal * (gain / (first + second));
  Bounce bounce{.after = {one.velocity - kick * second, two.velocity + kick * first}};
  const double impulse = reduced_mass(one.mass, two.mass) * gain;
  bounce.virial = impulse * distance;
  if (one.mass == infinite_mass) bounce.ledger.work += impulse * dot(one.velocity, normal);
  if (two.mass == infinite_mass) bounce.ledger.work -= impulse * dot(two.velocity, normal);
  return bounce;
}

// Turns a pair back that was going `towards` (1 apart, −1 together). If it was slower than `pressed_speed`,
// it leaves at `hop_speed`.
Bounce turn_back(const Body& one, const Body& two, Vec2 offset, double towards, double pressed_speed,
                 double hop_speed) {
  const double distance = length(offset);
  const Vec2 normal = offset / distance;
  const double speed = towards * dot(two.velocity - one.velocity, normal);
  const bool is_pressed = std::abs(speed) < pressed_speed;
  const double back = is_pressed ? hop_speed : std::abs(speed);
  Bounce bounce = push_apart(one, two, normal, distance, -towards * (speed + back));
  bounce.is_pressed = is_pressed;
  if (!bounce.is_pressed) return bounce;
  bounce.rule = Rule::pressed_contact;
  bounce.ledger.added_by_rules = 0.5 * reduced_mass(one.mass, two.mass) * (back * back - speed * speed);
  return bounce;
}

// Below this, adding to the velocities might not change them.
double least_change(const Body& one, const Body& two) {
  return 16 * tolerance::rounding_of_speeds * (taxicab_length(one.velocity) + taxicab_length(two.velocity));
}

}  // namespace

Bounce pull_taut(const Body& one, const Body& two, Vec2 offset, const Regularization& rules) {
  const double least = least_change(one, two);
  return turn_back(one, two, offset, 1, std::max(rules.pressed_speed, least),
                   std::max(rules.hop_speed, least));
}

// The motion along the line of centres has the energy μ u² / 2, which pays for the step if it can:
// u′² = u² − 2 step / μ. A pair that slides along the inside of the edge would meet it without end, so it is
// turned back at a small share of its relative speed at least.
EdgeOutcome meet_edge(const Body& one, const Body& two, Vec2 offset, bool outwards, double step,
                      double least_speed) {
  const double towards = outwards ? 1 : -1;
  const double distance = length(offset);
  const Vec2 normal = offset / distance;
  const Vec2 velocity = two.velocity - one.velocity;
  const double speed = towards * dot(velocity, normal);
  const double mass = reduced_mass(one.mass, two.mass);
  if (mass == 0) return {{.after = {one.velocity, two.velocity}, .ledger = {.work = step}}, true};
  const double left = speed * speed - 2 * step / mass;
  if (left > 0) return {push_apart(one, two, normal, distance, towards * (std::sqrt(left) - speed)), true};
  const double sliding = outwards ? tolerance::hop_at_an_edge * std::abs(cross(velocity, normal)) : 0;
  const double least = std::max({least_speed, sliding, least_change(one, two)});
  return {turn_back(one, two, offset, towards, least, least), false};
}

double energy_along(Vec2 offset, Velocities before, double first_mass, double second_mass) {
  if (std::min(first_mass, second_mass) == infinite_mass) return infinite_mass;
  const double closing = dot(before.first - before.second, offset) / length(offset);
  return 0.5 * reduced_mass(first_mass, second_mass) * closing * closing;
}

Bounce bounce_disks(const Body& one, const Body& two, Vec2 offset, const Material& material,
                    const Regularization& rules) {
  Bounce bounce{.after = {one.velocity, two.velocity}, .restitution = material.restitution};
  const double approach = dot(one.velocity - two.velocity, offset);
  if (!(approach > 0) && !rules.are_pressed_together) return bounce;
  const double distance = length(offset);
  const double closing = approach / distance;
  const double mass = reduced_mass(one.mass, two.mass);
  const double gain = closing + opening_speed(std::abs(closing), mass, material.release, rules, bounce);
  const double impulse = bounce.impulse = mass * gain;
  // A pressed contact may have no closing speed for a restitution to multiply.
  bounce.after = rules.are_pressed_together
                     ? push_apart(one, two, offset / distance, distance, gain).after
                     : collide(offset, one.velocity, two.velocity, one.mass, two.mass, bounce.restitution);
  bounce.virial = impulse * distance;
  if (one.mass == infinite_mass) bounce.ledger.work += impulse * dot(bounce.after.first, offset) / distance;
  if (two.mass == infinite_mass) bounce.ledger.work -= impulse * dot(bounce.after.second, offset) / distance;
  return bounce;
}

Bounce bounce_off_surface(const Body& body, const SurfacePoint& surface, const Material& material,
                          const Regularization& rules, Random random) {
  if (surface.mass != infinite_mass) return bounce_off_free_wall(body, surface, material, rules, random);
  Bounce bounce{.after = {body.velocity, surface.velocity}, .restitution = material.restitution};
  const bool is_thermal = material.temperature && body.mass != infinite_mass;
  if (is_thermal) {
    thermalize(std::sqrt(*material.temperature / body.mass), surface, rules, random, bounce);
  } else {
    reflect(body, surface, rules, bounce);
  }
  if (body.mass == infinite_mass) return bounce;
  const Vec2 after = bounce.after.first;
  const double work = bounce.ledger.work = dot((after - body.velocity) * body.mass, surface.velocity);
  if (is_thermal)
    bounce.ledger.heat = energy_of(body.mass, after) - energy_of(body.mass, body.velocity) - work;
  return bounce;
}

}  // namespace carom
