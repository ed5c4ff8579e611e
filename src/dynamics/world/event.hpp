// A predicted event, and the one order in which events are taken.
#pragma once

#include <cstdint>
#include <tuple>

#include "carom/scene.hpp"
#include "dynamics/state/columns.hpp"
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

// A clock is an event of one disk in which it touches nothing. Clocks 0 to 3 are the periodic edges, and then
// come the timers in the order of `Timers`. An anchor's clock is the first of its sort plus the place of its
// bond.
inline constexpr std::uint32_t first_timer_clock = wall_count;
inline constexpr std::uint32_t first_anchor_clock = first_timer_clock + Timers::count;
template <class Timer>
inline constexpr Target timer_target = target(EventType::clock,
                                              first_timer_clock + Timers::place_of<Timer>());

struct Event {
  double time = never;
  Link other = 0;  // the second disk of a pair; otherwise the disk itself
  std::uint32_t disk = 0;
  std::uint32_t stamp = 0;  // the fast engine's count of events when it made the prediction
  Target target = 0;

  [[nodiscard]] EventType type() const { return type_of(target); }
  [[nodiscard]] std::uint32_t which() const { return which_of(target); }

  [[nodiscard]] std::uint32_t other_disk() const { return index_of(other); }
  [[nodiscard]] bool is_pair() const { return type() == EventType::pair; }
  [[nodiscard]] bool is(PairEvent what) const { return target == carom::target(EventType::pair, what); }
  [[nodiscard]] bool is_at_a_well_edge() const { return is(enter_well) || is(leave_well); }
  [[nodiscard]] bool is_crossing() const { return type() == EventType::clock && which() < first_timer_clock; }
  [[nodiscard]] bool is_anchor() const { return type() == EventType::clock && which() >= first_anchor_clock; }

  // Either disk of a pair may have predicted its event. This is the one name that both agree on.
  [[nodiscard]] Event from_lower_disk() const {
    const bool is_lower = disk <= other_disk();
    return {time, is_lower ? other : link_back(disk, other), is_lower ? disk : other_disk(), stamp, target};
  }
  [[nodiscard]] auto rank_at_a_tie() const {
    const Event named = from_lower_disk();
    return std::tuple(type(), named.disk, named.other, target);
  }
};

inline bool operator<(const Event& a, const Event& b) {
  if (a.time != b.time) [[likely]]
    return a.time < b.time;
  return a.rank_at_a_tie() < b.rank_at_a_tie();
}

}  // namespace carom
