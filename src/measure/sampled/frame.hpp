// One moment of a simulation as the sampled measurements see it, and the groups that they measure by.
#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "carom/order.hpp"
#include "measure/reading/local_flow.hpp"
#include "measure/reading/reading.hpp"

namespace carom {

// Group 0 is "all". A mixture of up to 16 kinds has a group for each kind too.
std::vector<std::string> groups_of(const Simulation& simulation);

// Where the disk would be if it had not been put back into the box at periodic edges.
inline Vec2 unwrapped_position(const DiskState& disk, Vec2 period) {
  return disk.position + Vec2{disk.crossings[0] * period.x, disk.crossings[1] * period.y};
}

class Frame {
 public:
  Frame(const Simulation& simulation, const std::vector<std::string>& groups);

  // Calls visit(group) for group 0, and then for the disk's own if it has one.
  template <class Visit>
  void for_groups_of(std::size_t index, Visit visit) const {
    visit(std::size_t{0});
    if (group_of[index] != 0) visit(std::size_t{group_of[index]});
  }

  // A disk's motion less all flow, found when first asked for. Over any disks, Σ heat / Σ freedoms is their
  // kT. Both are 0 for an infinite mass.
  [[nodiscard]] const Mover& own_motion(std::size_t index) const { return motions().movers[index]; }
  // Whether that took off more than the flow of the whole.
  [[nodiscard]] bool has_local_flow() const { return motions().has_local_flow; }

  [[nodiscard]] std::vector<Vec2> positions() const;
  // Found when first asked for.
  [[nodiscard]] const std::vector<std::complex<double>>& order() const;

  const Simulation& simulation;
  Reading reading;  // without its survey
  std::optional<Bounds> box;
  Vec2 period;  // 0 along an axis that is not periodic
  std::vector<DiskState> disks;
  std::vector<std::uint8_t> group_of;
  std::vector<double> group_sizes;

 private:
  const OwnMotions& motions() const;

  mutable std::optional<OwnMotions> motions_;  // in the order of `disks`
  mutable std::vector<std::complex<double>> order_;
};

}  // namespace carom
