// What a step reads is found by following links, so in a large scene it is fetched in stages: its disks when
// the bucket opens, their neighbours a few steps before it, and pending pairs before the narrow phase.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "fast/loop/predictor.hpp"

namespace carom {

// With more disks than this, their state no longer stays in the nearer caches.
inline constexpr std::uint32_t most_disks_in_cache = 3000;
inline constexpr std::uint32_t most_proxies_in_cache = 200'000;
inline constexpr std::size_t steps_ahead = 3;

template <class Kernels, class Neighbours>
void prefetch_neighbours(const Neighbours& neighbours, const Event& event) {
  if (event.type() == EventType::exit) {
    neighbours.prefetch_exit(event.disk, event.which());
  } else {
    neighbours.template prefetch_neighbours<Kernels>(event.disk);
    neighbours.template prefetch_neighbours<Kernels>(index_of(event.other));
  }
}

template <class Kernels, class Neighbours>
void prefetch_bucket(const Predictor& predictor, const Neighbours& neighbours) {
  const std::span<const Event> events = predictor.calendar.upcoming();
  for (const Event& event : events) {
    for (const std::uint32_t disk : {event.disk, index_of(event.other)}) {
      fetch_early(&predictor.bodies[disk]);
      neighbours.prefetch_disk(disk);
    }
  }
  for (const Event& event : events.first(std::min(events.size(), steps_ahead)))
    prefetch_neighbours<Kernels>(neighbours, event);
}

template <class Kernels, class Neighbours>
void prefetch_ahead(const Predictor& predictor, const Neighbours& neighbours) {
  const std::span<const Event> events = predictor.calendar.upcoming();
  if (events.size() > steps_ahead) prefetch_neighbours<Kernels>(neighbours, events[steps_ahead]);
  if (predictor.disks > most_proxies_in_cache && events.size() > 1)
    neighbours.template prefetch_candidates<Kernels>(events[1]);
}

// Fetches as many pending pairs as a collision usually adds. To count them would cost more than a few
// needless fetches.
inline void prefetch_pending(const Predictor& predictor, std::size_t first) {
  for (const Link link : std::span<const Link, 6>(&predictor.buffer.pending.others[first], 6))
    prefetch(&predictor.bodies[index_of(link)]);
}

}  // namespace carom
