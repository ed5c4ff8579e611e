// What all neighbour searches share. A search names the candidates that a disk might meet; the Predictor
// tests each pair, which is to find whether and when the two meet, and files the events.
//
// The hot functions take the kernels as a template argument, so that each instruction set gets a copy of the
// event loop with its kernels inline. Rarer code reaches the same kernels through AnyKernels.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "dynamics/predict/predict.hpp"
#include "dynamics/world/world.hpp"
#include "fast/loop/event_hook.hpp"
#include "fast/loop/instruction_set.hpp"
#include "fast/loop/proxies.hpp"
#include "fast/obstacles/lone_pegs.hpp"
#include "fast/obstacles/obstacle_search.hpp"
#include "fast/queue/calendar.hpp"
#include "fast/queue/event_buffer.hpp"
#include "fast/tuning/tuner.hpp"

namespace carom {

// An exit is a disk's leaving its cell or shell. It changes no disk, but has the search look for new
// neighbours. It is filed a little early, so that rounding cannot put a contact with one of those before it.
inline constexpr double a_hair_early = 1 - tolerance::early_exit;

// A reminder has a pair tested when its turn comes. It is an exit that names a second disk, so an event of
// either makes it stale. Only the general loop takes reminders.
inline bool is_a_reminder(const Event& event) {
  return event.type() == EventType::exit && event.other_disk() != event.disk;
}

// A prefetch of an address that is surely valid. WebAssembly has no such instruction, but a read that nothing
// waits for does as well.
inline void fetch_early(const void* address) {
#ifdef __wasm__
  static_cast<void>(*static_cast<const volatile char*>(address));
#else
  prefetch(address);
#endif
}

// A disk and the candidates that it might meet. The array is padded with links to the disk itself, up to a
// multiple of the widest vector. A pair that touches, or has just parted, may become an event though
// collision_time() would refuse it: the loop checks that when the event's turn comes.
struct PairQuery {
  std::uint32_t disk = 0;
  const Link* links = nullptr;
  std::size_t count = 0;
  bool has_images = false;
  Link parted = no_link;  // the partner of the disk's last collision, which need not be tested
  double now = 0;
  double until = never;  // within the round, if later meetings may be left out
};

// A way of finding the disks that a disk may meet next: Cells, Lists or Trees.
//
// The engine makes its rare calls through the virtual functions. The event loop is compiled for each derived
// class, so what it calls for every event is not virtual: after_collision(), after_obstacle(), exit() and the
// prefetches.
class NeighbourSearch : public Neighbourhood {
 public:
  virtual ~NeighbourSearch() = default;

  // Predicts anew for one disk that has changed. `jumped` says that it has also been put somewhere else, as
  // across a periodic edge.
  virtual void after_own_event(std::uint32_t disk, bool jumped) = 0;
  // A source has added this disk.
  virtual void admit(std::uint32_t disk) { after_own_event(disk, false); }
  // The clock is about to be set back to 0.
  virtual void end_epoch() {}
  // Whether the scene has moved so far that the search should be built anew.
  [[nodiscard]] virtual bool is_outgrown() const { return false; }
};

class MovingWalls;

struct Predictor {
  World& world;
  PairKernels kernels;
  EventHook* hook;  // null except in a tile
  const Body* bodies = world.state().bodies.data();
  std::uint32_t disks = world.state().size();
  double now;                      // of the last step; an exit may put it ahead of the state's clock
  RoundCounts counts;              // of the present round
  Link already_tested = no_link;   // in the general loop, a pair that the event's other disk has just tested
  bool has_deep_overlaps = false;  // as in FastEngineOptions
  MovingWalls* walls = nullptr;    // null unless some move
  Event left_over;                 // the event at which the loop returned Halt::left_over
  std::optional<Proxies> proxies;  // for the vector kernels
  ObstacleSearch obstacle_search{world};
  LonePegs lone_pegs{world};
  EventBuffer buffer;
  Calendar calendar{disks, buffer};

  Predictor(World& world, const PairKernels& kernels, EventHook* hook, double start)
      : world(world), kernels(kernels), hook(hook), now(start) {
    if (kernels.uses_proxies) proxies.emplace(world);
  }

  [[nodiscard]] Motion motion_now(std::uint32_t disk) const { return motion_of(world.state(), disk, now); }

