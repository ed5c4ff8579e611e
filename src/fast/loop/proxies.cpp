#include "fast/loop/proxies.hpp"

#include <algorithm>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

// Beyond this many diameters, single precision tells nothing, and its products would soon overflow.
constexpr double largest_size = 0x1p24;

float single(double value) {
  return static_cast<float>(std::clamp(value, -4 * largest_size, 4 * largest_size));
}

}  // namespace

Proxies::Proxies(const World& world) : world_(world), proxies_(world.state().size()) {
  const double unit = world.state().scales.length;
  for (int axis = 0; axis < 2; ++axis) {
    const float period = single(world.period()[axis] / unit);
    shifts_[axis] = {0, period, -period, 0, 0, period, -period, 0};
  }
}

void Proxies::cover_radii(double largest) {
  const State& state = world_.state();
  largest_radius_ = largest;
  const auto is_smaller = [&](const Body& body) { return 1.001 * body.radius < largest; };
  has_radii_ = any_of(state.bodies, is_smaller);
  for (std::uint32_t disk = 0; disk < state.size() && has_radii_; ++disk) {
    const float radius = single(state.bodies[disk].radius / state.scales.length);
    const std::uint32_t rounded_up = __builtin_bit_cast(std::uint32_t, radius) + 0xffffU;
    proxies_[disk] = __builtin_bit_cast(Proxy, (Words{0, 0, rounded_up >> 24U, rounded_up >> 16U & 0xffU}));
  }
}

void Proxies::begin_round(double start, double horizon) {
  const State& state = world_.state();
  const Box* box = world_.box();
  start_ = start;
  span_ = horizon - start;
  per_time_ = 1 / span_;
  per_length_ = 1 / state.scales.length;
  per_speed_ = span_ * per_length_;

  Bounds bounds = box != nullptr ? *box->bounds : empty_bounds;
  const bool stays_in_box = box != nullptr && !world_.features().has_any(feature_sets::moving_walls);
  for (std::size_t disk = 0; disk < state.size() && !stays_in_box; ++disk) {
    bounds =
        merged(bounds, square_around(motion_at(state.bodies[disk], start, world_.gravity()).position, 0));
  }
  if (state.size() == 0) return;
  origin_ = (bounds.min + bounds.max) / 2;
  // The exact test has rounding too, which grows with coordinates and with time.
  const double fall = length(world_.gravity());
  size_ = largest_coordinate(bounds.max - origin_) + largest_radius_ + fall * span_ * span_ +
          tolerance::exact_test_weight * (largest_coordinate(origin_) + fall * horizon * horizon);
  allow_for(0);
  if (world_.falls()) {
    for (std::uint32_t disk = 0; disk < state.size(); ++disk) update<true>(disk, state.bodies[disk]);
  } else {
    for (std::uint32_t disk = 0; disk < state.size(); ++disk) update<false>(disk, state.bodies[disk]);
  }
}

// Each rounding on the way from two proxies to the verdict moves the pair by at most 2⁻²⁴ of the sizes
// involved, and together they come to under 24 times that. A velocity without its last bytes is off by
// under 2⁻¹⁵ of itself. Earlier verdicts were about slower disks, and stand.
void Proxies::allow_for(double speed) {
  speed_squared_ = speed * speed;
  const double unit = world_.state().scales.length;
  const double size = (size_ + 2 * speed * (span_ + tolerance::exact_test_weight * start_)) / unit;
  if (size < largest_size) {
    reach_.fill(static_cast<float>(
        tolerance::proxy_margin * size +
        (has_radii_ ? tolerance::proxy_velocity_margin * speed * span_ : 2 * largest_radius_) / unit));
    return;
  }
  // Every pair passes for the rest of the round.
  reach_.fill(static_cast<float>(64 * largest_size));
  per_length_ = per_speed_ = 0;
  speed_squared_ = never;
}

}  // namespace carom
