// Flights: how a disk moves from one of its events to the next. Each sort of flight is a type, which is made
// from a state and a disk. Its times are those of the epoch. It has these members:
//
//   is_flown_in(scene)             whether the disks of a scene fly so
//   allows                         the features of a scene that it can be combined with
//   at(time), spin_at(time)        where the disk is, and how it moves
//   acceleration()                 as the flight begins
//   path                           the line or parabola that its centre follows
//   delay_along_path(parameter)    how long the disk takes to get that far along the path
//   time_at_plane()                when it meets a wall at a steady velocity, or a periodic edge
//   time_at_moving_wall()          when it meets a free or vibrating wall
//   means_over(duration)           the means of its velocity, for those of a run
//   mean_speed_over(duration)      the same for its speed
//   rotational_energy_integral()   and for its spin
//   is_damped, loss_until(time)    whether it loses energy on its way, and how much
//   advance()                      moves the disk to a time, and books that loss
//   plan()                         begins a flight, and sets the FlightTimer if it will end by itself
//
// Contacts with disks, obstacles and strings are found along `path`, as a value of its parameter. So a flight
// needs no geometry of its own, even if it does not follow its path at an even pace.
#pragma once

#include <type_traits>

#include "dynamics/state/parabolic_flight.hpp"
#include "dynamics/state/table_flight.hpp"

namespace carom {

template <class Flight, class... Others>
struct FlightList {
  // Calls visit(std::type_identity<Flight>) for the first sort that is flown in the scene.
  template <class Visit>
  [[gnu::always_inline]] static auto visit(const Scene& scene, Visit visit) {
    if constexpr (sizeof...(Others) > 0) {
      if (!Flight::is_flown_in(scene)) return FlightList<Others...>::visit(scene, visit);
    }
    return visit(std::type_identity<Flight>());
  }
};

using Flights = FlightList<TableFlight, FreeFlight>;

// Calls visit(the disk's flight). Left out of line, a lambda would pass its captures and its result through
// memory, in pieces that the processor cannot forward to the loads that follow.
template <class Visit>
[[gnu::always_inline]] inline auto visit_flight(const State& state, std::uint32_t disk, Visit visit) {
  return Flights::visit(
      state.surroundings, [&]<class Flight>(std::type_identity<Flight>)
                              __attribute__((always_inline)) { return visit(Flight(state, disk)); });
}

[[gnu::always_inline]] inline Motion motion_of(const State& state, std::uint32_t disk, double time) {
  return visit_flight(
      state, disk, [time](const auto& flight) __attribute__((always_inline)) { return flight.at(time); });
}
inline Motion motion_of(const State& state, std::uint32_t disk) {
  return motion_of(state, disk, state.clock.now);
}
inline Spin spin_of(const State& state, std::uint32_t disk) {
  return visit_flight(state, disk, [&](const auto& flight) { return flight.spin_at(state.clock.now); });
}
inline Vec2 acceleration_of(const State& state, std::uint32_t disk) {
  return visit_flight(state, disk, [](const auto& flight) { return flight.acceleration(); });
}
inline Parabola path_of(const State& state, std::uint32_t disk) {
  return visit_flight(state, disk, [](const auto& flight) { return flight.path; });
}
inline double delay_along_path(const State& state, std::uint32_t disk, double parameter) {
  return visit_flight(state, disk, [&](const auto& flight) { return flight.delay_along_path(parameter); });
}

inline void advance_flight(State& state, std::uint32_t disk, double time, bool is_at_its_end = false) {
  Flights::visit(state.surroundings, [&]<class Flight>(std::type_identity<Flight>) {
    Flight::advance(state, disk, time, is_at_its_end);
  });
}
inline void plan_flight(State& state, std::uint32_t disk) {
  Flights::visit(state.surroundings,
                 [&]<class Flight>(std::type_identity<Flight>) { Flight::plan(state, disk); });
}

inline bool are_flights_damped(const Scene& scene) {
  return Flights::visit(scene, []<class Flight>(std::type_identity<Flight>) { return Flight::is_damped; });
}

// At the start and after a change. Throws InputError if no sort of flight allows the scene's features.
void plan_all_flights(State& state);
// The energy that the disks have lost on their way since their last events.
double unbooked_loss(const State& state);

}  // namespace carom
