// The events of the present window, with what it takes to undo them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "fast/loop/event_hook.hpp"
#include "fast/waves/lane_arrays.hpp"

namespace carom {

// A *step* is an event that has been written to its disks' bodies, and to nothing else. Steps are numbered on
// from one window to the next, so a number that a slot still holds from an earlier window needs no clearing.
class History {
 public:
  // An array over the disks of a step has the lower first, and a lone disk twice.
  struct Lineage {
    std::array<std::uint32_t, 2> slots;
    std::array<std::uint32_t, 2> previous;  // the steps that began the flights which it ends

    [[nodiscard]] std::size_t side_of(std::uint32_t slot) const { return slot == slots[0] ? 0 : 1; }
  };

  // Each comes after those that began its flights.
  struct Steps : LaneArrays<Steps> {
    DoubleArray times;  // `never` for one that has been undone
    WordArray targets;
    WordArray disks, others;
    LargeVector<Lineage> links;
    LargeVector<std::array<Body, 2>> before;
    // What a collision adds to the totals. The distances are set for straight flights only.
    DoubleArray lower_distances, higher_distances, virials;
    DoubleArray closings, losses;          // if it is inelastic
    LargeVector<EventHook::Share> shares;  // in a tile, while the window is being booked

    auto arrays() {
      return std::tie(times, targets, disks, others, links, before, lower_distances, higher_distances,
                      virials, closings, losses, shares);
    }
    [[nodiscard]] bool is_pair(std::size_t place) const { return disks[place] != others[place]; }
  };

  void begin_round() {
    first_ = 1;
    steps.count = 0;
  }
  void begin_window() { first_ += std::exchange(steps.count, 0); }

  [[nodiscard]] bool has(std::uint32_t number) const { return number >= first_; }
  [[nodiscard]] std::uint32_t place_of(std::uint32_t number) const { return number - first_; }
  [[nodiscard]] std::uint32_t number_at(std::size_t place) const {
    return first_ + static_cast<std::uint32_t>(place);
  }

  // The places of those that have not been undone, as a serial run would take them. Their times are within
  // these two.
  std::span<const std::uint32_t> in_order(double start, double end);

  Steps steps;

 private:
  [[nodiscard]] bool is_before(std::uint32_t one, std::uint32_t two) const;

  std::uint32_t first_ = 1;
  std::vector<std::uint32_t> keys_, counts_, half_sorted_, sorted_;
};

}  // namespace carom
