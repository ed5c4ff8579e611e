// When contacts count as simultaneous, so that they are taken together (docs/spin.md).
//
// A contact is *tied* if another contact of one of its bodies is due at the same time, or if it follows at
// once on the last event of one of them while some contact that touching links to it is due. Either way
// another event is due, so an engine can rule out a tie by a glance at its queue. A scene that asks for
// "together" ties every contact that touches another, which only a search can tell.
#pragma once

#include <cstdint>
#include <vector>

#include "dynamics/state/state.hpp"
#include "dynamics/world/event.hpp"
#include "physics/surfaces.hpp"

namespace carom {

// A disk that touches a disk or a surface, or whose string is taut.
struct Touch {
  Event event;  // of a pair, from its lower disk
  Vec2 normal;  // the way in which that disk closes it
  SurfacePoint surface = {};

  [[nodiscard]] bool is_pair() const { return event.type() == EventType::pair; }
  [[nodiscard]] bool is_bond() const { return event.target == target(EventType::pair, tighten_bond); }
  [[nodiscard]] bool is_anchor() const { return event.type() == EventType::clock; }
  [[nodiscard]] bool is_free_wall() const { return surface.mass != infinite_mass; }
  [[nodiscard]] std::uint32_t other() const { return index_of(event.other); }
};

struct GroupOutcome {
  std::vector<std::uint32_t> examined;    // the disks whose states decided whether there was a group
  std::vector<std::uint32_t> changed;     // in order; empty if the event went alone
  std::vector<std::uint32_t> free_walls;  // that a group changed
};

// The tolerances of a scene's choice of `simultaneous`.
class TieRule {
 public:
  explicit TieRule(const Setting& setting);

  [[nodiscard]] bool forms_groups() const { return simultaneous_ != Simultaneous::in_turn; }
  // No later event is simultaneous with one at this time, however slowly it closes.
  [[nodiscard]] double horizon(double time) const { return time * (1 + 0x1p-32) + slack_; }
  [[nodiscard]] bool ties_all_that_touch() const { return simultaneous_ == Simultaneous::together; }
  // An event is not tied if no other comes by this time.
  [[nodiscard]] double watch_until(double time) const { return time * (1 + 0x1p-32) + watch_; }
  // The gap that a contact may have left when it counts as due, for bodies this large and this far out.
  [[nodiscard]] double gap_when_due(double reach, double coordinate) const;
  // The same for one that counts as touching.
  [[nodiscard]] double gap_when_touching(double reach, double coordinate) const;

 private:
  Simultaneous simultaneous_;
  double slack_;
  double watch_ = ties_all_that_touch() ? never : slack_;
};

// A group that never opens, as in a row that fills its box, goes on in turn until it is found to be a jam.
inline std::uint64_t jam_score_without_groups(const State& state) {
  return std::min<std::uint64_t>((1U << 16U) + 256 * std::uint64_t{state.total_size()}, 1U << 21U);
}

}  // namespace carom
