#include "dynamics/state/flight_integrals.hpp"

#include "dynamics/state/distributed.hpp"
#include "dynamics/state/kinds.hpp"
#include "dynamics/state/state_fields.hpp"
#include "geometry/shapes.hpp"
#include "physics/double2.hpp"
#include "physics/friction.hpp"
#include "physics/path_length.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

// On a table each part of the spin changes evenly, but that about the vertical only until it is gone. What
// goes evenly from a to b has the mean square (a² + a b + b²) / 3, which is ((a + b) / 2)² + (b − a)² / 12.
[[gnu::noinline]] double integral_of_rotational_energy(const State& state, std::uint32_t disk,
                                                       double local_time) {
  const Scene& scene = state.surroundings;
  const Body& body = state.bodies[disk];
  const double duration = local_time - body.time;
  const auto energy = [&](Spin spin) {
    return rotational_energy(spin, body.radius, body.mass, inertia_of(scene));
  };
  const Spin first = state.column<DiskSpin>()[disk].value;
  if (!scene.table) return energy(first) * duration;
  const auto mean_energy = [&](Spin a, Spin b) {
    return energy({a.x + b.x, a.y + b.y, a.z + b.z}) / 4 + energy({b.x - a.x, b.y - a.y, b.z - a.z}) / 12;
  };
  const Spin last = state.spin(disk, local_time);
  const double braking = scene.table->spinning * scene.table->g / (inertia_of(scene) * body.radius);
  const double turning = braking > 0 ? std::min(duration, std::abs(first.z) / braking) : duration;
  return mean_energy({first.x, first.y, 0}, {last.x, last.y, 0}) * duration +
         mean_energy({0, 0, first.z}, {0, 0, last.z}) * turning;
}

struct OpenFlights {
  double distance = 0;
  FlightTotals sums;

  OpenFlights operator+(OpenFlights other) const { return {distance + other.distance, other.sums += sums}; }
};

template <double Clock::*end>
OpenFlights open_flights_of_kind(State& part, double kind) {
  const FlightLog log(part);
  OpenFlights open;
  for (std::uint32_t disk = 0; disk < part.size(); ++disk) {
    if (kind_of(part, disk) == KindIndex(kind) && !is_vacant(part.bodies[disk]))
      open.distance += log.add(open.sums, part, disk, part.clock.*end);
  }
  return open;
}

constexpr Query<OpenFlights> until_now_query{"flights until now", open_flights_of_kind<&Clock::now>};
constexpr Query<OpenFlights> until_end_query{"flights until end", open_flights_of_kind<&Clock::epoch_length>};

template <const auto& query>
void add_open_flights(const State& state, double& distance, std::vector<FlightTotals>& flights) {
  const std::size_t kinds = state.surroundings.kinds.size() + 1;
  const bool keeps_sums = !is_isolated(state);
  if (keeps_sums) flights.resize(kinds);
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    const OpenFlights open = ask<query>(state, double(kind));
    distance += open.distance;
    if (keeps_sums) flights[kind] += open.sums;
  }
}

}  // namespace

bool is_isolated(const Setting& setting) {
  const Scene& scene = setting.surroundings;
  const auto is_passive = [](const Obstacle& obstacle) {
    const ObstacleTraits& traits = obstacle.traits;
    return traits.restitution.value_or(1) == 1 && !traits.temperature && !traits.absorbs;
  };
  // Along a periodic axis a gas can flow past obstacles, and its mean flow is wanted.
  const bool has_quiet_box =
      !scene.box || (!walls_move(*scene.box) && scene.box->wall_temperature == OfWalls<double>{} &&
                     (scene.obstacles.empty() || scene.box->periodic == std::array{false, false}));
  return has_quiet_box && scene.gravity == Vec2{} && scene.wall_restitution == 1 && !scene.thermostat &&
         scene.kinds.empty() && scene.sources.empty() && collides_elastically(scene) &&
         has_hard_disks_only(scene) && !setting.columns.has<DiskSpin>() && !setting.scales.has_piston &&
         std::all_of(scene.obstacles.begin(), scene.obstacles.end(), is_passive);
}

bool flow_may_grow(const Scene& surroundings) {
  const Vec2 period = periods(surroundings);
  return (period.x != 0 && surroundings.gravity.x != 0) || (period.y != 0 && surroundings.gravity.y != 0) ||
         has_free_walls(surroundings);
}

