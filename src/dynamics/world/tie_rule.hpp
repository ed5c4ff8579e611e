// How close two contacts must be to count as simultaneous, by a scene's choice of `simultaneous`.
// ties/ties.hpp uses this to find them.
#pragma once

#include <cstdint>
#include <vector>

#include "base/tolerances.hpp"
#include "dynamics/state/state.hpp"

namespace carom {

class TieRule {
 public:
  TieRule(const GlobalState& globals, Features features);

  [[nodiscard]] bool forms_groups() const { return simultaneous_ != Simultaneous::in_turn; }
  [[nodiscard]] bool ties_all_that_touch() const { return simultaneous_ == Simultaneous::together; }
  // Whether a disk may meet two surfaces at once in a place where their order would matter.
  [[nodiscard]] bool has_corners() const { return has_corners_; }
  // No later event is simultaneous with one at this time, however slowly it closes.
  [[nodiscard]] double horizon(double time) const { return time * (1 + tolerance::widest_tie) + slack_; }
  // For an engine: an event at this time is not tied if no other comes by then, unless it is at a corner.
  [[nodiscard]] double watch_until(double time) const { return time * (1 + tolerance::widest_tie) + watch_; }
  // The gap that a contact may have left when it counts as due, for bodies this large and this far from the
  // origin.
  [[nodiscard]] double gap_when_due(double reach, double coordinate) const;
  // The same for one that counts as touching.
  [[nodiscard]] double gap_when_touching(double reach, double coordinate) const;

 private:
  Simultaneous simultaneous_;
  bool has_corners_;
  double slack_;
  double watch_ = ties_all_that_touch() ? never : slack_;
};

struct GroupOutcome {
  std::vector<std::uint32_t> examined;    // the disks whose states decided whether there was a group
  std::vector<std::uint32_t> changed;     // in order; empty if the event went alone
  std::vector<std::uint32_t> free_walls;  // that a group changed
};

}  // namespace carom
