// What tiles counted in a window, and whether it was exact. Tallies of different tiles add up.
#pragma once

#include <algorithm>
#include <cstdint>

#include "dynamics/setting.hpp"

namespace carom {

struct WindowTally {
  Totals totals;
  std::uint64_t work = 0;  // events, those of the halos included
  std::uint64_t signs_of_a_jam = 0;
  // Of each tile's own events, from 0. The true score depends on the order of all, but is at most this sum: a
  // sign adds 1 to both, and other contacts take 16 off the true one, or all of it.
  std::uint64_t jam_score = 0;
  double last_event = -never;
  double last_collision = -never;
  // The nearest that a disk came to a tile's own disks without that tile knowing its true path.
  // The window is exact if this is above 0.
  double slack = never;

  void add(const WindowTally& other) {
    totals += other.totals;
    work += other.work;
    signs_of_a_jam += other.signs_of_a_jam;
    jam_score += other.jam_score;
    last_event = std::max(last_event, other.last_event);
    last_collision = std::max(last_collision, other.last_collision);
    slack = std::min(slack, other.slack);
  }
};

}  // namespace carom
