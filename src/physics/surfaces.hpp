// How long a disk flies before it meets something flat or round that is not a disk.
#pragma once

#include <algorithm>
#include <cmath>

#include "physics/body.hpp"

namespace carom {

// The first time at which gap + rate t + acceleration t² / 2 falls through zero, or `never`.
//
// With D = rate² − 2 acceleration gap, the falling root is −(rate + √D) / acceleration, which equals
// 2 gap / (√D − rate). Each form is used where its two terms have the same sign.
// Rounding can leave a disk just inside a surface, with a negative gap. If it is moving in, the contact
// is now; if it cannot rise out, the contact is at the top of its arc.
inline double time_to_close(double gap, double rate, double acceleration) {
  if (acceleration == 0) return rate < 0 ? std::max(gap, 0.0) / -rate : never;
  const double discriminant = rate * rate - 2 * acceleration * gap;
  if (rate < 0) {
    if (gap <= 0) return 0;
    return discriminant < 0 ? never : 2 * gap / (std::sqrt(discriminant) - rate);
  }
  if (acceleration > 0) return never;
  return (rate + std::sqrt(std::max(discriminant, 0.0))) / -acceleration;
}

// The flat part of a segment, which has two sides.
struct Face {
  Vec2 origin;
  Vec2 along;  // a unit vector
  double length = 0;

  [[nodiscard]] Vec2 normal() const { return {-along.y, along.x}; }
};

// A face reaches `overhang` past each end, so that nothing slips between it and the round ends.
double time_to_face(const Face& face, Motion disk, double radius, double overhang, Vec2 gravity);

// `disk` is relative to the centre, and `reach` is the distance between the centres at contact.
double time_to_circle(Motion disk, double reach, Vec2 gravity);
double time_to_ring(Motion disk, double reach, Vec2 gravity);

}  // namespace carom
