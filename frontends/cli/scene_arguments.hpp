// The arguments of every command that takes a scene: SCENE, how to read it, --set, --engine, --simd,
// --threads and --halo.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/explain.hpp"
#include "carom/load.hpp"
#include "carom/run.hpp"
#include "carom/sampling.hpp"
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
  // Runs the scene to its disk–disk collision of that number. If that is not reached, tells the user why.
  [[nodiscard]] std::optional<Explanation> explained(std::uint64_t number, bool of_any_sort = false) const;
};

// For a command that runs a scene to a stop: --until and the other limits, then its own options, and then
// --measure and its settings.
std::vector<Option> with_run_options(RunPlan& plan, const std::vector<Option>& own, Sampling& sampling);

}  // namespace carom::cli
