#include "dynamics/run/future.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "dynamics/predict/predict.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/observe.hpp"
#include "dynamics/state/sources.hpp"

namespace carom {
namespace {

struct Heading {
  double key = 0;  // the velocity's component along a slant that no lattice is likely to share
  Vec2 velocity;
  std::uint32_t disk = 0;
};

constexpr Vec2 slant{0.8090169943749475, 0.5877852522924731};

bool meets_a_side(State& part, double /*argument*/) {
  const World world(part);
  for (std::uint32_t disk = 0; disk < part.size(); ++disk) {
    if (box_event(world, disk).time != never) return true;
  }
  return false;
}

constexpr Query<bool> sides_query{"meets a side", meets_a_side};

// Distributed disks are in a box, where nearly always some disk is heading for a side.
bool nothing_will_happen_on_ranks(State state, double quiet_until) {
  if (ask<sides_query>(state)) return false;
  gather_disks(state);
  return nothing_will_happen(World(state), quiet_until);
}

}  // namespace

// Trace every flight back to local time 0, where all lie within a distance D of each other. Two disks with
// relative velocity u that meet at a time t > quiet_until have |u| t ≤ D + their radii. So only disks with
// nearly the same velocity need to be asked, and those with exactly the same one never meet.
bool nothing_will_happen(const World& world, double quiet_until) {
  const State& state = world.state();
  if (state.distributed) return nothing_will_happen_on_ranks(state, quiet_until);
  if (next_source(state) || next_wall_meeting(world).time != never) return false;
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    if (!is_vacant(state.bodies[disk]) && own_event(world, disk).time != never) return false;
  }
  if (!has_colliders(state)) return true;

  std::vector<Heading> headings;
  Bounds origins = world.box() != nullptr ? *world.box()->bounds : empty_bounds;
  double fastest = 0;
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const Body& body = state.bodies[disk];
    if (is_vacant(body)) continue;
    const auto [position, velocity] = motion_of(state, disk, 0);
    origins = merged(origins, square_around(position, body.radius * world.range()));
    fastest = std::max({fastest, taxicab_length(velocity), taxicab_length(body.velocity)});
    headings.push_back({dot(velocity, slant), velocity, disk});
  }
  std::sort(headings.begin(), headings.end(), [](const Heading& a, const Heading& b) {
    return std::tie(a.key, a.velocity.x, a.velocity.y) < std::tie(b.key, b.velocity.x, b.velocity.y);
  });

  // Twice the bound, for periodic images and rounding. It holds for flights whose relative velocities stay
  // the same, as on a table once no flight is left to end. Among any others all pairs are asked.
  const bool has_bound = world.features().are_within(feature_sets::parabolic_flights);
  const double window = !has_bound ? never
                                   : 2 * taxicab_length(origins.max - origins.min) / quiet_until +
                                         tolerance::equal_velocities * fastest;
  // Once the window is down to rounding, waiting cannot narrow it, and every pair in it is asked.
  const bool can_wait = has_bound && window > 2 * tolerance::equal_velocities * fastest;
  const std::size_t patience = 8 * headings.size() + 1024;
  std::size_t asked = 0;
  std::size_t first_different = 0;
  for (std::size_t one = 0; one < headings.size(); ++one) {
    while (first_different < headings.size() &&
           headings[first_different].velocity == headings[one].velocity) {
      ++first_different;
    }
    for (std::size_t two = first_different; two < headings.size(); ++two) {
      if (headings[two].key - headings[one].key > window) break;
      if (++asked > patience && can_wait) return false;
      for (const PeriodicImage image : world.images()) {
        if (pair_event(world, headings[one].disk, link_to(headings[two].disk, image)).time != never)
          return false;
      }
    }
  }
  return true;
}

bool has_cooled_to_a_drift(const State& state) {
  const Scene& scene = state.surroundings;
  if (!cools_freely(scene) || periods(scene) == Vec2{} || state.totals.ledger.lost == 0 ||
      state.total_size() < 2 || next_source(state))
    return false;
  const auto [least, most] = extremes_of(state).velocities;
  const double drift = taxicab_length(least + most) / 2;
  const double spread = taxicab_length(most - least);
  return spread < drift / 16 && drift < tolerance::drift_of_rounding * state.scales.speed;
}

}  // namespace carom
