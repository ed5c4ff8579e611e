// What follows from a reading: the room, the flow of the whole, and the temperature.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "measure/flow/flow.hpp"
#include "measure/reading/reading.hpp"

namespace carom {

// An empty box is known by its size alone.
double area_of(const Reading& reading) {
  return is_obstructed(reading) ? reading.room.area : reading.size.x * reading.size.y;
}

std::optional<double> length_of(const Reading& reading, std::size_t surface, std::size_t side) {
  if (!is_obstructed(reading) && surface < wall_count && side == Side::inside && reading.size != Vec2{})
    return reading.periodic[surface / 2] ? std::nullopt : std::optional(reading.size[1 - int(surface / 2)]);
  return surface < reading.room.surfaces.size() ? reading.room.surfaces[surface][side] : std::nullopt;
}

// A momentum that is kept is no part of the thermal motion. Any other flow must stand out from that motion
// (local_flow.hpp). Points do not share their angular momentum, and with that of a few disks the energy
// of the turning swings as widely as the heat.
Flow flow_of(const Reading& reading) {
  const Reading::Sums& sums = reading.sums;
  Flow flow;
  if (reading.keeps_angular_momentum) {
    flow.turns = sums.finite_disks >= fewest_that_flow && sums.squared_radius > 0;
    if (flow.turns) flow.angular_velocity = sums.angular_momentum / sums.moment_of_inertia;
    return flow;
  }
  flow.velocity = reading.box_velocity;
  flow.axes = reading.box_share.x + reading.box_share.y;
  for (int axis = 0; axis < 2; ++axis) {
    if (!reading.keeps_momentum[axis] || sums.mass == 0) continue;
    flow.velocity[axis] = sums.momentum[axis] / sums.mass;
    flow.axes += 1;
  }
  return flow;
}

// Each degree of freedom holds kT / 2. Seen from the flow V, the energy is E − V·p + M V² / 2, and a turning
// takes ω L / 2 more.
std::optional<double> temperature_of(const Reading& reading) {
  const Reading::Sums& sums = reading.sums;
  const auto [velocity, axes, angular_velocity, turns] = flow_of(reading);
  const double freedoms = 2 * sums.finite_disks - axes - (turns ? 1 : 0);
  if (freedoms <= 0 || !is_contained(reading)) return std::nullopt;
  if (reading.survey.has_flow()) return reading.survey.temperatures[0];
  double heat = sums.kinetic_energy - angular_velocity * sums.angular_momentum / 2;
  for (int axis = 0; axis < 2; ++axis) {
    const double own = sums.momentum[axis] / sums.mass;
    heat -= velocity[axis] * (sums.momentum[axis] + sums.mass * (own - velocity[axis])) / 2;
  }
  return 2 * std::max(heat, 0.0) / freedoms;
}

// As above for a part of the disks. The flow takes its degrees of freedom from each part by its share of the
// mass, or of the moment of inertia I. Seen from a turning ω, the part's energy is E − ω L + I ω² / 2.
ThermalSums thermal_sums_of(const Reading& reading, std::size_t kind) {
  const Reading::Sums& part = kind == 0 ? reading.sums : reading.kinds[kind - 1];
  if (part.finite_disks == 0 || !temperature_of(reading)) return {};
  const auto [velocity, axes, turning, turns] = flow_of(reading);
  const double heat =
      2 * (part.kinetic_energy - dot(velocity, part.momentum) - turning * part.angular_momentum) +
      part.mass * dot(velocity, velocity) + part.moment_of_inertia * turning * turning;
  const double taken = axes * part.mass / reading.sums.mass +
                       (turns ? part.moment_of_inertia / reading.sums.moment_of_inertia : 0);
  const double freedoms = 2 * part.finite_disks - taken;
  return {reading.survey.has_flow() ? reading.survey.temperatures[kind] * freedoms : std::max(heat, 0.0),
          freedoms};
}

std::optional<double> temperature_of(const Simulation& simulation) {
  return temperature_of(take_reading(simulation));
}

// A disk sweeps a strip two diameters wide, at about 1.4 times the mean speed relative to the others, which
// crowd it by about 1 / (1 − η)²; two disks share each collision. It also crosses the box.
double time_per_event(const Reading& reading) {
  const Reading::Sums& sums = reading.sums;
  if (sums.speed == 0 || !is_contained(reading)) return 1;
  const Vec2 span = span_of(reading);
  const double area = reading.room.area > 0 ? reading.room.area : span.x * span.y;
  const double room = std::max(1 - std::numbers::pi * sums.squared_radius / area, 0.01);
  const double per_length =
      2.8 * std::sqrt(sums.squared_radius * sums.disks) / (area * room * room) + 1 / span.x + 1 / span.y;
  return sums.disks / (sums.speed * per_length);
}

}  // namespace carom
