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
inline double jam_length(const Scales& scales, double closing) {
  return (is_crushing(scales, closing) ? 0x1p-10 : 0x1p-30) * scales.length;
}

inline constexpr std::uint64_t jam_relief = 16;

inline std::uint64_t jam_limit(const State& state) {
  return (1U << 22U) + 16 * std::uint64_t{state.total_size()};
}

}  // namespace carom
