// The arguments of every command that simulates a scene: SCENE, --set, --engine, --simd and --threads.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "carom/load.hpp"
#include "command.hpp"

namespace carom::cli {

struct SceneArguments {
  std::string scene;
  std::vector<Override> overrides;
  Options engine;
  std::uint64_t threads = 1;

  // A command's own options, followed by these.
  std::vector<Option> after(std::vector<Option> own);

  [[nodiscard]] Simulation open() const;
};

}  // namespace carom::cli
