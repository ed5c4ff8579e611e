// The arguments of every command that takes a scene: SCENE, how to read it, --set, --engine, --simd,
// --threads and --halo.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "carom/load.hpp"
#include "command.hpp"
#include "program.hpp"

namespace carom::cli {

struct SceneArguments {
  std::string scene;
  std::vector<Override> overrides;
  ReadOptions reading;  // its notes go to standard error
  Options engine = default_options();

  // A command's own options, followed by these.
  std::vector<Option> after(std::vector<Option> own);

  // The options that say how to read the scene, for a command that does not simulate it.
  std::vector<Option> reading_options();

  [[nodiscard]] Simulation open() const;
};

}  // namespace carom::cli
