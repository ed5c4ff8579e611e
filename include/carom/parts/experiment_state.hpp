#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "carom/parts/owned_meter.hpp"
#include "carom/run.hpp"

namespace carom {

// What has been measured of a run, and from when.
struct Observations {
  OwnedMeter meter;
  // The limits of the warm-up, as in a RunPlan.
  std::uint64_t warmup = 0;
  std::uint64_t warmup_contacts = 0;
  double warmup_time = 0;
  std::optional<Baseline> baseline;          // once the warm-up is over
  std::map<std::string, std::string> saved;  // the last run's observers, by name
  bool began_in_earlier_release = false;     // and came here through a checkpoint
};

// A simulation and what has been measured of it: all that a checkpoint holds. A copy goes on alike.
struct Experiment : Observations {
  explicit Experiment(Simulation subject, Observations so_far = {})
      : Observations(std::move(so_far)), simulation(std::move(subject)) {}

  Simulation simulation;

  [[nodiscard]] bool is_warm() const {
    return simulation.totals().collisions >= warmup && simulation.totals().contacts() >= warmup_contacts &&
           simulation.time() >= warmup_time;
  }
};

// False if its changes are not on record, or if the run began in an earlier release, and may have used rules
// that have been corrected since.
inline bool replays_from_its_scene(const Experiment& experiment) {
  const Totals& totals = experiment.simulation.totals();
  if (!experiment.simulation.has_recorded_changes()) return false;
  return !experiment.began_in_earlier_release ||
         (totals.slow_contacts + totals.pressed_contacts + totals.deep_pile_contacts == 0 &&
          experiment.simulation.given_scene().simultaneous != Simultaneous::together);
}

}  // namespace carom
