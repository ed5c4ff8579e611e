// The stages of a wave that run in vector lanes, and the arrays that they hand on to each other.
#pragma once

#include <cstdint>
#include <vector>

#include "fast/waves/history.hpp"
#include "fast/waves/lane_arrays.hpp"
#include "fast/waves/rows.hpp"

namespace carom {

// So many go through the stages together, whose arrays then stay in the nearest cache.
inline constexpr std::uint32_t queries_in_a_batch = 256;

// Finds what some new flights will meet. Each flight is a *query*.
struct PairSearch {
  struct Queries : LaneArrays<Queries> {
    WordArray slots, disks;
    WordArray parted;  // the slot that it has just hit, which need not be tested; or else its own
    // In boxes and the round's time: the place at time 0, the way until time 1, and when the search begins.
    FloatArray x, y, way_x, way_y, from;
    FloatArray speeds;  // in coarse ticks
    // For the filter, in 16 bits: the proxy, the middle and half the length of the time searched, and how
    // near another must come.
    WordArray places, ways, middles, halves, limits;
    WordArray anchors;

    auto arrays() {
      return std::tie(slots, disks, parted, x, y, way_x, way_y, from, speeds, places, ways, middles, halves,
                      limits, anchors);
    }
  };
  // Up to `rows_at_once` runs of a query, by the cells of the first one's start and end.
  struct Rectangles : LaneArrays<Rectangles> {
    WordArray queries, firsts, ends, rows, slots, parted;
    auto arrays() { return std::tie(queries, firsts, ends, rows, slots, parted); }
  };
  // Pieces of runs, with a bit for each slot that is still in question.
  struct Strips : LaneArrays<Strips> {
    WordArray queries, firsts, bits;
    WordArray passed;  // a bit for each slot that has passed the filter
    auto arrays() { return std::tie(queries, firsts, bits, passed); }
  };
  // Pairs that have passed the filter.
  struct Pairs : LaneArrays<Pairs> {
    WordArray queries, others;  // the second is a slot
    WordArray disks, other_disks;
    WordArray rest;  // the later bits of the strip
    DoubleArray times;
    WordArray buckets;  // of those times in the Agenda
    WordArray meeting;  // the places of those that meet in the round, of which there are `meetings`
    std::size_t meetings = 0;
    auto arrays() { return std::tie(queries, others, disks, other_disks, rest, times, buckets, meeting); }
  };

  // At the start of a round every flight is a query, and is tested against the higher slots only.
  bool is_of_all = false;
  double now = 0;     // before which nothing can happen
  double latest = 0;  // after which no flight has begun
  double end = 0;     // of the round
  double buckets_per_time = 0;

  Queries queries;
  Rectangles rectangles;
  Strips strips;
  Pairs pairs;
  // The queries that may meet a side of the box or leave their skins in this round.
  std::vector<std::uint32_t> leaving;
  // The places of the pairs that touch, or may have met before the other's flight began.
  std::vector<std::uint32_t> suspects;
};

struct WaveKernels {
  std::uint32_t slots_in_a_strip;
  double relative_cost;  // of waves over the queue with these instructions, against the same with AVX-512
  // For Rows::sort(). It also finds the top and the mean speed.
  void (*find_cells)(const World& world, Rows& rows, PairSearch::Queries& scratch);
  // Makes the proxies of all queries, and fills `leaving`. A flight that is too fast for a proxy gets the
  // speed `never`, and must not be searched.
  void (*make_proxies)(const World& world, Rows& rows, PairSearch& search);
  // Fills `pairs` and `suspects`, for the queries from `first` up to `end`.
  void (*find_pairs)(const World& world, const Rows& rows, PairSearch& search, std::size_t first,
                     std::size_t end);
  // Takes the collisions from `first` on, whose disks and times are set. Appends to `odd` those that waves
  // may not take, such as a sign of a jam. Their outcome is of no use.
  void (*collide)(World& world, const RoundFrame& frame, History::Steps& steps, std::size_t first,
                  std::vector<std::uint32_t>& odd);
};

}  // namespace carom
