// Seeded random scenes for the property tests: awkward on purpose.
#pragma once

#include <cstdint>

#include "carom/results.hpp"

namespace carom::testing {

// Mixed sizes and masses, every kind of boundary, tight boxes, lattices with exact ties, odd units.
Scene random_elastic_scene(std::uint64_t seed);

// The same with obstacles, gravity, restitution, moving and thermal walls and timed changes, in combination.
Scene random_world_scene(std::uint64_t seed);

inline bool same_collision(const Collision& a, const Collision& b) {
  return a.time == b.time && a.with == b.with && a.first.number == b.first.number &&
         a.second.number == b.second.number && a.first.velocity_after == b.first.velocity_after &&
         a.offset == b.offset;
}

// How many scenes a property test tries: `usual`, times the environment's CAROM_THOROUGHNESS.
std::uint64_t trials(std::uint64_t usual);

}  // namespace carom::testing
