// Integrals over time, from which the means of a run are made. Each flight is booked in the totals as it
// ends, in closed form, so the means owe nothing to the moments at which a run is looked at.
#pragma once

#include <bitset>
#include <cmath>

#include "dynamics/state/state.hpp"

namespace carom {

// Whether gravity or a load can speed up the whole gas. Only then are the timed sums of FlightTotals kept.
bool flow_may_grow(const Scene& surroundings);

// By KindIndex: whether anything in the scene can change the spin of such a disk.
using KindSet = std::bitset<most_kinds + 1>;
KindSet kinds_that_spin(const Scene& scene, Features features);
// How many ways a disk can turn.
inline double ways_to_spin(const Scene& surroundings) { return has_balls(surroundings) ? 3 : 1; }

enum class FlightsEnd : std::uint8_t { now, with_the_epoch };

// Totals::distance and Totals::flights, with the flights in progress up to some time.
struct FlightsSoFar {
  double distance = 0;
  std::vector<FlightTotals> by_kind;
};

// Valid until a change is made to the state.
class FlightIntegrals {
 public:
  FlightIntegrals(const GlobalState& globals, Features features);

  // Whether the kinetic energy and the number of the disks stay as they are until the next change, and
  // nothing is measured by kind. Only the distance is then booked.
  [[nodiscard]] bool is_isolated() const { return is_isolated_; }

  // To be called before the disk, whose Body this is, is moved to that time.
  void book(State& state, const Body& body, std::uint32_t disk, double local_time) const {
    if (is_isolated_) {
      state.totals.distance += std::sqrt(dot(body.velocity, body.velocity)) * (local_time - body.time);
    } else {
      book_in_full(state, disk, local_time);
    }
  }

  // The same for a free flight from this Body, which need not be the disk's present one. It leaves the
  // distance to the caller, and returns it.
  double book_free_flight(State& state, const Body& body, std::uint32_t disk, double local_time) const;

  // Adds a disk's flight up to that time to the sums, and returns its length.
  double add(FlightTotals& sums, const State& state, std::uint32_t disk, double local_time) const;
  [[nodiscard]] FlightsSoFar until(const State& state, FlightsEnd end) const;
  // For move_origin() to that time, which ends every flight.
  void book_all(State& state, FlightsEnd end) const;

 private:
  void add_open_flights(const State& state, FlightsEnd end, double& distance,
                        std::vector<FlightTotals>& by_kind) const;
  void book_in_full(State& state, std::uint32_t disk, double local_time) const;
  template <class Flight>
  double add_in_full(FlightTotals& sums, const Flight& flight, double local_time) const;

  bool is_isolated_;
  bool flow_may_grow_;
  KindSet spinning_;
};

}  // namespace carom
