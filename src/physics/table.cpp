#include "physics/table.hpp"

namespace carom {
namespace {

// Rolling means that the lowest point, whose velocity is u = V + r ẑ × ω, is at rest.
Spin rolling_spin(Vec2 velocity, double radius, double upright) {
  return {0 - velocity.y / radius, velocity.x / radius, upright};
}

TablePlan against(Gait gait, Vec2 way, double deceleration, double gain) {
  const double speed = length(way);
  if (deceleration == 0) return {gait};
  return {gait, way * (-deceleration / speed), speed / (deceleration * gain)};
}

}  // namespace

// Friction against u slows V by μ g, and its torque slows r ẑ × ω by 1/k of that. So u keeps its direction,
// and is gone after |u| / (μ g (1 + 1/k)).
TablePlan plan_on_table(const TableMotion& disk, const TableTop& table, double inertia) {
  const auto& [velocity, spin, radius] = disk;
  const bool is_ball = table.rolling && radius > 0;
  const Vec2 slip = velocity + Vec2{-spin.y, spin.x} * radius;
  if (is_ball && length(slip) > tolerance::rounding_of_speeds * taxicab_length(velocity))
    return against(Gait::slipping, slip, table.sliding * table.g, 1 + 1 / inertia);
  if (length(velocity) > 0)
    return against(is_ball ? Gait::rolling : Gait::gliding, velocity,
                   (is_ball ? *table.rolling : table.sliding) * table.g, 1);
  const bool spins_down = spin.z != 0 && table.spinning > 0;
  return {
      Gait::resting, {}, spins_down ? std::abs(spin.z) / spin_braking(disk.radius, table, inertia) : never};
}

// The force m a acts at −r ẑ, so dω/dt = −ẑ × a / (k r).
Spin spin_on_table(const TableMotion& disk, Gait gait, Vec2 acceleration, double delay, const TableTop& table,
                   double inertia) {
  if (disk.radius == 0) return {};
  const double left = std::abs(disk.spin.z) - spin_braking(disk.radius, table, inertia) * delay;
  const double upright = left > 0 ? std::copysign(left, disk.spin.z) : 0;
  if (gait == Gait::rolling) return rolling_spin(disk.velocity + acceleration * delay, disk.radius, upright);
  if (gait != Gait::slipping) return {0, 0, upright};
  const Vec2 turn = acceleration * (delay / (inertia * disk.radius));
  return {disk.spin.x + turn.y, disk.spin.y - turn.x, upright};
}

void end_table_flight(TableMotion& disk, Gait gait, double speed) {
  if (gait != Gait::slipping || taxicab_length(disk.velocity) <= tolerance::rounding_of_speeds * speed)
    disk.velocity = {};
  if (disk.radius > 0)
    disk.spin = rolling_spin(disk.velocity, disk.radius, gait == Gait::resting ? 0 : disk.spin.z);
}

}  // namespace carom
