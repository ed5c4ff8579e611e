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

double strongest_friction(const TableTop& table) {
  return table.g * std::max(table.sliding, table.rolling.value_or(0));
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
  has_radii_ = has_table_ || any_of(state.bodies, is_smaller);
  for (std::uint32_t disk = 0; disk < state.size() && has_radii_; ++disk)
    store_radius(disk, state.bodies[disk].radius / state.scales.length);
}

inline void Proxies::store_radius(std::uint32_t disk, double radius) {
  const std::uint32_t rounded_up = __builtin_bit_cast(std::uint32_t, single(radius)) + 0xffffU;
  proxies_[disk] = __builtin_bit_cast(Proxy, (Words{0, 0, rounded_up >> 24U, rounded_up >> 16U & 0xffU}));
}

// Let T be the time that is left of both the flight and the round. Over T the parabola leaves its tangent at
// the middle by up to a T² / 8, all to one side. So it stays within half of that of a line halfway between.
void Proxies::update_on_a_table(std::uint32_t disk) {
  const State& state = world_.state();
  const Body& body = state.bodies[disk];
  if (is_vacant(body)) return;
  const Vec2 acceleration = state.column<Acceleration>()[disk].value;
  const double from = std::max(body.time, start_);
  const double left = std::min(state.column<FlightTimer>()[disk].value, horizon_) - from;
  const double middle = from + left / 2;
  const auto [position, velocity] = motion_at<true>(body, middle, acceleration);
  const Vec2 bend = acceleration * left * (left / 16);
  const Vec2 origin = position + bend + velocity * (start_ - middle);
  store_radius(disk, (body.radius + taxicab_length(bend)) * per_length_);
  store_line(disk, Double2{origin.x, origin.y}, Double2{velocity.x, velocity.y});
}

void Proxies::begin_round(double start, double horizon, bool is_a_cloud) {
  const State& state = world_.state();
  const Box* box = world_.box();
  start_ = start;
  horizon_ = horizon;
  span_ = horizon - start;
  per_time_ = 1 / span_;
  per_length_ = 1 / state.scales.length;
  per_speed_ = span_ * per_length_;

  // The margin grows with these bounds, so a cloud goes by its disks, unless they can jump across the box.
  const bool spans_box = box != nullptr && (!is_a_cloud || world_.images().size() > 1);
  Bounds bounds = spans_box ? *box->bounds : empty_bounds;
  const bool stays_in_box = spans_box && !world_.features().has_any(feature_sets::moving_walls);
  for (std::uint32_t disk = 0; disk < state.size() && !stays_in_box; ++disk) {
    if (!is_vacant(state.bodies[disk]))
      bounds = merged(bounds, square_around(motion_of(state, disk, start).position, 0));
  }
  if (state.size() == 0) return;
  origin_ = (bounds.min + bounds.max) / 2;
  // The exact test has rounding too, which grows with coordinates and with time.
  const double fall = has_table_ ? strongest_friction(*state.surroundings.table) : length(world_.gravity());
  size_ = largest_coordinate(bounds.max - origin_) + largest_radius_ + fall * span_ * span_ +
          tolerance::exact_test_weight * (largest_coordinate(origin_) + fall * horizon * horizon);
  allow_for(0);
  if (has_table_) {
    for (std::uint32_t disk = 0; disk < state.size(); ++disk) update_on_a_table(disk);
  } else if (world_.falls()) {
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
