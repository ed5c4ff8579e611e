#include "engine/state.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/epochs.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

// Neumaier's sum: with millions of terms, a plain one would show a drift that the motion does not have.
template <class Term>
double sum_over_finite_masses(const State& state, Term term) {
  double sum = 0;
  double lost = 0;
  for (std::size_t index = 0; index < state.size(); ++index) {
    if (!state.is_finite(index)) continue;
    const double value = state.bodies[index].mass * term(index);
    const double next = sum + value;
    lost += std::abs(sum) >= std::abs(value) ? (sum - next) + value : (value - next) + sum;
    sum = next;
  }
  return sum + lost;
}

}  // namespace

void append_disk(State& state, const Particle& particle) {
  state.bodies.push_back({particle.position, particle.velocity, 0, particle.radius, particle.mass});
  state.tags.push_back({state.next_disk_number++, particle.appearance});
  state.short_flights.push_back(0);
  state.scales.extent =
      std::max({state.scales.extent, std::abs(particle.position.x), std::abs(particle.position.y)});
}

State initial_state(Start start) {
  State state;
  state.surroundings = std::move(start.surroundings);
  state.appearances = std::move(start.appearances);
  state.obstacle_numbers.resize(state.surroundings.obstacles.size());
  std::iota(state.obstacle_numbers.begin(), state.obstacle_numbers.end(), 0U);
  state.next_obstacle_number = static_cast<std::uint32_t>(state.obstacle_numbers.size());
  if (const auto& box = state.surroundings.box) state.scales.extent = largest_coordinate(*box->bounds);

  state.bodies.reserve(start.particles.size());
  state.tags.reserve(start.particles.size());
  state.short_flights.reserve(start.particles.size());
  for (const Particle& particle : start.particles) append_disk(state, particle);
  begin_afresh(state);
  state.totals.ledger.initial = kinetic_energy(state) + potential_energy(state);
  return state;
}

DiskState observe_disk(const State& state, std::size_t index) {
  const Body& body = state.bodies[index];
  auto [position, velocity] = state.motion(index);
  if (const auto& box = state.surroundings.box) {
    // Just before a crossing, rounding can put a disk a hair past the edge.
    for (int axis = 0; axis < 2; ++axis) {
      if (!box->periodic[axis]) continue;
      position[axis] = std::clamp(position[axis], box->bounds->min[axis], box->bounds->max[axis]);
    }
  }
  return {state.tags[index].number, position, velocity, body.radius, body.mass, state.tags[index].crossings};
}

Scene observe_surroundings(const State& state) {
  Scene scene = state.surroundings;
  scene.changes.clear();
  scene.until.reset();
  if (scene.box) move_walls(*scene.box, state.clock.now);
  return scene;
}

double kinetic_energy(const State& state) {
  return sum_over_finite_masses(state, [&](std::size_t index) {
    const Vec2 velocity = state.motion(index).velocity;
    return 0.5 * dot(velocity, velocity);
  });
}

// Zero at the origin. A disk that falls through a periodic edge goes on losing height.
double potential_energy(const State& state) {
  const Scene& scene = state.surroundings;
  if (scene.gravity == Vec2{}) return 0;
  const Vec2 period = scene.box ? scene.box->bounds->max - scene.box->bounds->min : Vec2{};
  return sum_over_finite_masses(state, [&](std::size_t index) {
    const auto [across, up] = state.tags[index].crossings;
    return -dot(scene.gravity, state.motion(index).position + Vec2{across * period.x, up * period.y});
  });
}

Vec2 momentum(const State& state) {
  return {sum_over_finite_masses(state, [&](std::size_t index) { return state.motion(index).velocity.x; }),
          sum_over_finite_masses(state, [&](std::size_t index) { return state.motion(index).velocity.y; })};
}

bool has_colliders(const State& state) {
  return state.size() > 1 && std::any_of(state.bodies.begin(), state.bodies.end(),
                                         [](const Body& body) { return body.radius > 0; });
}

}  // namespace carom
