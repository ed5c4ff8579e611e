#include "dynamics/epochs.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/distributed.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

// The mean diameter of the disks that have one, summed in integers so that their order cannot matter.
double mean_diameter(const State& state) {
  const double largest = largest_over_bodies(state, 0.0, [](const Body& body) { return body.radius; });
  if (largest == 0) return 0;
  struct Sum {
    std::int64_t steps = 0;
    std::int64_t count = 0;
  };
  const auto sum_over = [steps_per_radius = 0x1p34 / largest](const State& part) {
    Sum sum;
    for (const Body& body : part.bodies) {
      sum.steps += static_cast<std::int64_t>(body.radius * steps_per_radius);
      sum.count += body.radius > 0 ? 1 : 0;
    }
    return sum;
  };
  const auto [steps, count] = fold_parts(state, sum_over, [](Sum a, Sum b) {
    return Sum{a.steps + b.steps, a.count + b.count};
  });
  return static_cast<double>(steps) / static_cast<double>(count) * 0x1p-33 * largest;
}

double scene_size(const State& state) {
  const auto bounds_of_centres = [](const State& part) {
    Bounds bounds = empty_bounds;
    for (const Body& body : part.bodies) bounds = merged(bounds, {body.position, body.position});
    return bounds;
  };
  Bounds all = fold_parts(state, bounds_of_centres, merged);
  if (state.surroundings.box) all = merged(all, *state.surroundings.box->bounds);
  for (const Obstacle& obstacle : state.surroundings.obstacles) all = merged(all, bounds_of(obstacle));
  return std::max({all.max.x - all.min.x, all.max.y - all.min.y, smallest_quantity});
}

// The speed at which the hottest wall sends off the lightest disk.
double thermal_speed(const State& state) {
  double hottest = 0;
  if (const auto& box = state.surroundings.box) {
    for (const auto& temperature : box->wall_temperature)
      hottest = std::max(hottest, temperature.value_or(0));
  }
  if (hottest == 0) return 0;
  const double lightest =
      -largest_over_bodies(state, -infinite_mass, [](const Body& body) { return -body.mass; });
  return std::sqrt(hottest / lightest);
}

bool has_piston(const State& state) {
  const auto& box = state.surroundings.box;
  return (box && box->wall_velocity != std::array<double, wall_count>{}) ||
         largest_over_bodies(state, false, [](const Body& body) {
           return body.mass == infinite_mass && body.velocity != Vec2{};
         });
}

double falling_speed(const State& state) {
  return std::sqrt(length(state.surroundings.gravity) * state.scales.length);
}

void renew_rest_speed(State& state) {
  const Scene& scene = state.surroundings;
  state.scales.rest_speed = scene.rest_speed.value_or(
      scene.gravity == Vec2{} ? 0x1p-10 * fastest_speed(state) : 0x1p-7 * falling_speed(state));
}

// An epoch holds at least this many events. A gas that cools needs its rest speed renewed often.
std::uint64_t least_events(const State& state) {
  const Scene& scene = state.surroundings;
  const bool cools = scene.gravity == Vec2{} && std::min(scene.restitution, scene.wall_restitution) < 1;
  return std::uint64_t{state.total_size()} * (cools ? 8 : 64) + (cools ? 32 : 256);
}

}  // namespace

double fastest_speed(const State& state) {
  double fastest = std::sqrt(
      largest_over_bodies(state, 0.0, [](const Body& body) { return dot(body.velocity, body.velocity); }));
  if (const auto& box = state.surroundings.box) {
    for (const double velocity : box->wall_velocity) fastest = std::max(fastest, std::abs(velocity));
  }
  return fastest;
}

void begin_afresh(State& state) {
  Scales& scales = state.scales;
  scales.length = mean_diameter(state);
  if (scales.length == 0) scales.length = scene_size(state) / 100;
  scales.speed = std::max({fastest_speed(state), thermal_speed(state), falling_speed(state)});
  scales.has_piston = has_piston(state);
  renew_rest_speed(state);
  // Where nothing moves, any length will do.
  const double crossing_time = scales.speed > 0 ? scales.length / scales.speed : 1;
  state.clock.epoch_length = std::ldexp(1.0, std::ilogb(crossing_time));
}

bool epoch_is_full(const State& state) {
  return state.totals.events() - state.clock.events_before_epoch >= least_events(state);
}

void begin_next_epoch(State& state) {
  Clock& clock = state.clock;
  std::uint64_t events = state.totals.events() - clock.events_before_epoch;
  move_origin(state, clock.epoch_length, clock.epoch_start + clock.epoch_length);
  for (; events >= 3 * least_events(state); events /= 2) clock.epoch_length /= 2;
  renew_rest_speed(state);
}

void move_origin(State& state, double local_time, double start) {
  alter_bodies(state, [local_time, gravity = state.surroundings.gravity](Body& body) {
    const Motion motion = motion_at(body, local_time, gravity);
    body.position = motion.position;
    body.velocity = motion.velocity;
    body.time = 0;
  });
  if (state.surroundings.box) move_walls(*state.surroundings.box, local_time);
  state.clock.epoch_start = start;
  state.clock.events_before_epoch = state.totals.events();
  state.clock.now = 0;
}

void move_walls(Box& box, double duration) {
  for (int axis = 0; axis < 2; ++axis) {
    box.bounds->min[axis] += box.wall_velocity[2 * axis] * duration;
    box.bounds->max[axis] += box.wall_velocity[2 * axis + 1] * duration;
  }
}

}  // namespace carom
