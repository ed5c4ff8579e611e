#include "carom/parts/jam_watch.hpp"

#include "simulation/parts.hpp"

namespace carom {

bool JamWatch::keeps_events(const Simulation& simulation, Stop stop) {
  constexpr std::uint64_t suspicious_score = 4096;
  const auto score_of = [](const Simulation& run) { return parts_of(run).trajectory.globals().jam_score; };
  if (is_doomed_ || score_of(simulation) < suspicious_score) return !is_doomed_.value_or(false);
  Simulation scout = simulation;
  stop.effort = suspicious_score;
  Outcome outcome = Outcome::paused;
  while (outcome == Outcome::paused && score_of(scout) > 0) outcome = scout.run(stop);
  is_doomed_ = outcome == Outcome::stuck;
  return true;
}

}  // namespace carom
