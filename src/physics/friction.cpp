#include "physics/friction.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Of the point of a side that lies `outwards` (1 or −1) along the normal.
Vec2 surface_velocity(const ContactBody& side, Vec2 normal, double outwards) {
  const Vec2 tangent{-normal.y, normal.x};
  const double arm = outwards * side.radius;
  return {dot(side.velocity, tangent) + arm * side.spin.z, -arm * dot({side.spin.x, side.spin.y}, tangent)};
}

}  // namespace

Vec2 slip_between(const ContactBody& one, const ContactBody& two, Vec2 normal) {
  return surface_velocity(one, normal, 1) - surface_velocity(two, normal, -1);
}

void apply_friction(ContactBody& one, ContactBody& two, Vec2 normal, Vec2 impulse, double inertia) {
  const Vec2 tangent{-normal.y, normal.x};
  const auto push = [&](ContactBody& side, double sign) {
    if (mobility_of(side) == 0) return;
    const Vec2 turn = impulse / (inertia * side.mass * side.radius);
    side.velocity = side.velocity + tangent * (sign * impulse.x / side.mass);
    side.spin = {side.spin.x - tangent.x * turn.y, side.spin.y - tangent.y * turn.y, side.spin.z + turn.x};
  };
  push(one, 1);
  push(two, -1);
}

void account_friction(const ContactBody& one, const ContactBody& two, Vec2 normal, Vec2 impulse,
                      Ledger& ledger) {
  ledger.lost += 0.5 * (mobility_of(one) + mobility_of(two)) * impulse.y * impulse.y;
  if (mobility_of(two) == 0) ledger.work += dot(impulse, surface_velocity(two, normal, -1));
  if (mobility_of(one) == 0) ledger.work -= dot(impulse, surface_velocity(one, normal, 1));
}

// The slip s is the part of V1 − V2 + (r1 ω1 + r2 ω2) × n across n. An impulse P across n on the first, and
// −P on the second, turns each by n × P / (k m r), and so changes the slip by C P, with
//
//   C = (1/m1 + 1/m2) (1 + 1/k)
//
// P is against the slip, and takes away the share q of it: 1 + β, unless Coulomb's limit f J allows less.
// That costs the energy |s|² q (1 − q / 2) / C. The table takes the vertical momentum of balls, and its
// energy.
Friction rub(ContactBody& one, ContactBody& two, Vec2 normal, double normal_impulse, const Material& material,
             double inertia, Ledger& ledger) {
  const Vec2 before = slip_between(one, two, normal);
  Friction friction{
      material.friction, material.tangential_restitution, inertia, normal_impulse, before, 0, {}};
  const double slip = length(friction.slip);
  const double inverse_mass = 1 / one.mass + 1 / two.mass;  // of the reduced mass
  if (slip == 0 || inverse_mass == 0 || !(normal_impulse > 0)) return friction;

  const double compliance = inverse_mass * (1 + 1 / inertia);
  const double share =
      std::min(1 + material.tangential_restitution, material.friction * normal_impulse * compliance / slip);
  friction.to_grip = (1 + material.tangential_restitution) * slip / compliance;
  friction.impulse = friction.slip * (-share / compliance);
  ledger.lost += slip * slip * share * (1 - share / 2) / compliance;
  account_friction(one, two, normal, friction.impulse, ledger);
  apply_friction(one, two, normal, friction.impulse, inertia);
  return friction;
}

Spin thermal_spin(double temperature, const Body& body, double inertia, bool is_ball, Random random) {
  const double spread = std::sqrt(temperature / (inertia * body.mass)) / body.radius;
  const double upright = random.normal().x * spread;
  const Vec2 level = is_ball ? random.normal() * spread : Vec2{};
  return {level.x, level.y, upright};
}

}  // namespace carom
