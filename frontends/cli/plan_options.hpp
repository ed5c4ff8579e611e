// --until, --collisions and --warmup, for every command that runs a scene to a stop.
#pragma once

#include <vector>

#include "carom/run.hpp"
#include "command.hpp"
#include "values.hpp"

namespace carom::cli {

// These, followed by a command's own options.
inline std::vector<Option> with_plan_options(RunPlan& plan, const std::vector<Option>& own) {
  std::vector<Option> options{
      {"--until", "T", "Stop at simulated time T, after the events at T", store(plan.until, parse_time)},
      {"--collisions", "K", "Stop after K disk-disk collisions, not counting the warm-up",
       store(plan.collisions, parse_count, 0)},
      {"--warmup", "K", "Run K collisions first, left out of counts, measurements and timing",
       store(plan.warmup, parse_count, 0)}};
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

}  // namespace carom::cli
