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

  // ---- For collisions that waves would rather book themselves, many at a time ----

  // Of a collision in a tile: no other tile sees its disks; another does, and this one counts it; or another
  // counts it.
  enum class Share : std::uint8_t { inner, counted, uncounted };
  struct Collisions {
    std::span<const double> times;  // `never` for one that is to be passed over
    const std::uint32_t *disks, *others;
    const std::array<Body, 2>* before;
  };
  // Sets the share of each, and follows the inner ones. It does no harm if some are never booked. Returns
  // false, and does nothing, if all must go through apply().
  virtual bool survey(const Collisions& collisions, std::span<Share> shares) = 0;
  // For one that is not inner, in their order. The bodies are as it has left them.
  virtual void follow_shared(std::array<std::uint32_t, 2> disks, std::array<const Body*, 2> after) = 0;
  // Of those that have been booked, none of which was a sign of a jam.
  virtual void count(std::uint64_t counted, std::uint64_t uncounted, double last_counted) = 0;
};

}  // namespace carom
