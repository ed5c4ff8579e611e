#include "explained.hpp"

#include <fmt/core.h>

#include "carom/run.hpp"
#include "carom/text.hpp"
#include "console.hpp"
#include "progress_bar.hpp"

namespace carom::cli {

std::optional<Explanation> explained(const SceneArguments& source, std::uint64_t number) {
  Simulation simulation = source.open();
  const FoundCollision found = find_collision(simulation, number, ProgressBar().follow("searching"));
  if (found.collision) return explain(*found.collision);
  const std::string why =
      found.run.failed() ? found.run.trouble
                         : "no further event will ever happen. To see the motion, use carom run --until T.";
  tell(fmt::format("collision {} is not reached (the scene has had {} by time {:.10g}): {}", grouped(number),
                   grouped(simulation.totals().collisions), simulation.time(), why));
  return std::nullopt;
}

}  // namespace carom::cli
