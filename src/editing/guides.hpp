// Sizes and rates taken from a scene, so that the page suits atoms as well as pool balls.
#pragma once

#include <cstdint>

#include "carom/simulation.hpp"

namespace carom::editing {

// Fixed when a scene is opened: a view that rescaled itself would hide what an edit does.
struct Guides {
  std::uint64_t serial = 0;  // differs for each scene opened
  Bounds extent;
  double speed = 1;
  double mass = 1;         // the mean of the finite ones
  double rate = 1;         // simulated time per second at which the motion is easy to follow
  double usual_speed = 1;  // of a disk with its share of the energy
};

Guides guides_for(const Simulation& simulation);

// Around the box, or else the disks and the obstacles.
Bounds extent_of(const Simulation& simulation);
// The root mean square, over the disks that move. Gravity counts; a scene at rest gets a stand-in.
double typical_speed(const Simulation& simulation);
// The top of a scale of speeds. It holds still, so that heating and cooling show, until the speeds have left
// it.
double speed_scale(const Simulation& simulation, const Guides& guides);

}  // namespace carom::editing
