#include "measure/reading.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "carom/archive.hpp"
#include "dynamics/distributed.hpp"
#include "dynamics/observe.hpp"
#include "scene/geometry.hpp"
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
  return other;
}

// Summed in batches, so that a million disks lose no more digits than a thousand.
Reading::Sums sum_over_disks(State& state, double /*argument*/) {
  constexpr std::size_t batch = 1024;
  Reading::Sums sums;
  sums.disks = state.size();
  for (std::size_t first = 0; first < state.size(); first += batch) {
    Reading::Sums part;
    for (std::size_t index = first; index < std::min<std::size_t>(first + batch, state.size()); ++index) {
      const Body& body = state.bodies[index];
      const Vec2 velocity = state.motion(index).velocity;
      const double squared_speed = dot(velocity, velocity);
      part.speed += std::sqrt(squared_speed);
      part.squared_radius += body.radius * body.radius;
      if (body.mass == infinite_mass) continue;
      part.finite_disks += 1;
      part.mass += body.mass;
      part.kinetic_energy += body.mass * squared_speed;
      part.momentum = part.momentum + velocity * body.mass;
    }
    part.kinetic_energy /= 2;
    sums = sum_of(sums, part);
  }
  return sums;
}

// An infinite mass is an obstacle to the rest.
bool is_obstructed(const Reading& reading) {
  return reading.has_obstacles || reading.sums.finite_disks < reading.sums.disks;
}

double area_of(const Reading& reading) { return reading.size.x * reading.size.y; }

constexpr Query<Reading::Sums> sums_query{"reading", sum_over_disks, sum_of};

// The radius of the smallest ring that keeps the disks off every wall, or infinity.
double confining_radius(const State& state) {
  double radius = never;
  for (const Obstacle& obstacle : state.surroundings.obstacles) {
    const auto* ring = std::get_if<Ring>(&obstacle);
    if (ring == nullptr) continue;
    const Bounds own = bounds_of(obstacle);
    const Bounds inside =
        state.surroundings.box ? common_part(own, *box_at(state, state.clock.now).bounds) : own;
    if (inside.min == own.min && inside.max == own.max) radius = std::min(radius, ring->radius);
  }
  return radius;
}

}  // namespace

Reading take_reading(const Simulation& simulation) {
  const State& state = state_of(simulation);
  Reading reading;
  reading.time = state.time();
  reading.totals = state.totals;
  reading.has_obstacles = !state.surroundings.obstacles.empty();
  reading.has_gravity = state.surroundings.gravity != Vec2{};
  if (!state.surroundings.box) return reading;
  const Box box = box_at(state, state.clock.now);
  reading.sums = ask<sums_query>(state);
  reading.size = box.bounds->max - box.bounds->min;
  reading.periodic = box.periodic;
  reading.has_thermal_walls = box.wall_temperature != Box().wall_temperature;
  return reading;
}

// A ring is read as a square of its area with an obstacle and no walls, which has no pressure.
Reading within_ring(Reading reading, const Simulation& simulation) {
  const State& state = state_of(simulation);
  const double radius = confining_radius(state);
  if (radius == never) return reading;
  if (!state.surroundings.box) reading.sums = ask<sums_query>(state);
  const double side = std::sqrt(std::numbers::pi) * radius;
  reading.size = {side, side};
  reading.periodic = {true, true};
  return reading;
}

void Reading::transfer(Archive& archive) {
  archive(time, totals, sums.disks, sums.speed, sums.squared_radius, sums.finite_disks, sums.mass,
          sums.kinetic_energy, sums.momentum, size, periodic, has_obstacles, has_thermal_walls, has_gravity);
}

bool keeps_momentum(const Reading& reading, int axis) {
  return reading.periodic[axis] && !is_obstructed(reading) && !reading.has_thermal_walls;
}

Drift drift_of(const Reading& reading) {
  Drift drift;
  for (int axis = 0; axis < 2; ++axis) {
    if (!keeps_momentum(reading, axis)) continue;
    drift.velocity[axis] = reading.sums.momentum[axis] / reading.sums.mass;
    drift.axes += 1;
  }
  return drift;
}

