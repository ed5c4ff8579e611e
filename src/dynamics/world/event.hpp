// A predicted event, and the one order in which events are taken.
#pragma once

#include <cstdint>
#include <tuple>

#include "physics/body.hpp"

namespace carom {

// At equal times events are taken in this order. An exit is the fast engine's bookkeeping: a disk leaves
// its cell or its list's reach, and must look around before anything else happens.
enum class EventType : std::uint32_t { exit, pair, wall, obstacle, clock };

// A type, and with it the side of an exit, a PairEvent, or the number of a wall, a clock or an obstacle's
// piece.
using Target = std::uint32_t;
inline constexpr int type_shift = 29;

constexpr Target target(EventType type, std::uint32_t which = 0) {
  return static_cast<std::uint32_t>(type) << type_shift | which;
}

constexpr EventType type_of(Target target) { return static_cast<EventType>(target >> type_shift); }
constexpr std::uint32_t which_of(Target target) { return target & ((1U << type_shift) - 1); }

// What two disks can do to each other.
enum PairEvent : std::uint32_t { touch_disks, enter_well, leave_well, tighten_bond };

struct Event {
  double time = never;
  Link other = 0;  // the second disk of a pair; otherwise the disk itself
  std::uint32_t disk = 0;
  std::uint32_t stamp = 0;  // the fast engine's count of events when it made the prediction
  Target target = 0;

  [[nodiscard]] EventType type() const { return type_of(target); }
  [[nodiscard]] std::uint32_t which() const { return which_of(target); }

  // A pair is named from its lower disk, whichever of the two predicted it.
  [[nodiscard]] auto rank_at_a_tie() const {
    const bool lower = disk <= index_of(other);
    return std::tuple(type(), lower ? disk : index_of(other), lower ? other : link_back(disk, other), target);
  }
};

inline bool operator<(const Event& a, const Event& b) {
  if (a.time != b.time) [[likely]]
    return a.time < b.time;
  return a.rank_at_a_tie() < b.rank_at_a_tie();
}

}  // namespace carom
