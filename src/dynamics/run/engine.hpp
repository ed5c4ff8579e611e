// An engine finds the next event, and has apply/apply.hpp take it. It keeps only predictions, so it can be
// thrown away and made anew at any time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include "dynamics/world/world.hpp"

namespace carom {

class Engine {
 public:
  struct Limits {
    double until = never;      // in the epoch's time
    std::uint64_t events = 0;  // passed only by a group of contacts, after which the engine returns
    std::uint64_t effort = 0;  // in steps of the fast engine, roughly

    // For an engine whose steps have this cost, and apply one event at most.
    [[nodiscard]] std::uint64_t steps(std::uint64_t cost) const {
      return std::min(events, std::max<std::uint64_t>(effort / cost, 1));
    }
  };

  struct Progress {
    std::uint64_t effort = 0;
    bool arrived = false;  // no event is left at or before the time asked for
  };

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Applies events in order, up to the first limit.
  virtual Progress advance(const Limits& limits) = 0;
  // Called when an epoch has ended: the disks are where they were, but their stored times are now 0.
  virtual void begin_epoch() = 0;
  // Called after change_motion(), which has ended the epoch too. Returns false if it must be made anew.
  virtual bool restart() { return false; }
  // A source has filled this place, at the time last arrived at. Only for an engine that takes such scenes.
  virtual void notice_added(std::uint32_t /*disk*/) {}
};

std::unique_ptr<Engine> make_reference_engine(World& world);

}  // namespace carom
