// Chooses the windows and the halos. Nothing chosen here can change a trajectory, only its cost.
#pragma once

#include <optional>

#include "dynamics/run/engine.hpp"
#include "parallel/tile.hpp"

namespace carom {

class Planner {
 public:
  // `halo` is a first width in mean diameters, in place of the planner's own guess.
  Planner(const State& state, const Census& census, Grid grid, std::optional<double> halo);

  [[nodiscard]] Window next_window(double now, const Engine::Limits& limits, bool is_logging) const;
  // Whether the tiles must be made anew before the next window.
  [[nodiscard]] bool needs_decomposition() const { return needs_decomposition_; }
  [[nodiscard]] double halo() const { return grid_.halo; }
  [[nodiscard]] bool halos_cover_too_much() const { return grid_.share_seen() > 0.8; }
  [[nodiscard]] bool keeps_failing() const { return failures_ > 64; }

  void note_decomposition();
  void note_success(const Window& window, const WindowTally& tally);
  void note_failure(const Window& window, const WindowTally& tally);
  // The window held so many more events than expected that a tile gave up.
  void note_overwhelmed(const Window& window);
  // The caller's limits changed while a window was in progress, so the tiles have run too far.
  void note_abandoned() { needs_decomposition_ = true; }

 private:
  void learn_rate(const Window& window, const WindowTally& tally);
  [[nodiscard]] bool halos_are_costly() const;
  void widen(double factor);

  const State& state_;
  Grid grid_;
  double events_per_disk_;  // in a full window
  double rate_;             // events per time
  double rate_change_ = 1;  // relative, over the last few windows
  bool needs_decomposition_ = true;
  int windows_since_decomposition_ = 0;
  int journaled_windows_due_ = 0;
  int failures_ = 0;  // rises with each window that is redone, and falls with the others
};

}  // namespace carom
