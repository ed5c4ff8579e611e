// Tunes the fast engine as it runs. Nothing chosen here can change a trajectory, only its cost.
#pragma once

#include <cstdint>

#include "dynamics/world/world.hpp"
#include "fast/tuning/method.hpp"

namespace carom {

// The work of one round.
struct RoundCounts {
  double duration = 0;
  std::uint64_t steps = 0;
  std::uint64_t events = 0;      // the steps that were not exits
  std::uint64_t added = 0;       // disks from sources
  std::uint64_t candidates = 0;  // pairs tested
  std::uint64_t leaving = 0;     // disks that, as it began, were due to leave their cells
  std::uint64_t strays = 0;      // disks that were then outside the bounds of their cloud
  std::uint64_t renewals = 0;    // new shells
  std::uint64_t relisted = 0;    // the shells that those touched
};

struct Plan {
  double span = 0;          // of the next round
  std::uint64_t steps = 0;  // that it is expected to take
};

class Tuner {
 public:
  Tuner(const World& world, double now);

  [[nodiscard]] const Method& method() const { return method_; }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::uint64_t most_queue_bytes() const;
  // Plans the next round from the last. Returns true if the method has changed, so that the search must be
  // rebuilt.
  bool review(const RoundCounts& round, double now);

 private:
  bool review_method(double now, bool must_change);
  bool review_rarity(const RoundCounts& round, double fullness);
  bool review_trees(const RoundCounts& round);
  bool tune_skin(const RoundCounts& round);

  const World& world_;
  std::uint64_t work_since_survey_ = 0;  // in units of testing one pair
  double other_cost_;                    // of an event by lists or trees, whichever is not in use
  double recent_events_ = 0;             // since the last verdict on their rarity
  double recent_disks_ = 0;              // summed over the same rounds
  bool are_events_rare_ = false;
  Method method_;
  Plan plan_;
};

}  // namespace carom
