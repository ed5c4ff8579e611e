#include "measure/reading/reading.hpp"

#include "dynamics/changes/schedule.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/flight_integrals.hpp"
#include "dynamics/state/flights.hpp"
#include "measure/enclosure/enclosure.hpp"
#include "measure/reading/format_mark.hpp"
#include "measure/reading/local_flow.hpp"
#include "scene/walls.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

Reading::Sums sum_of(Reading::Sums one, Reading::Sums other) {
  other.disks += one.disks;
  other.speed += one.speed;
  other.squared_radius += one.squared_radius;
  other.finite_disks += one.finite_disks;
  other.mass += one.mass;
  other.kinetic_energy += one.kinetic_energy;
  other.momentum = other.momentum + one.momentum;
  other.moment_of_inertia += one.moment_of_inertia;
  other.angular_momentum += one.angular_momentum;
  other.moving_infinite_masses += one.moving_infinite_masses;
  other.straight_distance += one.straight_distance;
  return other;
}

// Over the disks of one kind, or all for kind 0. Summed in batches, so that a million disks lose no more
// digits than a thousand.
Reading::Sums sum_over_disks(State& state, double kind) {
  constexpr std::size_t batch = 1024;
  Reading::Sums sums;
  const DiskKind* const kinds = kind == 0 ? nullptr : state.column<DiskKind>().data();
  const std::optional<Vec2> centre = common_centre(state.surroundings);
  for (std::size_t first = 0; first < state.size(); first += batch) {
    Reading::Sums part;
    for (std::size_t index = first; index < std::min<std::size_t>(first + batch, state.size()); ++index) {
      if (kinds != nullptr && kinds[index].value != KindIndex(kind)) continue;
      const Body& body = state.bodies[index];
      const auto [position, velocity] = motion_of(state, index);
      const double squared_speed = dot(velocity, velocity);
      part.disks += 1;
      const double speed = std::sqrt(squared_speed);
      part.speed += speed;
      part.straight_distance += speed * (state.clock.now - body.time);
      part.squared_radius += body.radius * body.radius;
      if (body.mass == infinite_mass) {
        part.moving_infinite_masses += squared_speed > 0 ? 1 : 0;
        continue;
      }
      part.finite_disks += 1;
      part.mass += body.mass;
      part.kinetic_energy += body.mass * squared_speed;
      part.momentum = part.momentum + velocity * body.mass;
      if (!centre) continue;
      const Vec2 arm = position - *centre;
      part.moment_of_inertia += body.mass * dot(arm, arm);
      part.angular_momentum += body.mass * cross(arm, velocity);
    }
    part.kinetic_energy /= 2;
    sums = sum_of(sums, part);
  }
  return sums;
}

constexpr Query<Reading::Sums> sums_query{"reading", sum_over_disks, sum_of};

// Any obstacle may, but for a smooth, straight rail that goes all the way round a periodic axis.
bool may_push_along(const Obstacle& obstacle, int axis, const Scene& scene) {
  const ObstacleTraits& traits = obstacle.traits;
  const double period = periods(scene)[axis];
  const auto* rail = std::get_if<Segment>(&obstacle.shape);
  if (period == 0 || rail == nullptr) return true;
  const Vec2 span = rail->to - rail->from;
  return span[1 - axis] != 0 || std::abs(span[axis]) < period || traits.temperature ||
         traits.friction.value_or(scene.wall_friction) > 0;
}

bool is_hindered_along(int axis, const Scene& scene, const Reading& reading) {
  const auto pushes = [&](const Obstacle& obstacle) { return may_push_along(obstacle, axis, scene); };
  return has_infinite_masses(reading) || any_of(scene.obstacles, pushes);
}

// Whether nothing but gravity and the box's own walls can push the disks along an axis.
bool is_left_to_its_box(int axis, const Scene& scene, const Reading& reading) {
  using namespace feature_sets;
  constexpr Features allowed =
      known_to_readings - Features{thermostat} - outside_forces - changing_population;
  return reading.features.are_within(allowed) && !is_hindered_along(axis, scene, reading);
}

