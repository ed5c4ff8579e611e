// An engine finds the next event and has the World apply it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/world.hpp"

namespace carom {

class Engine {
 public:
  struct Progress {
    std::uint64_t steps = 0;
    bool arrived = false;  // no event is left at or before the time asked for
  };

  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Applies events in order up to the local time `until`, in at most `steps` steps of at most one event.
  virtual Progress advance(double until, std::uint64_t steps) = 0;
  // Called when an epoch has ended: the disks are where they were, but their stored times are now 0.
  virtual void begin_epoch() = 0;
  // What a step costs, in steps of the fast engine.
  [[nodiscard]] virtual std::uint64_t step_cost() const = 0;
};

std::unique_ptr<Engine> make_reference_engine(World& world);
std::unique_ptr<Engine> make_fast_engine(World& world, const std::string& instruction_set);

}  // namespace carom
