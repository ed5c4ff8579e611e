// A reading is all that the means of every run need to know of one moment. This says what it holds, and what
// follows from it.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include "base/archive.hpp"
#include "carom/simulation.hpp"
#include "measure/enclosure/room.hpp"
#include "scene/features.hpp"

namespace carom {

class Enclosure;

namespace feature_sets {
// A reading knows what these do to the energy and the momentum of the disks, in flight and at contacts.
inline constexpr Features known_to_readings =
    hard_disks | Features{table} | pair_potentials | changing_population;
// These act on disks away from any surface, so no pressure accounts for them.
inline constexpr Features outside_forces{anchors, table};
inline constexpr Features heat_baths{thermal_walls, thermostat};
}  // namespace feature_sets

// What a search for local flow has found. Each list has an entry for the whole and then for each kind, or is
// empty.
struct FlowSurvey {
  std::vector<double> temperatures = {};  // about a flow that stands clearly above the thermal noise
  std::vector<double> faint_flow = {};    // or else what a fainter flow may add to kT, noise included
  bool may_spread = false;                // the disks leave much of their room empty
  double crossing_time = never;           // in which a flow could come or go

  [[nodiscard]] bool has_flow() const { return !temperatures.empty(); }
  void transfer(Archive& archive) { archive(temperatures, faint_flow, may_spread, crossing_time); }
};

struct Reading {
  // Over some disks. Those of the parts of a system add up.
  struct Sums {
    double disks = 0;
    double speed = 0;
    double squared_radius = 0;
    // Of the finite masses alone.
    double finite_disks = 0;
    double mass = 0;
    double kinetic_energy = 0;
    Vec2 momentum;
    // About the common centre of the obstacles, where they are rings and circles that have one.
    double moment_of_inertia = 0;
    double angular_momentum = 0;
    double moving_infinite_masses = 0;
    double straight_distance = 0;  // since their last events, at their present speeds

    void transfer(Archive& archive);
  };

  double time = 0;
  Totals totals;
  Sums sums;
  Vec2 size;  // of the box; 0 in the open plane
  std::array<bool, 2> periodic{};
  Features features = {};  // in which dividers count as obstacles
  Room room = {};
  Vec2 box_velocity = {};  // along each axis on which both walls move the same way
  bool keeps_angular_momentum = false;
  std::uint64_t changes_made = 0;
  double next_change = never;
  std::vector<Sums> kinds = {};          // of each that the surroundings list
  std::array<bool, 2> keeps_momentum{};  // along each axis, but for gravity
  Vec2 box_share = {};     // of the mass that travels, which the disks have, between two free walls
  bool settles = false;    // gravity presses the disks against something
  bool is_driven = false;  // the surroundings may keep up a local flow
  bool flow_may_grow = false;
  bool is_isolated = false;    // nothing can change the kinetic energy, so `flights` stand still
  bool has_integrals = false;  // whether the next two were read
  // Those of the totals, with the flights in progress.
  double distance = 0;
  std::vector<FlightTotals> flights = {};
  FlowSurvey survey = {};
  double swing_time = never;        // in which a free or vibrating wall turns back
  std::uint64_t curves_to_cut = 0;  // into chambers at each reading, since one of them moves

  [[nodiscard]] bool has(Feature feature) const { return features.has(feature); }
  [[nodiscard]] bool disks_come_or_go() const { return features.has_any(feature_sets::changing_population); }
  void transfer(Archive& archive);
};

// Stores one flag for each set, which says whether any of its features is present.
void transfer_flags(Archive& archive, Features& features, std::initializer_list<Features> sets);

Reading take_reading(const Simulation& simulation);
// The survey takes several times as long as the rest. Without it, a local flow counts as heat.
Reading take_reading_without_survey(const Simulation& simulation);
// The reading must be of the simulation's present moment.
std::shared_ptr<const Enclosure> enclosure_of(const Simulation& simulation, const Reading& reading);

// Whether a box or obstacles hold the disks in.
inline bool is_contained(const Reading& reading) { return reading.size != Vec2{} || reading.room.area > 0; }
inline bool is_torus(const Reading& reading) { return reading.periodic[0] && reading.periodic[1]; }
// An infinite mass is an obstacle to the rest.
inline bool has_infinite_masses(const Reading& reading) {
  return reading.sums.finite_disks < reading.sums.disks;
}
inline bool is_obstructed(const Reading& reading) {
  return reading.has(Feature::obstacles) || has_infinite_masses(reading);
}

// Of the space that the disks have, or else of the box.
inline Vec2 span_of(const Reading& reading) {
  return reading.room.area > 0 ? reading.room.span : reading.size;
}

// The share of the box that the disks cover, whatever obstacles it holds.
inline double packing_of_box(const Reading& reading) {
  return std::numbers::pi * reading.sums.squared_radius / (reading.size.x * reading.size.y);
}
// The root mean square; 0 if there is no disk.
inline double typical_diameter(const Reading& reading) {
  return 2 * std::sqrt(reading.sums.squared_radius / std::max(reading.sums.disks, 1.0));
}

// Points pass through each other.
inline bool has_colliders(const Reading& reading) {
  return reading.sums.disks > 1 && reading.sums.squared_radius > 0;
}

// The area that the disks have, and the length that they can reach of a side of a surface.
double area_of(const Reading& reading);
std::optional<double> length_of(const Reading& reading, std::size_t surface, std::size_t side);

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

// Over some disks: Σ m |v|², with v less the flow, and the degrees of freedom that are left. Their kT is the
// ratio of the two.
struct ThermalSums {
  double heat = 0;
  double freedoms = 0;

  ThermalSums& operator+=(const ThermalSums& other) {
    return *this = {heat + other.heat, freedoms + other.freedoms};
  }
};
// Of that kind, or with 0 of the whole.
ThermalSums thermal_sums_of(const Reading& reading, std::size_t kind);

// A guess from kinetic theory at the time in which there is one event per disk.
double time_per_event(const Reading& reading);

}  // namespace carom
