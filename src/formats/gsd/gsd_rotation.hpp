// How the HOOMD schema stores a particle's rotation.
#pragma once

#include <array>

#include "carom/scene.hpp"

namespace carom::gsd {

struct Rotation {
  std::array<double, 3> moments{};                // of inertia, about the body's own axes
  std::array<double, 4> momentum{};               // the quaternion p = 2 q L, with L along those axes
  std::array<double, 4> orientation{1, 0, 0, 0};  // the quaternion q, which turns them into the box's

  // Of a disk that is not turned, with I = inertia × m r² about every axis.
  static Rotation of(Spin spin, double inertia, double mass, double radius);

  // Along the box's axes. A body does not turn about an axis of its own that has no moment.
  [[nodiscard]] Spin spin() const;
  [[nodiscard]] double moment_about_z() const;
};

}  // namespace carom::gsd
