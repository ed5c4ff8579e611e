#include "dynamics/resolve/lasting.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

// A contact ends a collapse once it is this much slower than the blow that began it. A hop on a curve is at
// least as much slower than the motion along it.
constexpr double negligible_share = 0x1p-11;

// A hop comes down at the speed at which it left, but for rounding, and must still count as a hop.
constexpr double hop_rounding = 1 + 0x1p-20;

// Where the force on a contact fades, as at the end of a pendulum's swing, a hop comes down up to three times
// as fast as it left. On a curve hops are so much finer than the speed at which they are recognised, and can
// then be brought back to their size. A disk that others lean on cannot afford that many.
constexpr double fine_hop = 1.0 / 8;
constexpr double loaded_hop = 1.0 / 2;

// In units of the time that it takes to gain the rest speed. A hop lasts 2 of them.
constexpr double memory_of_support = 64;

constexpr std::uint8_t flights_of_a_rattle = 2;
constexpr std::uint8_t flights_of_a_deep_pile = 32;

// In mean diameters. The first is the height of a hop, for two contacts that are nearly in line. Any other
// wedge is taken for one only when it is far tighter than the gaps in a pile.
constexpr double gap_in_a_row = 0x1p-14;
constexpr double gap_in_a_wedge = 0x1p-22;
constexpr double gap_of_no_room = 0x1p-28;  // more than that which is a sign of a jam
constexpr double steepest_level_row = 0x1p-10;
constexpr double cosine_of_a_row = 0.95;
// A disk's count rises with each contact from the side opposite to its last. One from elsewhere, such as a
// disk that rests on it, takes only a little off, or a row under a load would have to be very cramped to keep
// it up.
constexpr int relief_of_a_wedge = 3;
constexpr std::uint8_t contacts_until_tight = 8;
constexpr std::uint8_t contacts_until_stuck = 64;

// Gives each disk the latest of their times and of `news`, and returns the latest that they had before.
template <class Column, class Disks, class IndexOf>
double share_latest(State& state, const Disks& disks, IndexOf index_of_disk, double news) {
  LargeVector<Column>& times = state.column<Column>();
  double latest = -never;
  if (times.empty()) return latest;
  for (const auto& disk : disks) latest = std::max(latest, times[index_of_disk(disk)].value);
  for (const auto& disk : disks) times[index_of_disk(disk)].value = std::max(latest, news);
  return latest;
}

}  // namespace

LastingContacts::LastingContacts(State& state)
    : state_(&state),
      gravity_(state.surroundings.gravity),
      weight_(weight_in(state.surroundings)),
      has_table_(state.surroundings.table.has_value()),
      is_given_(state.surroundings.rest_speed.has_value()),
      counts_wedges_(state.columns.has<WedgedContacts>()),
      have_memory_(state.columns.has<ShortFlights>() || state.columns.has<LastBlow>() ||
                   state.columns.has<LastSupport>() || counts_wedges_) {}

// A gas that cools by Haff's law has speeds of about ℓ / t, where t is the time since its hardest blows were
// a distance ℓ from landing. In a collapse the speeds fall to 0 while t stays finite. So a contact is
// measured against that speed, which each disk hands on to those that it meets.
Past LastingContacts::remember(std::span<const Arrival> arrivals, double closing, bool bears_weight) {
  Past past;
  const Scales& scales = state_->scales;
  const double now = state_->clock.now;
  const auto disk_of = [](const Arrival& arrival) { return arrival.disk; };
  const double blow = share_latest<LastBlow>(*state_, arrivals, disk_of,
                                             closing > 0 ? now - scales.length / closing : -never);
  past.collapse_speed = negligible_share * scales.length / (now - blow);
  if (weight_ == 0) return past;

  const double support = share_latest<LastSupport>(*state_, arrivals, disk_of, bears_weight ? now : -never);
  past.is_supported = bears_weight || is_recent(support);
  if (gravity_ == Vec2{}) {
    past.is_rattling = past.is_supported;  // under a wall's load, which acts along no one direction
    return past;
  }
  for (const auto [disk, flight] : arrivals) {
    std::uint8_t& count = state_->column<ShortFlights>()[disk].value;
    const bool is_short = flight * length(gravity_) < scales.rest_speed;
    count = is_short ? std::min<std::uint8_t>(count + 1, flights_of_a_deep_pile) : 0;
    past.is_rattling = past.is_rattling || (past.is_supported && count >= flights_of_a_rattle);
    past.is_cramped = past.is_cramped || closing * flight < gap_of_no_room * scales.length;
    past.is_deep = past.is_deep || (past.is_supported && count == flights_of_a_deep_pile);
  }
  return past;
}

Past LastingContacts::note_string(std::span<const std::uint32_t> disks, bool bears_weight) {
  if (weight_ == 0) return {};
  const double support = share_latest<LastSupport>(
      *state_, disks, [](std::uint32_t disk) { return disk; }, bears_weight ? state_->clock.now : -never);
  return {.is_supported = bears_weight || is_recent(support)};
}

bool LastingContacts::is_recent(double time) const {
  return (state_->clock.now - time) * weight_ < memory_of_support * state_->scales.rest_speed;
}

