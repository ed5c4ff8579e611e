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
};

}  // namespace carom
