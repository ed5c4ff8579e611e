#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "fast/neighbours/cell_table.hpp"
#include "fast/tuning/method.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

constexpr std::size_t most_sampled = 512;
constexpr double farthest_square = 0x1p60;  // so that its number fits in 64 bits

template <class Value>
double median_of_sample(const State& state, Value value) {
  std::vector<double> values;
  const std::size_t stride = state.size() / most_sampled | 1U;
  for (std::size_t disk = 0; disk < state.size(); disk += stride) {
    if (!is_vacant(state.bodies[disk])) values.push_back(value(state.bodies[disk]));
  }
  if (values.empty()) return 0;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// How many others share a disk's square of this width, on average. Squares are hashed, and share a counter
// by chance, which adds a known amount.
double companions(const State& state, double now, Vec2 origin, double width) {
  const std::size_t size = std::bit_ceil(std::max(state.size(), 64U));
  std::vector<std::uint32_t> counts(size);
  const std::uint64_t stride = hashed_row_stride(size);
  const double per_length = 1 / width;
  std::uint64_t pairs = 0;
  for (const Body& body : state.bodies) {
    if (is_vacant(body)) continue;
    const Vec2 place = (motion_at(body, now, state.surroundings.gravity).position - origin) * per_length;
    const auto index = [](double cells) {
      return static_cast<std::uint64_t>(
          static_cast<std::int64_t>(std::clamp(cells, -farthest_square, farthest_square)));
    };
    pairs += counts[(index(place.x) + index(place.y) * stride) & (size - 1)]++;
  }
  return 2.0 * static_cast<double>(pairs) / state.total_size();
}

double speed_limit(const World& world) {
  double lightest = infinite_mass;
  double twice_the_energy = 2 * strongest_source(world.state().surroundings) * world.state().size();
  const Box* box = world.box();
  const double fall =
      box != nullptr ? length(world.gravity()) * taxicab_length(box->bounds->max - box->bounds->min) : 0;
  for (const Body& body : world.state().bodies) {
    lightest = std::min(lightest, body.mass);
    if (fall > 0) twice_the_energy += 2 * body.mass * fall;
    if (body.velocity != Vec2{}) twice_the_energy += body.mass * dot(body.velocity, body.velocity);
  }
  for (int wall = 0; wall < wall_count && box != nullptr; ++wall)
    twice_the_energy += box->wall_temperature[wall].value_or(0) * world.state().size();
  return twice_the_energy == never ? never : std::sqrt(twice_the_energy / lightest);
}

}  // namespace

Vec2 along_periodic_axes(const World& world, Vec2 vector) {
  return {world.period().x > 0 ? vector.x : 0, world.period().y > 0 ? vector.y : 0};
}

Vec2 drift_of(const World& world, double now) {
  Vec2 drift;
  for (int axis = 0; axis < 2 && world.images().size() > 1; ++axis)
    drift[axis] = median_of_sample(world.state(), [&](const Body& body) {
      return motion_at(body, now, world.gravity()).velocity[axis];
    });
  return along_periodic_axes(world, drift);
}

Survey take_survey(const World& world, double now) {
  const State& state = world.state();
  Survey found;
  const double median_radius = median_of_sample(state, [](const Body& body) { return body.radius; });
  const Vec2 drift = drift_of(world, now);
  found.drift_speed = length(drift);
  found.typical_speed = median_of_sample(state, [&](const Body& body) {
    return length(motion_at(body, now, world.gravity()).velocity - drift);
  });
  found.speed_limit = speed_limit(world);
  Bounds bounds = world.box() != nullptr ? *world.box()->bounds : empty_bounds;
  double covered = 0;
  double squares = 0;
  double ordinary = 0;
  for (const Body& body : state.bodies) {
    if (is_vacant(body)) continue;
    bounds = merged(bounds, square_around(motion_at(body, now, world.gravity()).position, 0));
    found.largest_radius = std::max(found.largest_radius, body.radius);
    const bool is_large = body.radius > 4 * median_radius;
    covered += is_large ? std::numbers::pi * body.radius * body.radius : 0;
    squares += is_large ? 0 : body.radius * body.radius;
    ordinary += is_large ? 0 : 1;
  }
  found.typical_radius = std::sqrt(squares / std::max(ordinary, 1.0));
  const double finest = std::max(2 * found.typical_radius, state.scales.length / 16);
  const Bounds filled = world.subdomain() ? world.subdomain()->region : bounds;
  const Vec2 sides = state.total_size() > 0 ? filled.max - filled.min : Vec2{};
  const double area = std::max(sides.x, finest) * std::max(sides.y, finest);
  found.mean_density = std::max(state.total_size(), 1U) / std::max(area - covered, area / 5);
  found.density = found.mean_density;
  if (state.total_size() < fewest_for_cells) return found;

  // Squares that should hold eight disks; where they hold many more, look closer.
  for (int look = 0; look < 16; ++look) {
    const double width = std::sqrt(8 / found.density);
    const double crowd = companions(state, now, bounds.min, width);
    if (crowd < 12 || width < finest) break;
    found.density *= crowd / 8;
  }
  return found;
}

}  // namespace carom