KindSet kinds_that_spin(const Scene& surroundings) {
  const Scene& scene = surroundings;
  const auto is_rough = [&](const Obstacle& obstacle) {
    return obstacle.traits.friction.value_or(scene.wall_friction) > 0;
  };
  const bool has_walls = scene.box && scene.box->periodic != std::array{true, true};
  const bool is_warmed = scene.thermostat || has_thermal_obstacles(scene) ||
                         (scene.box && scene.box->wall_temperature != OfWalls<double>{});
  KindSet spinning;
  if (has_balls(scene) || (scene.table && scene.table->spinning > 0) ||
      (has_walls && scene.wall_friction > 0) || any_of(scene.obstacles, is_rough) ||
      (is_warmed && has_friction(scene)))
    return spinning.set();
  if (!has_friction_between_disks(scene)) return spinning;
  const KindRules rules(scene);
  // Where kinds are listed, a disk without one is the exception, so it is not counted on as a partner.
  const std::size_t first_partner = scene.kinds.empty() ? 0 : 1;
  for (std::size_t kind = 0; kind <= scene.kinds.size(); ++kind) {
    for (std::size_t other = std::min(first_partner, kind); other <= scene.kinds.size(); ++other) {
      const KindRules::Meeting& meeting = rules.meeting(KindIndex(kind), KindIndex(other));
      if (meeting.collides && meeting.friction > 0) spinning.set(kind);
    }
  }
  return spinning;
}

FlightLog::FlightLog(const Setting& setting)
    : is_isolated_(is_isolated(setting)),
      flow_may_grow_(flow_may_grow(setting.surroundings)),
      spinning_(setting.columns.has<DiskSpin>() ? kinds_that_spin(setting.surroundings) : KindSet()) {}

// With v the velocity at the middle of a flight, Δv its change and t the time at its middle, the mean of the
// squared velocity is v² + Δv² / 12, and that of the velocity times the time is v t + Δv × duration / 12.
double FlightLog::add(FlightTotals& sums, const State& state, std::uint32_t disk, double local_time) const {
  const Body& body = state.bodies[disk];
  const double duration = local_time - body.time;
  if (is_isolated_) return std::sqrt(dot(body.velocity, body.velocity)) * duration;
  const Scene& scene = state.surroundings;
  const Double2 change =
      to_lanes(scene.table ? state.column<Acceleration>()[disk].value : scene.gravity) * duration;
  const Double2 velocity = to_lanes(body.velocity) + change * 0.5;
  const double squared_speed = sum_of(velocity * velocity)[0];
  const double squared_change = sum_of(change * change)[0];
  sums.disks += duration;
  if (body.mass != infinite_mass) {
    const double weight = body.mass * duration;
    sums.finite_disks += duration;
    sums.mass += weight;
    sums.kinetic_energy += 0.5 * weight * (squared_speed + squared_change * (1.0 / 12));
    store(sums.momentum, to_lanes(sums.momentum) + velocity * weight);
    if (flow_may_grow_) {
      const double middle = state.clock.epoch_start + (body.time + 0.5 * duration);
      store(sums.timed_momentum,
            to_lanes(sums.timed_momentum) + (velocity * middle + change * (duration * (1.0 / 12))) * weight);
      sums.timed_mass += weight * middle;
      sums.twice_timed_mass += weight * (middle * middle + duration * duration * (1.0 / 12));
    }
    if (spinning_[kind_of(state, disk)] && body.radius > 0) {
      sums.rotational_energy += integral_of_rotational_energy(state, disk, local_time);
      sums.ways_to_spin += ways_to_spin(scene) * duration;
    }
  }
  if (squared_change == 0) return std::sqrt(squared_speed) * duration;
  const Double2 crossed = velocity * swapped(change);
  return mean_speed(squared_speed, squared_change, sum_of(velocity * change)[0], crossed[0] - crossed[1]) *
         duration;
}

void FlightLog::book_in_full(State& state, std::uint32_t disk, double local_time) const {
  Totals& totals = state.totals;
  const KindIndex kind = kind_of(state, disk);
  if (kind >= totals.flights.size()) totals.flights.resize(state.surroundings.kinds.size() + 1);
  totals.distance += add(totals.flights[kind], state, disk, local_time);
}

void book_flights_until_now(State& state) {
  add_open_flights<until_now_query>(state, state.totals.distance, state.totals.flights);
}

void book_flights_until_epoch_end(State& state) {
  add_open_flights<until_end_query>(state, state.totals.distance, state.totals.flights);
}

FlightsSoFar flights_until_now(const State& state) {
  FlightsSoFar sums{state.totals.distance, state.totals.flights};
  add_open_flights<until_now_query>(state, sums.distance, sums.by_kind);
  return sums;
}

}  // namespace carom
