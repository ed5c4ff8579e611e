// Chooses how the fast engine works. Nothing chosen here can change a trajectory, only its cost.
#pragma once

#include <cstdint>

#include "engine/world.hpp"

namespace carom {

// What a round did.
struct Round {
  double duration = 0;
  std::uint64_t steps = 0;
  std::uint64_t events = 0;      // the steps that were not exits
  std::uint64_t candidates = 0;  // pairs asked
  std::uint64_t renewals = 0;    // of lists
  std::uint64_t relisted = 0;    // links that renewed lists held
};

struct Tuning {
  bool use_cells = false;
  double width = 0;  // of a cell, or of a list's skin
  double typical_radius = 0;
  double span = 0;          // of the next round
  std::uint64_t steps = 0;  // that it is expected to take
};

class Tuner {
 public:
  Tuner(const World& world, double now);

  [[nodiscard]] const Tuning& plan() const { return plan_; }
  // Plans the next round. Returns true if the neighbours must be found anew.
  bool review(const Round& round, double now);

 private:
  struct Survey {
    double density = 0;  // disks per area, around a typical disk
    double mean_density = 0;
    double typical_speed = 0;
    double fastest_speed = 0;
  };

  [[nodiscard]] Survey survey(double now) const;
  [[nodiscard]] double cell_width(const Survey& survey, double now) const;
  [[nodiscard]] double first_skin(const Survey& survey) const;
  bool choose_method(const Survey& survey, double now);
  bool tune_skin(const Round& round);
  [[nodiscard]] std::uint64_t events_per_round() const;

  const World& world_;
  double largest_radius_ = 0;
  bool may_use_cells_ = false;
  int rounds_since_survey_ = 0;
  Tuning plan_;
};

}  // namespace carom
