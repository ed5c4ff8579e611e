// Chooses the windows and the halos. Nothing chosen here can change a trajectory, only its cost.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "dynamics/run/engine.hpp"
#include "parallel/tile.hpp"

namespace carom {

class Planner {
 public:
  // `halo` is a first width in mean diameters, in place of the planner's own guess.
  Planner(const State& state, const Census& census, Grid grid, std::optional<double> halo)
      : state_(state), grid_(grid) {
    if (halo) {
      grid_.halo = *halo * state.scales.length;
      return;
    }
    // With each collision per disk, influence spreads by about a diameter and three mean free paths.
    const double diameter = state.scales.length;
    const double area = (grid.box.max.x - grid.box.min.x) * (grid.box.max.y - grid.box.min.y);
    const double room = std::max(1 - census.area / area, 0.0);
    const double free_path = room * room * area / (2 * std::numbers::sqrt2 * state.total_size() * diameter);
    grid_.halo =
        12 * (diameter + 3 * free_path) + 2 * census.largest_radius * widest_well(state.surroundings);
    for (; halos_are_costly() && events_per_disk_ > 2 * least_events_per_disk; events_per_disk_ /= 2) {
      grid_.halo = 0.75 * grid_.halo + 0.5 * census.largest_radius;
    }
  }

  // A window without a journal is accepted or redone as a whole, so it must not pass the limit on events.
  // Near that limit, and whenever the order of events matters, windows are journaled and can be replayed in
  // part.
  [[nodiscard]] Window next_window(double now, const Engine::Limits& limits, bool is_logging) const {
    const double disks = state_.total_size();
    const auto allowed = static_cast<double>(limits.events);
    const bool is_journaled =
        is_logging || state_.jam_score > 0 || journaled_windows_due_ > 0 || allowed < disks / 32 + 1024;
    // The nearer a window dares to go to the limit, the fewer it takes to get there.
    const double caution = std::min(4 * rate_change_ + 8 / std::sqrt(allowed + 1), 0.2);
    const double most = is_journaled ? std::clamp(1.25 * allowed, disks / 64, std::max(disks / 16, 0x1p18))
                                     : (1 - caution) * allowed;
    const double events = std::min(events_per_disk_ * disks, most) + 16;
    // Each window has a price, so the time up to the next stop is cut into equal ones, with no short rest.
    const double left = limits.until - now;
    const double stretch = events * (1 + most_stretch) < most ? most_stretch : 0;
    const double windows = std::max(std::ceil(left * rate_ / events - stretch), 1.0);
    const bool is_split = stretch > 0 && windows <= most_windows_to_even_out;
    const double end = is_split ? (windows == 1 ? limits.until : now + left / windows) : now + events / rate_;
    return {now, std::min(std::max(end, std::nextafter(now, never)), limits.until), is_journaled};
  }

  // Whether the tiles must be made anew before the next window.
  [[nodiscard]] bool needs_decomposition() const { return needs_decomposition_; }
  [[nodiscard]] double halo() const { return grid_.halo; }
  [[nodiscard]] bool halos_cover_too_much() const { return grid_.share_seen() > 0.8; }
  [[nodiscard]] bool keeps_failing() const { return failures_ > 64; }

  void note_decomposition() {
    needs_decomposition_ = false;
    windows_since_decomposition_ = 0;
  }

  void note_success(const Window& window, const WindowTally& tally) {
    learn_rate(window, tally);
    failures_ = std::max(failures_ - 1, 0);
    ++windows_since_decomposition_;
    if (windows_since_decomposition_ == most_windows_per_decomposition) {  // also evens out the tiles' shares
      needs_decomposition_ = true;
      if (tally.slack < 0.4 * grid_.halo) return;
      if (events_per_disk_ < most_events_per_disk) {
        events_per_disk_ *= 2;
      } else {
        grid_.halo *= 0.85;
      }
    } else if (tally.slack < 0.1 * grid_.halo) {
      needs_decomposition_ = true;
      if (windows_since_decomposition_ < least_windows_per_decomposition) widen(1.2);
    }
  }

  void note_failure(const Window& window, const WindowTally& tally) {
    needs_decomposition_ = true;
    failures_ += 4;
    if (tally.slack > 0) {  // exact, but it needed a journal
      learn_rate(window, tally);
      journaled_windows_due_ = std::max(journaled_windows_due_, 1);
      return;
    }
    if (windows_since_decomposition_ < least_windows_per_decomposition) widen(1.5);
    if (windows_since_decomposition_ == 0 && window.end > window.start) {
      const double events =
          std::max(static_cast<double>(tally.totals.events()), events_per_disk_ * state_.total_size());
      rate_ = std::min(2 * events / (window.end - window.start), highest_rate);
    }
  }

  // The window held so many more events than expected that a tile gave up.
  void note_overwhelmed(const Window& window) {
    needs_decomposition_ = true;
    failures_ += 8;
    const double duration = window.end - window.start;
    if (duration > 0) rate_ = std::min(32 * state_.total_size() / duration, highest_rate);
  }

  // The caller's limits changed while a window was in progress, so the tiles have run too far.
  void note_abandoned() { needs_decomposition_ = true; }

 private:
  static constexpr double highest_rate = 1e300;  // finite, so that it can fall again

  // Ending a window costs about a twentieth of an event per disk.
  static constexpr double most_events_per_disk = 2;
  static constexpr double least_events_per_disk = 0.25;
  static constexpr double most_stretch = 0.1;  // of a window
  static constexpr double most_windows_to_even_out = 8;

  // Making the tiles costs about one event per disk, and is due when disks have drifted across the halos.
  static constexpr int least_windows_per_decomposition = 24;
  static constexpr int most_windows_per_decomposition = 512;

  void learn_rate(const Window& window, const WindowTally& tally) {
    const double duration = window.end - window.start;
    const auto events = static_cast<double>(tally.totals.events());
    const bool tells_much = events >= 16 || duration * rate_ >= 8;
    if (duration > 0 && tells_much) {
      const double before = std::exchange(rate_, std::clamp(events / duration, rate_ / 4, highest_rate));
      rate_change_ = std::max(std::abs(rate_ / before - 1), rate_change_ / 4);
    }
    // A large gas has a sign of a jam now and then, which the next collision cancels. Only many call for
    // journals.
    const bool may_jam = tally.jam_score > 0 || 4096 * tally.signs_of_a_jam > tally.totals.events();
    journaled_windows_due_ = may_jam ? 8 : std::max(journaled_windows_due_ - 1, 0);
  }

  [[nodiscard]] bool halos_are_costly() const {
    return grid_.share_seen() * grid_.counts[0] * grid_.counts[1] > 1.5;
  }

  void widen(double factor) {
    if (halos_are_costly() && events_per_disk_ > least_events_per_disk) {
      events_per_disk_ /= 2;
    } else {
      grid_.halo = std::max(grid_.halo * factor, state_.scales.length);
    }
  }

  const State& state_;
  Grid grid_;
  double events_per_disk_ = most_events_per_disk;                                       // in a full window
  double rate_ = 4 * state_.scales.speed / state_.scales.length * state_.total_size();  // events per time
  double rate_change_ = 1;  // relative, over the last few windows
  bool needs_decomposition_ = true;
  int windows_since_decomposition_ = 0;
  int journaled_windows_due_ = 0;
  int failures_ = 0;  // rises with each window that is redone, and falls with the others
};

}  // namespace carom
