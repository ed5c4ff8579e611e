// How a tile follows the events that its engine takes.
#pragma once

#include "dynamics/ties/ties.hpp"
#include "dynamics/world/event.hpp"

namespace carom {

// Applies each event in the engine's stead, in order to keep a record of it.
class EventHook {
 public:
  virtual ~EventHook() = default;
  // As apply_alone() and apply_with_ties().
  virtual void apply(const Event& event) = 0;
  virtual void apply_with_ties(const Event& event) = 0;
  // For a collision that the engine would rather book itself, and that is no sign of a jam. The bodies are as
  // they were before it. Returns false, and does nothing, if it must go through apply().
  virtual bool follow_collision(std::array<std::uint32_t, 2> disks, const std::array<Body, 2>& bodies,
                                double time) = 0;
};

}  // namespace carom
