#pragma once

#include "carom/scene.hpp"
#include "scene/start.hpp"

namespace carom {

// Checks a scene and carries out its recipes. Throws InputError.
Start expand(const Scene& scene);

// The Start::surroundings of a scene that has been checked.
Scene surroundings_of(const Scene& scene);

}  // namespace carom
