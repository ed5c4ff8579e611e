#include "dynamics/state.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "dynamics/distributed.hpp"
#include "dynamics/epochs.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

// Neumaier's sum: with millions of terms, a plain one would show a drift that the motion does not have.
template <class Term>
double sum_over_finite_masses(const State& state, Term term) {
  const auto sum_over_part = [term](const State& part) {
    double sum = 0;
    double lost = 0;
    for (std::size_t index = 0; index < part.size(); ++index) {
      if (!part.is_finite(index)) continue;
      const double value = part.bodies[index].mass * term(part.motion(index), part.tags[index]);
      const double next = sum + value;
      lost += std::abs(sum) >= std::abs(value) ? (sum - next) + value : (value - next) + sum;
      sum = next;
    }
    return sum + lost;
  };
  return fold_parts(state, sum_over_part, std::plus());
}

double extent_of(const Body& body) { return std::max(std::abs(body.position.x), std::abs(body.position.y)); }

DiskState observe(const State& state, const Body& body, const Tag& tag) {
  auto [position, velocity] = motion_at(body, state.clock.now, state.surroundings.gravity);
  if (const auto& box = state.surroundings.box) {
    // Just before a crossing, rounding can put a disk a hair past the edge.
    for (int axis = 0; axis < 2; ++axis) {
      if (!box->periodic[axis]) continue;
      position[axis] = std::clamp(position[axis], box->bounds->min[axis], box->bounds->max[axis]);
    }
  }
  return {tag.number, position, velocity, body.radius, body.mass, tag.crossings};
}

}  // namespace

void append_disk(State& state, const Particle& particle) {
  state.bodies.push_back({particle.position, particle.velocity, 0, particle.radius, particle.mass});
  state.tags.push_back({state.next_disk_number++, particle.appearance});
  state.short_flights.push_back(0);
  state.scales.extent = std::max(state.scales.extent, extent_of(state.bodies.back()));
}

void resize(State& state, std::uint32_t disks) {
  state.bodies.resize(disks);
  state.tags.resize(disks);
  state.short_flights.resize(disks);
}

State initial_state(Start start) {
  State state = unmeasured_state(std::move(start), 0);
  measure_start(state);
  return state;
}

State unmeasured_state(Start start, std::uint32_t first_number) {
  State state;
  state.next_disk_number = first_number;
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
  return state;
}

void measure_start(State& state) {
  state.scales.extent =
      largest_over_bodies(state, state.scales.extent, [](const Body& body) { return extent_of(body); });
  begin_afresh(state);
  state.totals.ledger.initial = kinetic_energy(state) + potential_energy(state);
}

DiskState observe_disk(const State& state, std::size_t index) {
  if (!state.distributed) return observe(state, state.bodies[index], state.tags[index]);
  const DiskRecord member = state.distributed->member(index);
  return observe(state, member.body, member.tag);
}

const Appearance& observe_appearance(const State& state, std::size_t index) {
  return state
      .appearances[(state.distributed ? state.distributed->member(index).tag : state.tags[index]).appearance];
}

Scene observe_surroundings(const State& state) {
  Scene scene = state.surroundings;
  scene.changes.clear();
  scene.until.reset();
  if (scene.box) move_walls(*scene.box, state.clock.now);
  return scene;
}

double kinetic_energy(const State& state) {
  return sum_over_finite_masses(state, [](const Motion& motion, const Tag& /*tag*/) {
    return 0.5 * dot(motion.velocity, motion.velocity);
  });
}

// Zero at the origin. A disk that falls through a periodic edge goes on losing height.
double potential_energy(const State& state) {
  const Scene& scene = state.surroundings;
  if (scene.gravity == Vec2{}) return 0;
  const Vec2 period = scene.box ? scene.box->bounds->max - scene.box->bounds->min : Vec2{};
  return sum_over_finite_masses(
      state, [period, gravity = scene.gravity](const Motion& motion, const Tag& tag) {
        const auto [across, up] = tag.crossings;
        return -dot(gravity, motion.position + Vec2{across * period.x, up * period.y});
      });
}

Vec2 momentum(const State& state) {
  const auto along = [&](int axis) {
    return sum_over_finite_masses(
        state, [axis](const Motion& motion, const Tag& /*tag*/) { return motion.velocity[axis]; });
  };
  return {along(0), along(1)};
}

bool has_colliders(const State& state) {
  return state.total_size() > 1 &&
         largest_over_bodies(state, false, [](const Body& body) { return body.radius > 0; });
}

}  // namespace carom