// Between two free walls the gas carries the box along. Their common centre of mass moves smoothly.
void read_free_box(const Box& box, int axis, Reading& reading) {
  double mass = reading.sums.mass;
  double momentum = reading.sums.momentum[axis];
  for (const int wall : {2 * axis, 2 * axis + 1}) {
    mass += *box.wall_mass[wall];
    momentum += *box.wall_mass[wall] * box.wall_velocity[wall];
  }
  for (const Divider& divider : box.dividers) {
    mass += divider.axis() == axis ? divider.mass : 0;
    momentum += divider.axis() == axis ? divider.mass * divider.velocity : 0;
  }
  reading.box_velocity[axis] = momentum / mass;
  reading.box_share[axis] = reading.sums.mass / mass;
}

void read_box(const Scene& scene, const Box& box, Reading& reading) {
  reading.size = box.bounds->max - box.bounds->min;
  reading.periodic = box.periodic;
  for (int axis = 0; axis < 2; ++axis) {
    const double low = box.wall_velocity[2 * axis];
    const double high = box.wall_velocity[2 * axis + 1];
    // A free wall beside a fixed one only trembles, and obstacles hold a gas back.
    const int free_ones =
        int(box.wall_mass[2 * axis].has_value()) + int(box.wall_mass[2 * axis + 1].has_value());
    if (free_ones == 2 && is_left_to_its_box(axis, scene, reading)) read_free_box(box, axis, reading);
    if (free_ones == 0 && low * high > 0) reading.box_velocity[axis] = (low + high) / 2;
  }
  if (!is_obstructed(reading)) reading.room = room_of_empty_box(box);
}

// What the surroundings do to the motion of the whole.
void read_forces(const Scene& scene, Reading& reading) {
  const bool has_smooth_walls =
      is_torus(reading) || (scene.wall_friction == 0 && !reading.features.has_any(feature_sets::heat_baths));
  bool may_stream = false;
  for (int axis = 0; axis < 2; ++axis) {
    const bool is_open = reading.periodic[axis];
    reading.keeps_momentum[axis] = is_open && has_smooth_walls && is_left_to_its_box(axis, scene, reading);
    reading.settles = reading.settles ||
                      (scene.gravity[axis] != 0 && (!is_open || is_hindered_along(axis, scene, reading)));
    may_stream = may_stream || (is_open && (scene.gravity[axis] != 0 || !scene.obstacles.empty()));
  }
  reading.is_driven = (may_stream || reading.has(Feature::sliding_walls) || !scene.sources.empty()) &&
                      flow_of(reading).axes == 0;
}

Features features_to_read(const Simulation& simulation) {
  const Scene& scene = state_of(simulation).surroundings;
  // A World knows its features without a look at every obstacle.
  const World* world = parts_of(simulation).trajectory.world();
  Features features = world != nullptr ? world->features() : features_of(scene);
  if (scene.box && !scene.box->dividers.empty()) features = features | Features{Feature::obstacles};
  if (features.has(Feature::membranes) && !any_of(scene.obstacles, is_membrane))
    features = features - Features{Feature::membranes};
  return features;
}

void read_room(const Simulation& simulation, Reading& reading) {
  const Scene& scene = state_of(simulation).surroundings;
  const std::shared_ptr<const Enclosure> enclosure = enclosure_of(simulation, reading);
  reading.room = enclosure->room();
  if (reading.sums.moving_infinite_masses > 0 || (scene.box && walls_move(*scene.box)))
    reading.curves_to_cut = enclosure->curve_count();
  using namespace feature_sets;
  constexpr Features exert_no_torque =
      fixed_boundaries | moving_walls | (pair_potentials - outside_forces) |
      (contact_laws - Features{rough_disks, rough_surfaces, thermal_obstacles}) | Features{lone_reactions};
  reading.keeps_angular_momentum = enclosure->is_round() && reading.sums.moment_of_inertia > 0 &&
                                   !has_infinite_masses(reading) &&
                                   reading.features.are_within(exert_no_torque);
}

double swing_time_of(const Box& box, const Reading& reading) {
  double time = has_free_walls(box) ? time_per_event(reading) : never;
  for (const std::optional<Vibration>& vibration : box.wall_vibration)
    time = std::min(time, vibration ? vibration->period / 2 : never);
  // A power of two, so that the rounding of a sum cannot move the readings.
  return time > 0 && time < never ? std::ldexp(1.0, std::ilogb(time)) : never;
}

