// Files give each particle a moment of inertia I, but a scene has one k = I / m r² for all its disks.
#pragma once

#include "formats/frames/reading.hpp"

namespace carom {

// Of a solid ball, which is what LAMMPS takes a sphere for, in two dimensions too.
inline constexpr double ball_inertia = 0.4;

// I, or 0 for an infinite mass.
inline double moment_of_inertia(double inertia, double mass, double radius) {
  return mass == infinite_mass ? 0 : inertia * mass * radius * radius;
}
// k, or 0 if the particle cannot turn.
double inertia_share(double moment, double mass, double radius);

// Gives the scene the k of the frame's disks. Throws InputError if they differ where that matters.
void adopt_inertia(const Input& input, FileFrame& frame, bool with_notes);

}  // namespace carom
