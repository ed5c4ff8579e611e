// A whole run with its measurements and files: all that `carom run` does.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "carom/event_choice.hpp"
#include "carom/meter.hpp"
#include "carom/sampling.hpp"
#include "carom/summary.hpp"

namespace carom {

// A simulation and what has been measured of it: all that a checkpoint holds. A copy goes on alike.
struct Experiment {
  explicit Experiment(Simulation subject) : simulation(std::move(subject)) {}

  Simulation simulation;
  Meter meter;
  std::uint64_t warmup = 0;
  std::optional<Baseline> baseline;          // once the warm-up is over
  std::map<std::string, std::string> saved;  // the last run's observers, by Observer::saved_name()
  std::uint64_t warmup_contacts = 0;
  double warmup_time = 0;
  bool began_in_earlier_release = false;  // and came here through a checkpoint

  [[nodiscard]] bool is_warm() const {
    return simulation.totals().collisions >= warmup && simulation.totals().contacts() >= warmup_contacts &&
           simulation.time() >= warmup_time;
  }
};

// False if the run began in an earlier release, and may have used rules that have been corrected since.
inline bool replays_from_its_scene(const Experiment& experiment) {
  const Totals& totals = experiment.simulation.totals();
  return !experiment.began_in_earlier_release ||
         (totals.slow_contacts + totals.pressed_contacts + totals.deep_pile_contacts == 0 &&
          experiment.simulation.scene().simultaneous != Simultaneous::together);
}

// For a simulation that goes on without its observers: forgets them, but for which files they have written.
void leave_behind(Experiment& experiment);

// The files that a run writes (docs/command-line.md).
struct Outputs {
  std::optional<std::string> final_state;
  std::optional<std::string> events;
  std::optional<std::string> trajectory;
  double every = 0;  // the time between its frames
  std::optional<std::string> checkpoint;
  double checkpoint_seconds = 600;  // on the wall clock
  Sampling sampling;
  std::optional<std::string> report;  // samples "all" if nothing is named
  EventChoice chosen_events = {};
};

// Throws InputError for a file that has the wrong extension, cannot be written, or is `source`. It touches
// nothing, so it can come before the work. Only a checkpoint may replace its own source.
void check(const Outputs& outputs, const std::string& source = {});

// Runs on to the plan's stop, and writes the outputs however the run ends. A later call, here or from a
// checkpoint, goes on as if there had been no stop: it keeps the warm-up and the measurements, and continues
// each file that has the same name. A later `warmup` than before starts the measurements afresh.
// Throws InputError if a limit has been passed, and std::system_error if a write fails.
Summary run(Experiment& experiment, RunPlan plan, const Outputs& outputs = {},
            const ProgressCallback& on_progress = {}, const std::vector<Observer*>& others = {});

// As of now, with the ending and the timing of `result`.
Summary summarize(const Experiment& experiment, const RunResult& result);

// The report: one page that needs no other file.
std::string to_html(const Experiment& experiment, const Summary& summary);

}  // namespace carom
