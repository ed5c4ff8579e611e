// Where the wave engine finds neighbours: small proxies of all disks, sorted into rows.
//
// At the start of a round each disk gets an *anchor*, a point near it, and the disks are sorted by the row
// and then the column of their anchors. A disk's place in that order is its *slot*. The round ends before any
// disk is further from its anchor than the skin, along either axis. So all that a flight can meet have their
// anchors in a rectangle around it, which is a few *runs* of consecutive slots, one in each row.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dynamics/world/world.hpp"

namespace carom {

// The most 32-bit lanes in a vector. A kernel may read and write twice that far past the end of an array.
inline constexpr std::uint32_t most_lanes = 16;
// The rows whose runs are looked up at once.
inline constexpr std::uint32_t rows_at_once = 4;

// A prefetch for data that are wanted hundreds of nanoseconds on. More of these can be under way at once.
inline void prefetch_far(const void* address) {
  __builtin_prefetch(address, 0, 2);
  asm volatile("");
}

struct Slot {
  std::uint32_t disk = 0;
  std::uint32_t changed = 0;    // the stamp of the search that followed its last change
  std::uint32_t claim = 0;      // the event that wants it next, as numbered by Waves::claim()
  std::uint32_t last_step = 0;  // the one that began its flight, as numbered by the History
};

// The sizes of a scene's disks.
struct RadiusRange {
  double least = never;
  double largest = 0;
};

struct RoundPlan {
  double skin = 0;
  double row_height = 0;
  double span = 0;  // the round ends after this time at the latest
  double lead =
      0;  // an anchor is where its disk would be after this time, or half a skin ahead if that is less
  double wave = 0;  // about how much time a wave covers
};

// A round's frame of reference. It falls with the disks, so that their flights are straight in it, and its
// time goes from 0 to 1. It measures lengths in *boxes*, which are the sides of the box, or in *ticks*, of
// which a side has a whole multiple of 2^16. It takes walls for periodic edges, which only adds pairs to be
// tested.
struct RoundFrame {
  struct Axis {
    double low = 0;      // the side of the box
    double per_box = 0;  // one over its length
    double half_period = never;
    float ticks = 0;           // in a box
    float coarse_ticks = 0;    // the same in the ticks of the axis that has the longer ones
    float cells = 0;           // columns or rows
    float skin = 0;            // in boxes, as are the next two
    float reach = 0;           // from a disk to the anchor of any that it touches
    float clear_of_sides = 0;  // a centre that stays so near the middle meets no wall or edge
    std::int16_t skin_in_ticks = 0;
  };

  std::array<Axis, 2> axes;
  double origin = 0;  // the time 0
  double span = 0;
  float lead = 0;
  double per_tick = 0;      // one over the length of a coarse tick
  float margin = 0;         // in ticks: covers all rounding of the filter
  float top_speed = 0;      // of all the round's flights so far, in coarse ticks
  double mean_speed = 0;    // at its start, in the scene's units
  double touching_gap = 0;  // the rules take no two things to touch that are further apart

  [[nodiscard]] float time_of(double time) const { return static_cast<float>((time - origin) / span); }
};

// The longest way that a disk may make in a round, in ticks. The difference of two then fits in 16 bits.
inline constexpr float longest_way = 15000;

class Rows {
 public:
  Rows(const World& world, RadiusRange radii);

  // The most skin that the box has room for.
  [[nodiscard]] double widest_skin() const;
  // False if the plan needs too long a table, or finer lengths than the proxies have digits for.
  [[nodiscard]] bool can_follow(const RoundPlan& plan) const;

  // A round begins with these three. Between the first two, each Slot::changed is set to the cell of the disk
  // whose index is that slot's.
  void lay_out(double now, const RoundPlan& plan);
  void sort();
  // Shortens the round if the fastest disk needs it.
  void fit_span();

  // When a slot's flight leaves its skin, at the earliest, in the round's time.
  [[nodiscard]] double exit_time(std::uint32_t slot) const;
  // Appends the disks that may reach into this circle at a time of the round, each as the centre sees it.
  void find_near(Vec2 center, double radius, double time, std::vector<Link>& found) const;
  // The image in which two disks that are neighbours at this time see each other.
  [[nodiscard]] PeriodicImage image_between(const Body& one, const Body& two, double time) const;
  // How many others share a typical disk's area, per area.
  [[nodiscard]] double density() const;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(slot_of.size()); }

  RoundFrame frame;
  RadiusRange radii;
  bool are_out_of_cache;
  // By slot, as two numbers of 16 bits in ticks: the flight's place at time 0, its way until time 1, and the
  // anchor.
  LargeVector<std::uint32_t> places, ways, anchors;
  LargeVector<std::uint32_t> sizes;  // the radii in coarse ticks, unless all are equal
  LargeVector<Slot> slots;
  LargeVector<std::uint32_t> slot_of;  // by disk
  // The first slot of each cell, at column × stride + row. A column ends with its first rows over again, and
  // one more column holds the ends of the rows.
  LargeVector<std::uint32_t> starts;
  std::uint32_t stride = 0;
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;

 private:
  [[nodiscard]] PeriodicImage image_at(Vec2 offset) const;
  [[nodiscard]] std::array<double, 2> cells_along(const RoundPlan& plan) const;

  const World& world_;
  Vec2 sides_;
};

}  // namespace carom
