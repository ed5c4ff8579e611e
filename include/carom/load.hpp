// Opens what a user names: a file, or else a built-in example.
#pragma once

#include <string>
#include <vector>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"

namespace carom {

// Both throw InputError, whose message starts with the file and the line.
Scene load_scene(const std::string& file_or_example, const std::vector<Override>& overrides = {});
Simulation open_simulation(const std::string& file_or_example, const std::vector<Override>& overrides = {},
                           const Options& options = {});

}  // namespace carom
