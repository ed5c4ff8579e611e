// Integrals over time, from which the means of a run are made. Each flight is booked in the totals as it
// ends, in closed form, so the means owe nothing to the moments at which a run is looked at.
#pragma once

#include <bitset>
#include <cmath>

#include "dynamics/state/state.hpp"

namespace carom {

// Whether the kinetic energy and the number of the disks stay as they are until the next change, and nothing
// is measured by kind. Only the distance is then booked.
bool is_isolated(const Setting& setting);

// Whether gravity or a load can speed up the whole gas. Only then are the timed sums of FlightTotals kept.
bool flow_may_grow(const Scene& surroundings);

// By KindIndex: whether anything in the scene can change the spin of such a disk.
using KindSet = std::bitset<most_kinds + 1>;
KindSet kinds_that_spin(const Scene& scene, Features features);
// How many ways a disk can turn.
inline double ways_to_spin(const Scene& surroundings) { return has_balls(surroundings) ? 3 : 1; }

// Valid until a change is made to the state.
class FlightIntegrals {
 public:
  FlightIntegrals(const Setting& setting, Features features);

  // To be called before the disk, whose Body this is, is moved to that time.
  void book(State& state, const Body& body, std::uint32_t disk, double local_time) const {
    if (is_isolated_) {
      state.totals.distance += std::sqrt(dot(body.velocity, body.velocity)) * (local_time - body.time);
    } else {
      book_in_full(state, disk, local_time);
    }
  }

  // Adds a disk's flight up to that time to the sums, and returns its length.
  double add(FlightTotals& sums, const State& state, std::uint32_t disk, double local_time) const;

 private:
  void book_in_full(State& state, std::uint32_t disk, double local_time) const;

  bool is_isolated_;
  bool flow_may_grow_;
  KindSet spinning_;
};

// For move_origin() to the present, or to the end of the epoch, which ends every flight.
void book_flights_until_now(State& state);
void book_flights_until_epoch_end(State& state);

// Totals::distance and Totals::flights, with the flights in progress up to the present.
struct FlightsSoFar {
  double distance = 0;
  std::vector<FlightTotals> by_kind;
};
FlightsSoFar flights_until_now(const State& state);

}  // namespace carom
