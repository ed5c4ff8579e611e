// Bounds on where the walls can get to in a round, so that only the disks near them are tested against them.
//
// A driven wall's path is known. A free wall is given a slab, a strip of the box along it, and the round ends
// if it leaves that. The wall watches the disks that have been near its slab (wall_watch.hpp). When it is
// hit, its old predictions stay in the calendar, and are recognised as stale when the world gives another
// time for them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "fast/loop/predictor.hpp"
#include "fast/loop/wall_watch.hpp"

namespace carom {

class MovingWalls {
 public:
  // Some of the slabs across one axis, by their places in its row.
  struct Near {
    std::uint8_t first = 0;
    std::uint8_t end = 0;
  };

  explicit MovingWalls(Predictor& predictor);

  // A slab reaches `width` to each side of its wall, or further if the wall has lately been moving further.
  void begin_round(double width);
  // No wall of the box comes inside this in the round.
  [[nodiscard]] const Bounds& clear() const { return clear_; }
  [[nodiscard]] bool has_slab_in(const Bounds& range) const;
  // Predicts the disk's events with the free walls that can reach into its `range`.
  void predict(std::uint32_t disk, const Bounds& range);
  // The same in two steps, since the first holds for a round and for all disks with that range along the
  // axis.
  [[nodiscard]] Near slabs_between(int axis, double low, double high) const;
  void predict(std::uint32_t disk, int axis, Near near);
  // Predicts anew for a free wall that has been hit.
  void notice_changed(std::uint32_t wall);

  // When a free wall next meets another wall, leaves its slab, or must look ahead again.
  [[nodiscard]] double next_time() const { return std::min(meeting_.time, due_[1]); }
  // Takes the step at next_time(). Returns false if that was an exit from a slab, which must end the round.
  bool take_step();

 private:
  static constexpr std::size_t most_slabs = 64;

  struct Slab {
    WallWatch watch;
    double width = 0;
    double middle = 0;
    double exit_time = never;
  };

  // The slabs across one axis, in the order of their walls, which never pass each other. Where slabs overlap,
  // their sides are moved outwards until these are in order too.
  struct Row {
    std::size_t first_slab = 0;
    std::vector<double> lows;
    std::vector<double> highs;

    // The first that reaches up to this place, and the first that lies wholly above it.
    [[nodiscard]] std::size_t first_up_to(double place) const;
    [[nodiscard]] std::size_t first_above(double place, std::size_t from) const;
  };

  [[nodiscard]] Near without_hidden(std::uint32_t disk, int axis, Near near) const;
  void bound_driven_walls();
  void lay_slab(Slab& slab, double width);
  void order_sides(Row& row) const;
  void list_meetings();
  void find_exit(Slab& slab) const;
  void note_due(std::size_t slab);
  void find_first_meeting();

  Predictor& predictor_;
  Bounds clear_;
  std::vector<Slab> slabs_;  // by axis, and then by place
  std::array<Row, 2> rows_;
  std::array<std::uint8_t, most_slabs> slab_of_{};  // by the number of a wall
  std::vector<std::uint64_t> watchers_;             // per disk, a bit for each slab whose wall watches it
  std::vector<WallMeeting> meetings_;               // of the neighbouring walls that can meet in this round
  WallMeeting meeting_;                             // the first of those
  // A tournament tree of the times at which the slabs next need a step. Its root is at 1.
  std::size_t leaves_;
  std::vector<double> due_;
};

}  // namespace carom
