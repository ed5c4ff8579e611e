// Seeded random scenes for the property tests: awkward on purpose.
#pragma once

#include <cstdint>

#include "carom/scene.hpp"

namespace carom::testing {

// Mixed sizes and masses, every kind of boundary, tight boxes, lattices with exact ties, odd units.
Scene random_elastic_scene(std::uint64_t seed);

// The same with obstacles, gravity, restitution, moving and thermal walls and timed changes, in combination.
Scene random_world_scene(std::uint64_t seed);

// How many scenes a property test tries: `usual`, times the environment's CAROM_THOROUGHNESS.
std::uint64_t trials(std::uint64_t usual);

}  // namespace carom::testing
