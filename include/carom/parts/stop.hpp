// Where a simulation is to stop, and why it did.
#pragma once

#include <cstdint>
#include <limits>

#include "carom/collision.hpp"

namespace carom {

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

// Where a run stops: at the first limit it reaches. Time and counts are totals since time 0.
// Contacts that are taken together are never split, so those may pass a count.
struct Stop {
  double until = never;                  // after the events and changes at this time
  std::uint64_t collisions = unlimited;  // just after this disk–disk collision
  std::uint64_t contacts = unlimited;    // the same, counting collisions with walls and obstacles too
  std::uint64_t events = unlimited;      // the same, counting periodic crossings too
  // Halts like `until`, but a run with nothing left to reach still ends: for the times of observers.
  double pause_at = never;
  // Pauses after about this many steps of the engine, so that a caller can show progress, write out the
  // log or answer a signal. A step takes some tens to hundreds of nanoseconds and logs at most one collision.
  std::uint64_t effort = unlimited;
};

enum class Outcome {
  reached_time,
  reached_count,
  paused,          // the effort is spent: call again
  no_more_events,  // only without `until`; the clock stays at the last event
  no_collision,    // only without `until`: the collision being waited for is not in sight; see trouble()
  stuck,           // jammed or crushed, or a change cannot be made; see trouble()
};

}  // namespace carom