Wedge LastingContacts::count_wedge(std::uint32_t disk, Vec2 normal, double gap, Hindrance met) {
  std::uint8_t& count = state_->column<WedgedContacts>()[disk].value;
  if (!(gap < gap_in_a_row * state_->scales.length)) {
    count = 0;
    return {};
  }
  const Vec2 before = std::exchange(state_->column<LastNormal>()[disk].value, normal);
  const double cosine = dot(before, normal);
  const Vec2 way_out = -(before + normal);
  // A straight row passes a blow on, and has no way out.
  const bool is_opposite = taxicab_length(way_out) > 0x1p-40 &&
                           cosine < (gap < gap_in_a_wedge * state_->scales.length ? 0 : -cosine_of_a_row);
  const bool is_the_same = cosine > cosine_of_a_row;
  if (met == Hindrance::surface && gap < gap_of_no_room * state_->scales.length &&
      std::abs(cosine) > 1 - gap_in_a_wedge) {
    count = std::min<int>(count + int(met), contacts_until_stuck);
    if (count == contacts_until_stuck) return {true, true, true};
    return {};
  }
  if (count == 0) {
    count = 1;
  } else if (is_opposite) {
    count = std::min<int>(count + int(met), contacts_until_stuck);
  } else if (!is_the_same) {
    count = std::max(count - relief_of_a_wedge, 1);
  }
  if (!is_opposite && !is_the_same) return {};
  return {count >= contacts_until_tight, count == contacts_until_stuck, false,
          is_opposite && count >= contacts_until_tight ? way_out : Vec2{}};
}

// Disks that fall freely meet as they would without gravity.
Circumstances LastingContacts::in_flight(const Past& past) const {
  const double rest_speed = state_->scales.rest_speed;
  if (has_table_ || is_given_ || past.is_rattling)
    return {rest_speed, past.is_deep ? Collision::Rule::deep_pile : Collision::Rule::none};
  return {weight_ > 0 ? std::min(past.collapse_speed, rest_speed) : past.collapse_speed};
}

// Only the part of the weight along the normal presses two disks together, so two carts on a floor meet as
// they should. In a pile it presses every way, but a hop along a row without room would only keep it
// rattling. Elastic disks need no help.
Circumstances LastingContacts::between_disks(const Past& past, Vec2 normal, double restitution,
                                             bool table_presses) const {
  Circumstances around = in_flight(past);
  double share = table_presses ? 1 : 0;
  if (past.is_supported && restitution < 1 && gravity_ != Vec2{}) {
    share = std::abs(dot(normal, gravity_)) / length(gravity_);
    if (past.is_rattling && !past.is_cramped) share = 1;
    if (past.is_cramped && share < steepest_level_row) share = 0;
  }
  around.pressed_speed = around.hop_speed = share * state_->scales.rest_speed;
  around.slow_speed = std::max(around.slow_speed, around.pressed_speed);
  around.is_pressed_by_table = table_presses;
  return around;
}

Circumstances LastingContacts::at_surface(const Past& past, const SurfacePoint& surface, Vec2 acceleration,
                                          Vec2 velocity, bool is_alone) const {
  Circumstances around = in_flight(past);
  if (surface.curves_inwards) {
    press_on_curve(around, cross(velocity, surface.normal), weight_ > 0, is_alone ? fine_hop : loaded_hop);
  } else if (presses_on(surface, acceleration)) {
    around.hop_speed = state_->scales.rest_speed;
    around.pressed_speed = hop_rounding * around.hop_speed;
  }
  around.slow_speed = std::max(around.slow_speed, around.pressed_speed);
  return around;
}

Circumstances LastingContacts::on_string(const Past& past, Vec2 normal, Vec2 velocity) const {
  Circumstances around;
  press_on_curve(around, cross(velocity, normal), past.is_supported, fine_hop);
  return around;
}

// Where only the curve presses, the force is steady and a hop keeps its size by itself.
void LastingContacts::press_on_curve(Circumstances& around, double sideways_speed, bool has_weight,
                                     double fineness) const {
  const bool varies = has_weight || has_table_;
  const double rest_speed = state_->scales.rest_speed;
  const double speed =
      is_given_ ? rest_speed : std::max(varies ? rest_speed : 0, negligible_share * std::abs(sideways_speed));
  around.pressed_speed = hop_rounding * speed;
  around.hop_speed = varies ? fineness * speed : speed;
}

// Between two hops a rolling disk is in the air, where the acceleration a along the surface gives it a slip.
// To stop that slip at each landing would cost energy. With N the acceleration towards the surface, a hop at
// the speed h lasts 2 h / N. So the disk is sent off with the slip −a h / N, and lands with the opposite. Its
// mean slip is then 0, and each landing is elastic.
double rolling_restitution(const SurfacePoint& surface, Vec2 acceleration, Vec2 velocity, double slip,
                           double hop_speed) {
  const Vec2 tangent{surface.normal.y, -surface.normal.x};
  const double along = dot(velocity, tangent);
  const double pressing = -dot(acceleration, surface.normal) - surface.curvature * along * along;
  if (!(pressing > 0) || slip == 0) return 0;
  return std::clamp(dot(acceleration, tangent) * hop_speed / pressing / slip, 0.0, 1.0);
}

}  // namespace carom
