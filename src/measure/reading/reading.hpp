// The physics of the default measurements: what a reading means.
#pragma once

#include "carom/meter.hpp"

namespace carom {

// Whether a box or obstacles hold the disks in.
inline bool is_contained(const Reading& reading) { return reading.size != Vec2{} || reading.room.area > 0; }
// An infinite mass is an obstacle to the rest.
inline bool has_infinite_masses(const Reading& reading) {
  return reading.sums.finite_disks < reading.sums.disks;
}
inline bool is_obstructed(const Reading& reading) {
  return reading.has_obstacles || has_infinite_masses(reading);
}

// Of the space that the disks have, or else of the box.
inline Vec2 span_of(const Reading& reading) {
  return reading.room.area > 0 ? reading.room.span : reading.size;
}

// Points pass through each other.
inline bool has_colliders(const Reading& reading) {
  return reading.sums.disks > 1 && reading.sums.squared_radius > 0;
}

// The area that the disks have, and the length that they can reach of a side of a surface.
double area_of(const Reading& reading);
std::optional<double> length_of(const Reading& reading, std::size_t surface, std::size_t side);

// The survey takes several times as long as the rest. Without it, a local flow counts as heat.
Reading take_reading_without_survey(const Simulation& simulation);

// The motion of the disks as a whole, in the ways that their surroundings keep up. It is not heat.
struct Flow {
  Vec2 velocity;
  double axes = 0;  // along which that is the centre of mass's, and so takes a degree of freedom
  double angular_velocity = 0;
  bool turns = false;  // which takes one too
};
Flow flow_of(const Reading& reading);

// The centre of the obstacles, if they are rings and circles that have one.
std::optional<Vec2> common_centre(const Scene& surroundings);

// kT, from the motion that is not flow; absent if there is none, or nothing holds the disks in.
std::optional<double> temperature_of(const Reading& reading);
std::optional<double> temperature_of(const Simulation& simulation);

// Of some of the disks, whose kT is heat / freedoms.
struct Warmth {
  double heat = 0;
  double freedoms = 0;

  Warmth& operator+=(const Warmth& other) { return *this = {heat + other.heat, freedoms + other.freedoms}; }
};
// Of that kind, or with 0 of the whole.
Warmth warmth_of(const Reading& reading, std::size_t kind);

// A guess from kinetic theory at the time in which there is one event per disk.
double time_per_event(const Reading& reading);

}  // namespace carom
