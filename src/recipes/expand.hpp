// From a scene to the disks that a run starts with.
#pragma once

#include "carom/scene.hpp"
#include "recipes/exact_sum.hpp"
#include "scene/start.hpp"
#include "scene/validate/validate.hpp"

namespace carom {

// Checks a scene and carries out its recipes. Throws InputError.
Start expand(const Scene& scene);

// The Start::surroundings of a scene that has been checked.
Scene surroundings_of(const Scene& scene);

// A gas on a lattice can be made in portions, by processes that each hold one. Throws InputError.
bool expands_in_portions(const Scene& scene, Spread spread);

struct Portion {
  Start start;
  std::uint32_t first_number = 0;
};

Portion expand_portion(const Scene& scene, std::uint32_t portion, std::uint32_t portions,
                       const SumOfAll& of_all);

}  // namespace carom
