// The fast engine's event loop. It is a template over the kernels of an instruction set, over whether there
// is gravity, and over the neighbour search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "dynamics/predict/predict.hpp"
#include "dynamics/ties/ties.hpp"
#include "fast/loop/predictor.hpp"

namespace carom {

// ---- Prefetching ----
//
// What a step reads is found by following links, so in a large scene it is fetched in stages: its disks when
// the bucket opens, their neighbours a few steps before it, and pending pairs before the narrow phase.

// With more disks than this, their state no longer stays in the nearer caches.
inline constexpr std::uint32_t most_disks_in_cache = 3000;
inline constexpr std::uint32_t most_proxies_in_cache = 200'000;
inline constexpr std::uint32_t most_pieces_in_cache = 256;  // of obstacles, beside those disks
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
      if constexpr (requires { Kernels::prefetch_columns(predictor, disk); })
        Kernels::prefetch_columns(predictor, disk);
    }
  }
  if (const Obstacles& obstacles = predictor.world.obstacles(); obstacles.size() > most_pieces_in_cache) {
    for (const Event& event : events) {
      const Piece& piece = obstacles[event.type() == EventType::obstacle ? event.which() : 0];
      prefetch(&piece.surface);
      prefetch(&piece.law);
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

// ---- The loop ----

// Whether an event may change more than its own disks: it moves a free wall, or may be one of a group.
inline bool needs_the_engine(Predictor& predictor, const Event& event) {
  const double last_event =
      std::max(predictor.bodies[event.disk].time, predictor.bodies[index_of(event.other)].time);
  return predictor.world.hits_a_free_wall(event) || is_at_a_corner(predictor.world, event) ||
         predictor.may_be_tied(event, last_event);
}

// Applies an event of hard disks and predicts what follows. Returns false if it leaves the event to the
// engine.
template <class Kernels, bool falling, class Neighbours>
bool take_step(Predictor& predictor, Neighbours& neighbours, const Event& event, bool prefetches) {
  World& world = predictor.world;
  const std::uint32_t disk = event.disk;
  if (event.target == target(EventType::pair)) {
    const std::uint32_t other = index_of(event.other);
    // The kernels do not know two rare cases in which the rules refuse a collision, so the world is asked
    // here.
    const double last_event = std::max(predictor.bodies[disk].time, predictor.bodies[other].time);
    if (event.time <= last_event || have_just_parted(world, disk, event.other)) [[unlikely]] {
      if (collision_time(world, disk, event.other) == never) return true;
    }
    if (predictor.may_be_tied(event, last_event)) [[unlikely]]
      return false;
    predictor.now = event.time;
    if (predictor.hook == nullptr) [[likely]] {
      apply_collision<falling>(world, event.time, disk, event.other);
    } else {
      predictor.hook->apply(event);
    }
    predictor.calendar.mark_changed(disk, other);
    Kernels::template note_change<falling>(predictor, disk);
    Kernels::template note_change<falling>(predictor, other);
    const std::size_t known = predictor.buffer.pending.count;
    neighbours.template after_collision<Kernels, falling>(disk, other);
    if (prefetches) prefetch_pending(predictor, known);
  } else if (event.type() == EventType::exit) {
    predictor.now = event.time;
    neighbours.template exit<Kernels, falling>(disk, event.which());
  } else {
    const bool is_at_an_obstacle = event.type() == EventType::obstacle;
    const bool is_at_a_lone_peg = is_at_an_obstacle && predictor.lone_pegs.include(event.which());
    if (is_at_a_lone_peg ? predictor.may_be_tied(event, predictor.bodies[disk].time)
                         : needs_the_engine(predictor, event))
      return false;
    predictor.now = event.time;
    if (predictor.hook == nullptr) {
      apply_own(world, event);
    } else {
      predictor.hook->apply(event);
    }
    predictor.calendar.mark_changed(disk, disk);
    Kernels::template note_change<falling>(predictor, disk);
    if (is_at_an_obstacle) {
      neighbours.template after_obstacle<Kernels, falling>(disk);
    } else {
      neighbours.after_own_event(disk, event.is_crossing());
    }
  }
  return true;
}

template <class Kernels, bool falling, class Neighbours>
Halt run_loop(Predictor& predictor, NeighbourSearch& search, double until, std::uint64_t& steps) {
  auto& neighbours = static_cast<Neighbours&>(search);
  Calendar& calendar = predictor.calendar;
  const bool prefetches = predictor.disks > most_disks_in_cache;
  for (; steps > 0; --steps) {
    if (predictor.buffer.has_soon != 0 || predictor.buffer.is_nearly_full()) [[unlikely]]
      predictor.flush();
    const Event* front = calendar.front();
    while (front == nullptr) [[unlikely]] {
        predictor.flush();
        if (!calendar.open_next_bucket()) return Halt::end_of_round;
        if (prefetches) prefetch_bucket<Kernels>(predictor, neighbours);
        front = calendar.front();
      }
    if (front->time > until) [[unlikely]]
      return Halt::arrived;
    const Event event = *front;
    if (prefetches) prefetch_ahead<Kernels>(predictor, neighbours);
    calendar.pop(front);
    if (calendar.is_current(event)) [[likely]] {
      bool is_done = true;
      // The general loop's kernels bring a step of their own.
      if constexpr (requires { Kernels::take_step(predictor, neighbours, event); }) {
        is_done = event.type() == EventType::exit || !needs_the_engine(predictor, event);
        if (is_done) Kernels::take_step(predictor, neighbours, event);
      } else {
        is_done = take_step<Kernels, falling>(predictor, neighbours, event, prefetches);
      }
      if (!is_done) [[unlikely]] {
        predictor.left_over = event;
        --steps;
        return Halt::left_over;
      }
    }
  }
  return Halt::out_of_steps;
}

}  // namespace carom
