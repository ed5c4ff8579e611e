// Walls that move: where one is, and when something meets it. All is along the wall's axis.
#pragma once

#include "carom/scene.hpp"

namespace carom {

struct AxialMotion {
  double place = 0;
  double velocity = 0;
  double acceleration = 0;

  [[nodiscard]] AxialMotion after(double delay) const {
    if (acceleration == 0) return {place + velocity * delay, velocity};
    return {place + (velocity + acceleration * (0.5 * delay)) * delay, velocity + acceleration * delay,
            acceleration};
  }
};

// A side of the box that stands still or moves evenly.
struct Plane {
  int axis = 0;
  double inwards = 1;  // 1 if the disks are on its higher side, and else −1
  double place = 0;    // at time 0
  double velocity = 0;
};

// A wall's way from its last event, which for any but a free wall is the start of the epoch.
struct WallFlight {
  int axis = 0;
  double time = 0;
  AxialMotion start;  // without the velocity of its vibration
  double mass = infinite_mass;
  const Vibration* vibration = nullptr;

  [[nodiscard]] AxialMotion at(double local_time) const;
};

// The remainder is exact, so a late time has as good a phase as an early one.
double phase_after(const Vibration& vibration, double time);

// When a thing that is at `other` at the time `start` has come within `reach` of the wall, or `never`. `side`
// is 1 if it is on the wall's higher side, and else −1.
double time_at_wall(AxialMotion other, double start, const WallFlight& wall, double side, double reach);

}  // namespace carom