// Each degree of freedom holds kT / 2. The drift takes one for each of its axes, with the energy V p / 2.
std::optional<double> temperature_of(const Reading& reading) {
  const Reading::Sums& sums = reading.sums;
  const auto [velocity, axes] = drift_of(reading);
  const double freedoms = 2 * sums.finite_disks - axes;
  if (freedoms <= 0) return std::nullopt;
  const double heat =
      sums.kinetic_energy - velocity.x * sums.momentum.x / 2 - velocity.y * sums.momentum.y / 2;
  return 2 * std::max(heat, 0.0) / freedoms;
}

std::optional<double> temperature_of(const Simulation& simulation) {
  return temperature_of(within_ring(take_reading(simulation), simulation));
}

// Collisions are summed exactly; what is read at the two ends is integrated as a trapezium. With periodic
// edges all round, the virial theorem gives P A = N kT + Σ Δp·r / 2t. Otherwise the pressure is the momentum
// given to the walls per length and time.
Meter::Block block_between(const Reading& from, const Reading& to) {
  Meter::Block block;
  const double duration = block.duration = to.time - from.time;
  const auto mean = [](double one, double other) { return (one + other) / 2; };
  const auto set = [&](Quantity quantity, double numerator, double denominator) {
    block.numerators[std::size_t(quantity)] = numerator;
    block.denominators[std::size_t(quantity)] = denominator;
  };
  if (area_of(from) <= 0 || area_of(to) <= 0) return block;
  const double area = mean(area_of(from), area_of(to));
  set(Quantity::area, area * duration, duration);

  double ideal = 0;  // ∫ N kT dt
  const std::optional<double> first = temperature_of(from);
  const std::optional<double> last = temperature_of(to);
  if (first && last) {
    set(Quantity::temperature, mean(*first, *last) * duration, duration);
    ideal = mean(from.sums.finite_disks * *first, to.sums.finite_disks * *last) * duration;
  }

  double impulse = 0;
  double wall_length = 0;
  for (int wall = 0; wall < wall_count; ++wall) {
    if (to.periodic[wall / 2]) continue;
    const double given = to.totals.wall_impulse[wall] - from.totals.wall_impulse[wall];
    const double side = mean(from.size[1 - wall / 2], to.size[1 - wall / 2]);
    set(Quantity(int(Quantity::pressure_left) + wall), given / side, duration);
    impulse += given;
    wall_length += side;
  }

  const bool obstructed = is_obstructed(from) || is_obstructed(to);
  if (wall_length > 0 || (!obstructed && first && last)) {
    const double virial = to.totals.virial - from.totals.virial;
    const double pressure = wall_length > 0 ? impulse / wall_length : (ideal + virial / 2) / area;  // ∫ P dt
    set(Quantity::pressure, pressure, duration);
    const bool uniform = !obstructed && !(wall_length > 0 && (from.has_gravity || to.has_gravity));
    if (uniform) set(Quantity::compressibility, pressure * area, ideal);
  }

  const double flights = 2 * double(to.totals.collisions - from.totals.collisions);
  if (to.sums.disks > 1 && to.sums.squared_radius > 0) {
    set(Quantity::collision_rate, flights, mean(from.sums.disks, to.sums.disks) * duration);
  }
  set(Quantity::mean_free_path, mean(from.sums.speed, to.sums.speed) * duration,
      flights + double(to.totals.wall_collisions - from.totals.wall_collisions));
  return block;
}

Stretch stretch_of(const Meter::Block& block, double from) {
  Stretch stretch;
  stretch.from = from;
  stretch.to = from + block.duration;
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const double ratio = block.numerators[index] / block.denominators[index];
    if (std::isfinite(ratio)) stretch.values[index] = ratio;
  }
  return stretch;
}

// A disk sweeps a strip two diameters wide, at about 1.4 times the mean speed relative to the others, which
// crowd it by about 1 / (1 − η)²; two disks share each collision. It also crosses the box.
double time_per_event(const Reading& reading) {
  const Reading::Sums& sums = reading.sums;
  if (sums.speed == 0) return 1;
  const double area = area_of(reading);
  const double room = std::max(1 - std::numbers::pi * sums.squared_radius / area, 0.01);
  const double per_length = 2.8 * std::sqrt(sums.squared_radius * sums.disks) / (area * room * room) +
                            1 / reading.size.x + 1 / reading.size.y;
  return sums.disks / (sums.speed * per_length);
}

}  // namespace carom
