// What the ways of finding neighbours share: they name candidates, and this turns them into events.
//
// The hot functions take the kernels as a template argument, so that each instruction set gets a copy of
// the event loop with its kernels inline. Rarer code reaches the same kernels through AnyKernels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "dynamics/world/world.hpp"
#include "fast/loop/event_hook.hpp"
#include "fast/loop/instruction_set.hpp"
#include "fast/loop/proxies.hpp"
#include "fast/obstacles/obstacle_search.hpp"
#include "fast/queue/calendar.hpp"
#include "fast/queue/event_buffer.hpp"

namespace carom {

// An exit is taken a hair early, so that a collision just beyond it cannot be rounded to an earlier time.
inline constexpr double a_hair_early = 1 - 0x1p-50;

// For an address that is surely valid. WebAssembly has no prefetch, but a read that nothing waits for does as
// well.
inline void fetch_early(const void* address) {
#ifdef __wasm__
  static_cast<void>(*static_cast<const volatile char*>(address));
#else
  prefetch(address);
#endif
}

// A disk and those it might meet. The array goes on with links to the disk itself, up to a multiple of the
// widest vector. Pairs that touch, or have just parted, may become events though World::pair_time would
// refuse them: the loop asks it when their turn comes.
struct PairQuery {
  std::uint32_t disk = 0;
  const Link* links = nullptr;
  std::size_t count = 0;
  bool has_images = false;
  Link parted = no_link;  // one that need not be asked
  double now = 0;
  double until = never;  // within the round, if later meetings may be left out
};

class MovingWalls;

struct Predictor {
  World& world;
  const InstructionSet& instructions;
  void (*ask_generally)(Predictor& predictor, const PairQuery& query);
  EventHook* hook;  // null except in a tile
  const Body* bodies = world.state().bodies.data();
  std::uint32_t disks = world.state().size();
  double now = world.state().clock.now;  // of the last step; an exit may put it ahead of the state's clock
  std::uint64_t candidates = 0;          // asked in this round
  Link asked_already = no_link;          // by the other disk of the last event, in the general loop
  bool has_overlaps = false;             // deep ones, so that a disk may be inside a giant
  MovingWalls* walls = nullptr;          // null unless some move
  Event left_over;                       // by the loop, for the engine: at a free wall, or perhaps tied
  std::optional<Proxies> proxies;        // for the vector kernels
  ObstacleSearch obstacle_search{world};
  EventBuffer buffer;
  Calendar calendar{disks, buffer};

  Predictor(World& world, const InstructionSet& chosen, EventHook* hook)
      : world(world),
        instructions(world.is_simple() ? chosen : general_instruction_set()),
        ask_generally((world.has_table() ? scalar_instruction_set() : chosen).ask_generally),
        hook(hook) {
    if (instructions.uses_proxies) proxies.emplace(world);
  }

  // For links that are already padded as in a PairQuery.
  template <class Kernels>
  void ask_padded(std::uint32_t disk, const Link* links, std::size_t count, bool has_images, Link parted) {
    candidates += count;
    if (count > longest_batch) [[unlikely]] {
      ask_many(disk, links, count, has_images, never);
    } else {
      Kernels::ask(*this, {disk, links, count, has_images, parted, now});
    }
  }

  // `links` must have room for the widest vector more.
  template <class Kernels>
  void ask(std::uint32_t disk, Link* links, std::size_t count, bool has_images, Link parted = no_link) {
    pad(links + count, disk);
    ask_padded<Kernels>(disk, links, count, has_images, parted);
  }

  // The same for a disk that will ask again at `until`.
  void ask_until(std::uint32_t disk, Link* links, std::size_t count, bool has_images, double until) {
    pad(links + count, disk);
    candidates += count;
    ask_many(disk, links, count, has_images, until < buffer.horizon ? until : never);
  }

  void ask_the_world(std::uint32_t disk, Link link) {
    if (index_of(link) == disk || link == asked_already) return;
    if (const Event event = world.pair_event(disk, link); event.time >= buffer.start) add(event);
  }

  // Only these pieces are in the disk's reach until its exit.
  void ask_obstacles(std::uint32_t disk, std::span<const std::uint32_t> pieces, double exit) {
    add(obstacle_search.first_among(pieces, disk, now, std::clamp(exit, now, std::max(now, buffer.horizon))));
    candidates += pieces.size();
  }

  void add(const Event& event) { buffer.add(event.time, event.disk, event.other, event.target); }
  void add_exit(std::uint32_t disk, double time, std::uint32_t side = 0) {
    buffer.add(std::max(time * a_hair_early, now), disk, link_to(disk), target(EventType::exit, side));
  }

  // For the event that has just left the calendar: whether the world must look for contacts that are tied to
  // it. `last_event` is the later of those of its disks.
  [[gnu::always_inline]] bool may_be_tied(const Event& event, double last_event) {
    const bool is_close = calendar.earliest_time() <= world.tie_horizon(event.time) ||
                          (hook != nullptr && event.time <= world.tie_horizon(world.tie_horizon(last_event)));
    return is_close && is_tie_likely(event);
  }

  // Moves the whole buffer into the calendar.
  void flush() { instructions.flush(*this); }
  void flush_if_full() {
    if (buffer.is_nearly_full()) [[unlikely]]
      flush();
  }

 private:
  // What comes next is often stale, or the same event as predicted by its other disk.
  [[gnu::noinline]] bool is_tie_likely(const Event& event) {
    for (const Event* next = calendar.front(); next != nullptr; next = calendar.front()) {
      const bool is_the_same = next->time == event.time && next->rank_at_a_tie() == event.rank_at_a_tie();
      if (calendar.is_current(*next) && !is_the_same) break;
      calendar.pop(next);
    }
    return world.may_be_tied(event, calendar.earliest_time());
  }

  [[gnu::noinline]] void ask_many(std::uint32_t disk, const Link* links, std::size_t count, bool has_images,
                                  double until) {
    for (std::size_t first = 0; first < count; first += longest_batch) {
      instructions.ask(*this, {disk, links + first, std::min(longest_batch, count - first), has_images,
                               no_link, now, until});
      flush_if_full();
    }
  }
};

struct AnyKernels {
  static void ask(Predictor& predictor, const PairQuery& query) {
    predictor.instructions.ask(predictor, query);
  }
};

}  // namespace carom
