// The collision rule for two disks. This header stands alone: a game can copy it and use nothing else.
// For the same bits on every machine, compile with -ffp-contract=off and without -ffast-math.
#pragma once

#include <cmath>
#include <limits>

namespace carom {

struct Vec2 {
  double x = 0;
  double y = 0;

  // Axis 0 is x, axis 1 is y.
  constexpr double& operator[](int axis) { return axis == 0 ? x : y; }
  constexpr double operator[](int axis) const { return axis == 0 ? x : y; }
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }
constexpr Vec2 operator*(double k, Vec2 a) { return a * k; }
constexpr Vec2 operator/(Vec2 a, double k) { return {a.x / k, a.y / k}; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }

inline constexpr double never = std::numeric_limits<double>::infinity();
inline constexpr double infinite_mass = std::numeric_limits<double>::infinity();

// How long until two disks touch, or `never`. `offset` and `velocity` are those of disk 2 less those of
// disk 1, and `reach` is the sum of the radii. They touch when |offset + velocity t| = reach; with r and u
// for the two vectors:
//
//   (u·u) t² + 2 (r·u) t + (r·r − reach²) = 0
//
// The smaller root is written with the square root in the denominator, where it adds to −r·u and does
// not cancel it when the disks almost touch. By Lagrange's identity, (r·u)² + (r×u)² = (r·r)(u·u), the
// discriminant equals (u·u) reach² − (r×u)², which keeps its digits for small disks far apart.
// A closing pair that already touches or overlaps gets 0.
inline double time_to_contact(Vec2 offset, Vec2 velocity, double reach) {
  const double closing = -dot(offset, velocity);
  if (closing <= 0) return never;
  const double gap = dot(offset, offset) - reach * reach;
  if (gap <= 0) return 0;
  const double miss = cross(offset, velocity);
  const double discriminant = dot(velocity, velocity) * (reach * reach) - miss * miss;
  if (discriminant <= 0) return never;
  return gap / (std::sqrt(discriminant) + closing);
}

// Two finite numbers in the ratio of two masses. An infinite mass outweighs any finite one entirely,
// and two infinite masses weigh the same.
struct Weights {
  double first;
  double second;
};

constexpr Weights weights(double m1, double m2) {
  if (m1 + m2 < infinite_mass) return {m1, m2};
  return {m1 == infinite_mass ? 1.0 : 0.0, m2 == infinite_mass ? 1.0 : 0.0};
}

struct Velocities {
  Vec2 first;
  Vec2 second;
};

// The velocities after a collision. `p` is the vector P from centre 1 to centre 2.
//
// On a line, keeping the momentum and reversing the relative velocity mirrors each velocity about that of
// the centre of mass, v_tmp. In the plane this happens to the components along P alone. Projecting on P
// itself, not on P / |P|, saves the square root:
//
//   v1r = V1·P      v2r = V2·P      v_tmp = (m1 v1r + m2 v2r) / (m1 + m2)
//   ΔV_i = (1 + e) P / |P|² · (v_tmp − v_ir)                 e = 1 when elastic
//
// The difference v_tmp − v_ir cancels at extreme masses or speeds, so it is taken in its equal form:
//
//   v_tmp − v1r = m2 (V2 − V1)·P / (m1 + m2)      v_tmp − v2r = −m1 (V2 − V1)·P / (m1 + m2)
//
// A parting pair, or P = 0, comes back unchanged.
inline Velocities collide(Vec2 p, Vec2 v1, Vec2 v2, double m1, double m2, double restitution = 1) {
  // A divisor that is the same in every collision tends to round one way, and the energy would drift. So the
  // projection is on Q, a multiple of P that varies: (V2 − V1)·P / P·P = (V2 − V1)·Q / P·Q. Nor is m1 + m2
  // formed.
  const Vec2 q = p * (std::abs(p.x) + std::abs(p.y));
  const double divisor = dot(p, q);
  if (dot(v2 - v1, p) >= 0 || divisor == 0) return {v1, v2};
  const Weights w = weights(m1, m2);
  const double kick = (1 + restitution) * dot(v2 - v1, q) / (w.first * divisor + w.second * divisor);
  return {v1 + p * (kick * w.second), v2 - p * (kick * w.first)};
}

}  // namespace carom
