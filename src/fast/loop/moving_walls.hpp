// Where walls can get to in a round. A free one stays inside a slab, and the round ends if it leaves that. It
// watches only the disks that have been near the slab, so a hit costs a prediction for the disks along the
// wall.
//
// A hit leaves the wall's other predictions in the calendar. They are found stale by asking the world again.
#pragma once

#include "fast/loop/predictor.hpp"

namespace carom {

class MovingWalls {
 public:
  explicit MovingWalls(Predictor& predictor);

  // A slab reaches `width` to each side of its wall, unless the wall has been leaving such slabs.
  void begin_round(double width);
  // No wall of the box comes inside this in the round.
  [[nodiscard]] const Bounds& clear() const { return clear_; }
  [[nodiscard]] bool has_slab_in(const Bounds& range) const;
  // Predicts the disk's events with the free walls that can reach into its `range`.
  void predict(std::uint32_t disk, const Bounds& range);
  // After a hit.
  void notice_changed(std::uint32_t wall);

  // When a free wall next meets another wall, or leaves its slab.
  [[nodiscard]] double next_time() const { return next_time_; }
  // Returns false if the round must end.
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
