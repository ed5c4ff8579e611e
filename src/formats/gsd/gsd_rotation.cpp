#include "formats/gsd/gsd_rotation.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"
#include "formats/frames/inertia.hpp"

namespace carom::gsd {
namespace {

using Quaternion = std::array<double, 4>;

Quaternion hamilton_product(const Quaternion& a, const Quaternion& b) {
  return {a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
          a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
          a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
          a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0]};
}

Quaternion conjugate_of(const Quaternion& q) { return {q[0], -q[1], -q[2], -q[3]}; }

Quaternion unit_quaternion(const Quaternion& q) {
  const double norm = std::sqrt(hamilton_product(q, conjugate_of(q))[0]);
  return norm > 0 ? Quaternion{q[0] / norm, q[1] / norm, q[2] / norm, q[3] / norm} : Quaternion{1, 0, 0, 0};
}

// q v q*
Quaternion rotated_by(const Quaternion& q, const Quaternion& vector) {
  return hamilton_product(hamilton_product(q, vector), conjugate_of(q));
}

}  // namespace

Rotation Rotation::of(Spin spin, double inertia, double mass, double radius) {
  const double moment = moment_of_inertia(inertia, mass, radius);
  const double twice = 2 * moment;
  return {{moment, moment, moment}, {0, twice * spin.x, twice * spin.y, twice * spin.z}};
}

// L is the vector part of q* p / 2, and along each of the body's axes ω = L / I.
Spin Rotation::spin() const {
  const Quaternion q = unit_quaternion(orientation);
  Quaternion own = hamilton_product(conjugate_of(q), momentum);
  own[0] = 0;
  for (std::size_t axis = 0; axis < 3; ++axis)
    own[axis + 1] = moments[axis] > 0 ? own[axis + 1] / 2 / moments[axis] : 0;
  const Quaternion omega = rotated_by(q, own);
  const double noise = tolerance::single_precision_zero *
                       std::max({std::abs(omega[1]), std::abs(omega[2]), std::abs(omega[3])});
  const auto part = [&](std::size_t index) { return std::abs(omega[index]) <= noise ? 0 : omega[index]; };
  return {part(1), part(2), part(3)};
}

// With n the box's z along the body's axes, it is Σ I n².
double Rotation::moment_about_z() const {
  const Quaternion n = rotated_by(conjugate_of(unit_quaternion(orientation)), {0, 0, 0, 1});
  const double moment = moments[0] * n[1] * n[1] + moments[1] * n[2] * n[2] + moments[2] * n[3] * n[3];
  return moment > tolerance::single_precision_zero * std::max({moments[0], moments[1], moments[2]}) ? moment
                                                                                                    : 0;
}

}  // namespace carom::gsd
