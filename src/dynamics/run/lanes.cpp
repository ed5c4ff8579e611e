// Scenes whose events go on for ever, but in which no two disks can meet.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "dynamics/run/future.hpp"
#include "dynamics/state/observe.hpp"

namespace carom {
namespace {

// Across the lanes all disks have one velocity, which no wall may change. Two disks whose lanes overlap stay
// apart only if they have one velocity along them too, and no wall turns either round.
bool lanes_along_an_axis_are_apart(const World& world) {
  const State& state = world.state();
  const Box* box = world.box();
  if (box->wall_temperature != Box().wall_temperature) return false;
  const auto [least, most] = extremes_of(state).velocities;
  const int across = least.y == most.y ? 1 : 0;
  const bool has_side_walls = !box->periodic[across];
  if (least[across] != most[across] || (has_side_walls && least[across] != 0)) return false;
  if (box->wall_velocity[2 * across] != 0 || box->wall_velocity[2 * across + 1] != 0) return false;

  struct Lane {
    double low = 0;
    double high = 0;
    double velocity = 0;
  };
  std::vector<Lane> lanes;
  for (std::uint32_t index = 0; index < state.size(); ++index) {
    const DiskState disk = observe_disk(state, index);
    for (const double shift : {0.0, periods(state.surroundings)[across]}) {
      const double middle = disk.position[across] + shift;
      lanes.push_back({middle - disk.radius, middle + disk.radius, disk.velocity[1 - across]});
      if (has_side_walls) break;
    }
  }
  std::sort(lanes.begin(), lanes.end(), [](const Lane& a, const Lane& b) { return a.low < b.low; });
  Lane widest{-never, -never};
  for (const Lane& lane : lanes) {
    const bool keeps_its_distance =
        lane.velocity == widest.velocity && (box->periodic[1 - across] || lane.velocity == 0);
    if (lane.low < widest.high && !keeps_its_distance) return false;
    if (lane.high > widest.high) widest = lane;
  }
  return true;
}

// On a torus, a relative velocity along (p Lx, q Ly) makes a closed path, whose turns are Lx Ly / |(p Lx, q
// Ly)| apart if p and q have no common factor. The pair never meets if every turn misses by more than the
// radii.
bool closed_path_misses(const DiskState& one, const DiskState& two, Vec2 period) {
  constexpr int most_turns = 12;
  const Vec2 velocity = two.velocity - one.velocity;
  const double reach = one.radius + two.radius;
  if (velocity == Vec2{} || reach == 0) return true;
  for (int p = 0; p <= most_turns; ++p) {
    for (int q = -most_turns; q <= most_turns; ++q) {
      const Vec2 round{p * period.x, q * period.y};
      if (std::gcd(p, q) != 1 ||
          std::abs(cross(velocity, round)) > tolerance::rounding_of_speeds * length(velocity) * length(round))
        continue;
      const double miss = cross(two.position - one.position, round) / length(round);
      return std::abs(std::remainder(miss, period.x * period.y / length(round))) >
             reach + tolerance::quick_test_margin * length(period);
    }
  }
  return false;
}

bool closed_paths_all_miss(const State& state) {
  constexpr std::uint32_t most_asked = 64;
  const Vec2 period = periods(state.surroundings);
  if (period.x == 0 || period.y == 0 || state.size() > most_asked) return false;
  for (std::uint32_t one = 0; one < state.size(); ++one) {
    for (std::uint32_t two = 0; two < one; ++two) {
      if (!closed_path_misses(observe_disk(state, one), observe_disk(state, two), period)) return false;
    }
  }
  return true;
}

}  // namespace

bool keep_to_their_lanes(const World& world) {
  const State& state = world.state();
  using enum Feature;
  constexpr Features allowed =
      (feature_sets::contact_laws - feature_sets::friction) | Features{pistons, lone_reactions};
  if (state.distributed || !world.features().are_within(allowed)) return false;
  return lanes_along_an_axis_are_apart(world) || closed_paths_all_miss(state);
}

}  // namespace carom
