// Typical sizes and speeds of a scene. The view, the pace of play and the defaults of edits follow them, so
// that all suit atoms as well as pool balls.
#pragma once

#include <cstdint>

#include "carom/drawing.hpp"
#include "carom/simulation.hpp"

namespace carom {

// Fixed when a scene is opened: a view that rescaled itself would hide what an edit does.
struct Guides {
  std::uint64_t serial = 0;  // differs for each scene opened
  Bounds extent;
  double speed = 1;
  double mass = 1;         // the mean of the finite ones
  double rate = 1;         // simulated time per second at which the motion is easy to follow
  double usual_speed = 1;  // of a disk with an equal share of the kinetic energy
};

Guides guides_for(const Simulation& simulation);

struct FiniteMasses {
  double count = 0;
  double sum = 0;
  double inverses = 0;
};

FiniteMasses finite_masses(const Simulation& simulation);

// Around the box, or else the disks and the obstacles.
Bounds extent_of(const Simulation& simulation);
// The root mean square speed of the disks that move, with what gravity or a cue would add. For a scene at
// rest, an eighth of its size.
double typical_speed(const Simulation& simulation);
// The top of an axis of speeds. It stays put while the disks are heated or cooled, so that this shows, and
// moves by a factor of four only when their speeds no longer fit it.
double speed_scale(const Simulation& simulation, const Guides& guides);

// Kinds take their colours in the scene's order, so that removing a disk changes none.
Palette palette_of(const Simulation& simulation);

}  // namespace carom