void read_flights(const Simulation& simulation, Reading& reading) {
  const State& state = state_of(simulation);
  const World* world = parts_of(simulation).trajectory.world();
  const FlightIntegrals integrals =
      world != nullptr ? world->flight_integrals() : FlightIntegrals(state, features_of(state));
  reading.has_integrals = true;
  reading.is_isolated = integrals.is_isolated();
  reading.flow_may_grow = flow_may_grow(state.surroundings);
  if (reading.is_isolated) {
    reading.distance = state.totals.distance + reading.sums.straight_distance;
    return;
  }
  FlightsSoFar sums = integrals.until(state, FlightsEnd::now);
  reading.distance = sums.distance;
  reading.flights = std::move(sums.by_kind);
}

}  // namespace

std::optional<Vec2> common_centre(const Scene& surroundings) {
  std::optional<Vec2> centre;
  for (const Obstacle& obstacle : surroundings.obstacles) {
    if (is_thin(obstacle.shape)) return std::nullopt;
    const Curve curve = curves_of(obstacle.shape).front();
    if (curve.from != centre.value_or(curve.from)) return std::nullopt;
    centre = curve.from;
  }
  return centre;
}

std::shared_ptr<const Enclosure> enclosure_of(const Simulation& simulation, const Reading& reading) {
  const Reading::Sums& sums = reading.sums;
  return Enclosure::of(simulation, {sums.disks - sums.finite_disks, sums.moving_infinite_masses > 0,
                                    reading.disks_come_or_go()});
}

Reading take_reading(const Simulation& simulation) {
  Reading reading = take_reading_without_survey(simulation);
  reading.survey = survey_flow(state_of(simulation), reading);
  return reading;
}

Reading take_reading_without_survey(const Simulation& simulation) {
  const State& state = state_of(simulation);
  const Scene& scene = state.surroundings;
  Reading reading;
  reading.time = state.time();
  reading.totals = state.totals;
  reading.features = features_to_read(simulation);
  reading.changes_made = count_changes_made(state);
  reading.next_change = next_change(state).time;
  for (std::size_t kind = 1; kind <= scene.kinds.size(); ++kind)
    reading.kinds.push_back(ask<sums_query>(state, double(kind)));
  if (!scene.box && !reading.has(Feature::obstacles)) return reading;
  reading.sums = ask<sums_query>(state);
  read_flights(simulation, reading);
  if (scene.box) read_box(scene, box_at(state, state.clock.now), reading);
  read_forces(scene, reading);
  if (is_obstructed(reading)) read_room(simulation, reading);
  if (scene.box) reading.swing_time = swing_time_of(*scene.box, reading);
  return reading;
}

void Reading::Sums::transfer(Archive& archive) {
  archive(disks, speed, squared_radius, finite_disks, mass, kinetic_energy, momentum, moment_of_inertia,
          angular_momentum, moving_infinite_masses);
}

void transfer_flags(Archive& archive, Features& features, std::initializer_list<Features> sets) {
  for (const Features set : sets) {
    bool has_any = features.has_any(set);
    archive(has_any);
    if (archive.reading() && has_any) features = features | set;
  }
}

void Reading::transfer(Archive& archive) {
  using namespace feature_sets;
  Totals holder_of_flights;  // since only Totals know how to store them
  holder_of_flights.flights = flights;
  transfer_format_mark(archive);
  archive(time, totals, sums.disks, sums.speed, sums.squared_radius, sums.finite_disks, sums.mass,
          sums.kinetic_energy, sums.momentum, size, periodic);
  transfer_flags(archive, features, {{obstacles}, heat_baths, {gravity}});
  archive(sums.moment_of_inertia, sums.angular_momentum, sums.moving_infinite_masses, room.is_known,
          room.area, room.span, room.chambers, room.surfaces, box_velocity, keeps_angular_momentum,
          changes_made, next_change, kinds);
  transfer_flags(archive, features,
                 {{wells}, outside_forces, changing_population, {sliding_walls}, {vibrating_walls}});
  archive(keeps_momentum, box_share, settles, is_driven);
  transfer_flags(archive, features, {{membranes}});
  archive(flow_may_grow, is_isolated, has_integrals, distance, survey, swing_time, curves_to_cut,
          holder_of_flights);
  flights = holder_of_flights.flights;
  archive.require(!survey.has_flow() || survey.temperatures.size() == 1 + kinds.size(), "the measurements");
}

}  // namespace carom
