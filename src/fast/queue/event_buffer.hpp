// New predictions on their way to the calendar. They wait in arrays, to which vector instructions can append
// without a branch, until the open bucket is used up or one of them may belong in it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "dynamics/world/event.hpp"
#include "fast/neighbours/links.hpp"

namespace carom {

inline constexpr std::size_t widest_vector = 8;   // in 32-bit lanes
inline constexpr std::size_t longest_batch = 64;  // of links, in one call of a kernel

// Pairs that the broad phase could not rule out, and whose exact times the narrow phase has yet to work out.
// If a disk changes meanwhile, the pair gets the time for its new flight, which does no harm.
struct PendingPairs {
  static constexpr std::size_t capacity = 384;

  std::array<Link, capacity> others{};
  std::array<std::uint32_t, capacity> disks;
  std::size_t count = 0;
};

struct EventBuffer {
  static constexpr std::size_t capacity = 2 * PendingPairs::capacity;

  PendingPairs pending;
  // Mostly the first few entries of each array are written, and this alignment keeps those within one page.
  alignas(2 * alignof(HalfPage)) std::array<double, capacity> times;
  std::array<std::uint64_t, capacity> disks;    // Event::disk, then Event::other
  std::array<std::uint64_t, capacity> details;  // Event::target, then Event::stamp

  double start = 0;    // of the round; a pair with an earlier time is one that collision_time() refused
  double horizon = 0;  // the round's end; later events are dropped, and the next round predicts them again
  double soon = 0;     // an event up to this time may belong in the open bucket
  std::uint32_t stamp = 0;     // the number of events so far in the round
  std::uint32_t has_soon = 0;  // not 0 if an event in the buffer may be due by `soon`
  std::size_t count = 0;

  static constexpr std::uint64_t join(std::uint32_t high, std::uint32_t low) {
    return std::uint64_t{high} << 32U | low;
  }

  void add(double time, std::uint32_t disk, Link other, Target what) {
    const std::size_t place = count;
    times[place] = time;
    disks[place] = join(disk, other);
    details[place] = join(what, stamp);
    count = place + (time <= horizon ? 1 : 0);
    has_soon |= time <= soon ? 1 : 0;
  }

  void write(std::size_t index, Event* event) const {
    static_assert(std::endian::native == std::endian::little && sizeof(Event) == 24);
    event->time = times[index];
    std::memcpy(reinterpret_cast<char*>(event) + offsetof(Event, other), &disks[index],
                sizeof(std::uint64_t));
    std::memcpy(reinterpret_cast<char*>(event) + offsetof(Event, stamp), &details[index],
                sizeof(std::uint64_t));
  }

  // Whether two more batches and a few single events might not fit.
  [[nodiscard]] bool is_nearly_full() const {
    return count + pending.count > PendingPairs::capacity - 2 * longest_batch - 32;
  }
};

}  // namespace carom
