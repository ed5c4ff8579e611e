// An engine finds the next event and has the World apply it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "engine/world.hpp"

namespace carom {

class Engine {
 public:
  struct Limits {
    double until = never;      // in the epoch's time
    std::uint64_t events = 0;  // never passed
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
};

// What a tile needs of the engine that runs it.
class MendableEngine : public Engine {
 public:
  // These disks were overwritten, with states that have no event before the time last arrived at.
  virtual void notice_replaced(std::span<const std::uint32_t> disks) = 0;
};

// Applies each event in the engine's stead, in order to keep a record of it.
class Witness {
 public:
  virtual ~Witness() = default;
  virtual void apply(const Event& event) = 0;
};

std::unique_ptr<Engine> make_reference_engine(World& world);
std::unique_ptr<MendableEngine> make_fast_engine(World& world, const std::string& instruction_set,
                                                 Witness* witness = nullptr);

}  // namespace carom
