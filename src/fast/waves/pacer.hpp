// Chooses the rounds and windows of the wave engine, and says whether waves pay. That changes only the cost.
#pragma once

#include <optional>

#include "fast/waves/waves.hpp"

namespace carom {

class Pacer {
 public:
  Pacer(const World& world, const Rows& rows, const WaveKernels& kernels, const WaveCounts& counts,
        const WaveSettings& settings, double now);

  // Nothing if the box has no room for rows, or would need too many. If all predictions are bound to be lost
  // after the time `left`, a whole number of rounds is fitted into that.
  std::optional<RoundPlan> plan_round(double left);
  // For a round that has lasted as long as it could, or to the end of that time.
  void review_round(double now);

  [[nodiscard]] WindowPlan plan_window(std::uint64_t most_events) const;
  void review_window(double duration, std::size_t events);

  [[nodiscard]] bool pays() const { return credit_ > 0 || settings_.stays_at_any_cost; }
  // Besides its events, in the units of Engine::Limits::effort.
  static std::uint64_t effort_of_a_window(const World& world) { return 8 + world.state().size() / 1024; }

 private:
  const Rows& rows_;
  const WaveKernels& kernels_;
  const WaveCounts& counts_;
  const WaveSettings& settings_;
  WaveCounts charged_;  // the counts as of the last window
  double events_per_wave_;
  double density_;  // around a typical disk
  double rate_;     // events per time
  double skin_;
  double span_;
  double fitted_share_ = 1;  // of span_, that the present round was given
  double credit_;            // what waves have saved lately, against the queue
};

}  // namespace carom
