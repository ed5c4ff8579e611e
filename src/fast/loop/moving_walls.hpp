// Bounds on where the walls can get to in a round, so that only the disks near them are tested against them.
//
// A driven wall's path is known. A free wall is given a slab, a strip of the box along it, and the round ends
// if it leaves that. The wall watches the disks that have been near its slab, so a hit on it costs one
// prediction for each of those. Its old predictions stay in the calendar, and are recognised as stale when
// the world gives another time for them.
#pragma once

#include "fast/loop/predictor.hpp"

namespace carom {

class MovingWalls {
 public:
  explicit MovingWalls(Predictor& predictor);

  // A slab reaches `width` to each side of its wall, or further if the wall has lately been leaving its
  // slabs.
  void begin_round(double width);
  // No wall of the box comes inside this in the round.
  [[nodiscard]] const Bounds& clear() const { return clear_; }
  [[nodiscard]] bool has_slab_in(const Bounds& range) const;
  // Predicts the disk's events with the free walls that can reach into its `range`.
  void predict(std::uint32_t disk, const Bounds& range);
  // Predicts anew for a free wall that has been hit.
  void notice_changed(std::uint32_t wall);

  // When a free wall next meets another wall, or leaves its slab.
  [[nodiscard]] double next_time() const { return next_time_; }
  // Takes the event at next_time(). Returns false if that was an exit from a slab, which must end the round.
  bool take_step();

 private:
  struct Slab {
    std::uint32_t wall = 0;
    int axis = 0;
    double width = 0;
    double middle = 0;
    double exit_time = never;
    std::vector<std::uint32_t> disks = {};

    [[nodiscard]] bool meets(const Bounds& range) const {
      return range.min[axis] <= middle + width && range.max[axis] >= middle - width;
    }
    [[nodiscard]] std::uint64_t bit() const { return std::uint64_t{1} << wall; }
  };

  void predict(std::uint32_t disk, const Slab& slab);
  void find_exit(Slab& slab) const;
  void find_next_time();

  Predictor& predictor_;
  Bounds clear_;
  std::vector<Slab> slabs_;
  std::vector<std::uint64_t> watchers_;  // per disk, a bit for each free wall that watches it
  WallMeeting meeting_;
  double next_time_ = never;
};

}  // namespace carom
