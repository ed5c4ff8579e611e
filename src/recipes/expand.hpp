#pragma once

#include "carom/scene.hpp"
#include "scene/start.hpp"

namespace carom {

// Checks a scene and carries out its recipes. Throws InputError.
Start expand(const Scene& scene);

}  // namespace carom
