// Telling a jam from a burst. Each contact that closes almost no gap raises a score, any other lowers it.
#pragma once

#include <cstdint>

#include "dynamics/state/state.hpp"

namespace carom {

// A piston that has driven the speeds this far past the scene's own is crushing the disks.
inline bool is_crushing(const Scales& scales, double speed) {
  return scales.has_piston && speed > 256 * scales.speed;
}

// A contact at this closing speed is a sign of a jam if it closed a shorter gap than this.
inline double jam_gap(const Scales& scales, double closing) {
  return (is_crushing(scales, closing) ? tolerance::crushing_gap : tolerance::jam_gap) * scales.length;
}

// What any other contact takes off the score.
inline constexpr std::uint64_t jam_relief = 16;

// For a contact that closed at this speed, after a flight of this long.
inline void score_for_jam(State& state, std::uint32_t disk, double closing, double flight) {
  if (closing * flight < jam_gap(state.scales, closing)) {
    ++state.jam_score;
    state.jam_suspect = state.tags[disk].number;
  } else {
    state.jam_score -= std::min(state.jam_score, jam_relief);
  }
}

// A group that never opens, as in a row that fills its box, goes on in turn from this score on.
inline std::uint64_t jam_score_without_groups(const State& state) {
  return std::min<std::uint64_t>((1U << 16U) + 256 * std::uint64_t{state.total_size()}, 1U << 21U);
}

// At this score the run is stopped.
inline std::uint64_t jam_limit(const State& state) {
  return (1U << 22U) + 16 * std::uint64_t{state.total_size()};
}

}  // namespace carom