  // For links that are already padded as in a PairQuery.
  template <class Kernels>
  void test_padded(std::uint32_t disk, const Link* links, std::size_t count, bool has_images, Link parted) {
    counts.candidates += count;
    if (count > longest_batch) [[unlikely]] {
      test_in_batches(disk, links, count, has_images, never);
    } else {
      Kernels::test_pairs(*this, {disk, links, count, has_images, parted, now});
    }
  }

  // Pads the links first, so there must be room after them for the widest vector.
  template <class Kernels>
  void test_pairs(std::uint32_t disk, Link* links, std::size_t count, bool has_images) {
    pad(links + count, disk);
    test_padded<Kernels>(disk, links, count, has_images, no_link);
  }

  // The same for a disk that will be tested anew at `until`, so that later meetings need not be found.
  void test_until(std::uint32_t disk, Link* links, std::size_t count, bool has_images, double until) {
    pad(links + count, disk);
    counts.candidates += count;
    test_in_batches(disk, links, count, has_images, until < buffer.horizon ? until : never);
  }

  // One pair, by the world's own rule and with no kernel.
  void test_exactly(std::uint32_t disk, Link link) {
    if (index_of(link) == disk || link == already_tested) return;
    if (const Event event = pair_event(world, disk, link); event.time >= buffer.start) add(event);
  }

  // Predicts the disk's first event with these pieces of obstacles, which are all that it can reach before
  // its exit.
  void test_obstacles(std::uint32_t disk, std::span<const std::uint32_t> pieces, double exit) {
    add(obstacle_search.first_among(pieces, disk, now, std::clamp(exit, now, std::max(now, buffer.horizon))));
    counts.candidates += pieces.size();
  }

  void predict_bonds(std::uint32_t disk) {
    for (const Bonds::End end : world.bonds().of(disk)) {
      add(bond_event(world, disk, end));
      flush_if_full();
    }
  }

  void add(const Event& event) { buffer.add(event.time, event.disk, event.other, event.target); }
  void add_exit(std::uint32_t disk, double time, std::uint32_t side = 0) {
    buffer.add(std::max(time * a_hair_early, now), disk, link_to(disk), target(EventType::exit, side));
  }
  void add_reminder(double time, std::uint32_t disk, Link other) {
    buffer.add(time, disk, other, target(EventType::exit));
  }

  // For the event that has just left the calendar: whether the world must look for contacts that are tied to
  // it. `last_event` is the later of those of its disks.
  [[gnu::always_inline]] bool may_be_tied(const Event& event, double last_event) {
    const bool is_close =
        calendar.earliest_time() <= world.ties().watch_until(event.time) ||
        (hook != nullptr && event.time <= world.ties().watch_until(world.ties().watch_until(last_event)));
    return is_close && is_tie_likely(event);
  }

  // Moves the whole buffer into the calendar.
  void flush() { kernels.flush(*this); }
  void flush_if_full() {
    if (buffer.is_nearly_full()) [[unlikely]]
      flush();
  }

 private:
  // The next event in the calendar is often stale, or is this same one as its other disk predicted it.
  // Neither is a tie, so those are dropped before the world is asked.
  [[gnu::noinline]] bool is_tie_likely(const Event& event) {
    for (const Event* next = calendar.front(); next != nullptr; next = calendar.front()) {
      const bool is_the_same = next->time == event.time && next->rank_at_a_tie() == event.rank_at_a_tie();
      if (calendar.is_current(*next) && !is_the_same) break;
      calendar.pop(next);
    }
    return carom::may_be_tied(world, event, calendar.earliest_time());
  }

  [[gnu::noinline]] void test_in_batches(std::uint32_t disk, const Link* links, std::size_t count,
                                         bool has_images, double until) {
    for (std::size_t first = 0; first < count; first += longest_batch) {
      kernels.test_pairs(*this, {disk, links + first, std::min(longest_batch, count - first), has_images,
                                 no_link, now, until});
      flush_if_full();
    }
  }
};

// Stands in for an instruction set's kernels in code that is compiled only once.
struct AnyKernels {
  static void test_pairs(Predictor& predictor, const PairQuery& query) {
    predictor.kernels.test_pairs(predictor, query);
  }
  static void prefetch_candidate(const Predictor& predictor, Link link) {
    prefetch(&predictor.bodies[index_of(link)]);
  }
};

}  // namespace carom
