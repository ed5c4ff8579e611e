#include "guides.hpp"

#include <algorithm>
#include <cmath>

#include "scene/geometry.hpp"

namespace carom::web {

Bounds extent_of(const State& state) {
  const Scene surroundings = observe_surroundings(state);
  if (surroundings.box && surroundings.box->bounds) return *surroundings.box->bounds;
  Bounds bounds = empty_bounds;
  for (const Obstacle& obstacle : surroundings.obstacles) bounds = merged(bounds, bounds_of(obstacle));
  for (std::size_t index = 0; index < state.size(); ++index) {
    const DiskState disk = observe_disk(state, index);
    bounds = merged(bounds, square_around(disk.position, disk.radius));
  }
  if (bounds.min.x > bounds.max.x) return square_around({}, 5);
  const double size = largest_coordinate(bounds.max - bounds.min);
  const double room = size > 0 ? size / 6 : std::max(largest_coordinate(bounds), 1.0);
  const Bounds roomy = widened(bounds, std::max(room, 1.5 * (size > 0 ? state.scales.length : 0)));
  return merged(roomy, square_around((bounds.min + bounds.max) / 2, size / 3));
}

double typical_speed(const State& state) {
  double sum = 0;
  double moving = 0;
  for (std::size_t index = 0; index < state.size(); ++index) {
    const Vec2 velocity = state.motion(index).velocity;
    sum += dot(velocity, velocity);
    moving += velocity != Vec2{} ? 1 : 0;
  }
  const Bounds extent = extent_of(state);
  const double size = largest_coordinate(extent.max - extent.min);
  const double squared = sum / std::max(moving, 1.0) + length(state.surroundings.gravity) * size / 8;
  return squared > 0 ? std::sqrt(squared) : size / 8;
}

// A disk crosses the scene in eight seconds, or in a crowd passes four neighbours a second. A scene that
// names a far stop may go up to twice as fast, to get there in forty.
static double natural_rate(const State& state) {
  const Bounds extent = extent_of(state);
  const double size = largest_coordinate(extent.max - extent.min);
  const double distance = std::min(size / 8, 4 * size / std::sqrt(state.size() + 1.0));
  const double rate = distance / typical_speed(state);
  return std::clamp(state.surroundings.until.value_or(0) / 40, rate, 2 * rate);
}

static double typical_mass(const State& state) {
  double sum = 0;
  double finite = 0;
  for (const Body& body : state.bodies) {
    if (body.mass == infinite_mass) continue;
    sum += body.mass;
    ++finite;
  }
  return finite > 0 ? sum / finite : 1;
}

Guides guides_for(const State& state) {
  static std::uint64_t made = 0;
  return {++made, extent_of(state), typical_speed(state), typical_mass(state), natural_rate(state)};
}

double temperature_of(const State& state) {
  double finite = 0;
  for (std::size_t index = 0; index < state.size(); ++index) finite += state.is_finite(index) ? 1 : 0;
  return kinetic_energy(state) / std::max(finite, 1.0);
}

// In two dimensions a disk's mean squared speed is 2 kT / m.
double speed_scale(const State& state, const Guides& guides) {
  double inverse_masses = 0;
  for (const Body& body : state.bodies) inverse_masses += 1 / body.mass;
  const double speed = std::sqrt(2 * temperature_of(state) * inverse_masses / std::max(state.size(), 1U));
  const double doublings = speed > 0 ? std::floor(std::log2(speed / guides.speed) + 0.6) : 0;
  return 2.6 * guides.speed * std::exp2(doublings);
}

}  // namespace carom::web
