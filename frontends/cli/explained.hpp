#pragma once

#include <cstdint>
#include <optional>

#include "carom/explain.hpp"
#include "scene_arguments.hpp"

namespace carom::cli {

// Runs the scene to its disk–disk collision of that number. If that is not reached, tells the user why.
std::optional<Explanation> explained(const SceneArguments& source, std::uint64_t number);

}  // namespace carom::cli
