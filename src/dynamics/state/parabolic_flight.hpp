// Flights at a constant acceleration. state/flights.hpp says what each member of a flight is for.
#pragma once

#include "dynamics/state/state.hpp"
#include "physics/double2.hpp"
#include "physics/flight.hpp"
#include "physics/friction.hpp"
#include "physics/walls.hpp"

namespace carom {

// Means over the time of a flight, whose middle is at the time t₀.
struct FlightMeans {
  Double2 velocity;
  Double2 velocity_times_lag;  // of v (t − t₀)
  double squared_speed;
};

// What follows from the parabola alone.
struct ParabolicFlight {
  const State& state;
  std::uint32_t disk;
  Parabola path;

  [[nodiscard]] Motion at(double time) const { return path.at(time); }
  [[nodiscard]] Vec2 acceleration() const { return path.acceleration; }
  [[nodiscard]] static double delay_along_path(double parameter) { return parameter; }

  [[nodiscard]] double time_at_plane(const Plane& plane, double reach) const {
    const auto [axis, inwards, place, velocity] = plane;
    const double rate = inwards * (path.body.velocity[axis] - velocity);
    const double pull = inwards * path.acceleration[axis];
    if (rate >= 0 && pull >= 0) return never;
    const double gap = inwards * (path.body.position[axis] - (place + velocity * path.body.time)) - reach;
    return path.body.time + time_to_close(gap, rate, pull);
  }

  [[nodiscard]] double time_at_moving_wall(const WallFlight& wall, double start, double side,
                                           double reach) const {
    const auto [position, velocity] = at(start);
    return time_at_wall({position[wall.axis], velocity[wall.axis], path.acceleration[wall.axis]}, start, wall,
                        side, reach);
  }

  // With v the velocity at the middle of the flight and Δv its change, the mean of the squared velocity is
  // v² + Δv² / 12, and that of v (t − t₀) is Δv × duration / 12.
  [[nodiscard]] FlightMeans means_over(double duration) const {
    const Double2 change = to_lanes(path.acceleration) * duration;
    const Double2 velocity = to_lanes(path.body.velocity) + change * 0.5;
    return {velocity, change * (duration * (1.0 / 12)),
            sum_of(velocity * velocity)[0] + sum_of(change * change)[0] * (1.0 / 12)};
  }

  [[nodiscard]] double mean_speed_over(double duration) const {
    const Double2 change = to_lanes(path.acceleration) * duration;
    const Double2 velocity = to_lanes(path.body.velocity) + change * 0.5;
    const double squared_speed = sum_of(velocity * velocity)[0];
    const double squared_change = sum_of(change * change)[0];
    if (squared_change == 0) return std::sqrt(squared_speed);
    const Double2 crossed = velocity * swapped(change);
    return mean_speed(squared_speed, squared_change, sum_of(velocity * change)[0], crossed[0] - crossed[1]);
  }

  [[nodiscard]] double energy_of(Spin spin) const {
    return rotational_energy(spin, path.body.radius, path.body.mass, inertia_of(state.surroundings));
  }
};

// Nothing acts on the disk but gravity, if there is any.
struct FreeFlight : ParabolicFlight {
  static constexpr Features allows = feature_sets::all_but_flights | Features{Feature::gravity};
  static constexpr bool is_damped = false;
  static bool is_flown_in(const Scene& /*scene*/) { return true; }

  FreeFlight(const State& state, std::uint32_t disk, const Body& body)
      : ParabolicFlight{state, disk, {body, state.surroundings.gravity}} {}
  FreeFlight(const State& state, std::uint32_t disk) : FreeFlight(state, disk, state.bodies[disk]) {}

  [[nodiscard]] Spin spin_at(double /*time*/) const { return state.stored_spin(disk); }
  [[nodiscard]] double rotational_energy_integral(double time) const {
    return energy_of(spin_at(time)) * (time - path.body.time);
  }
  [[nodiscard]] static double loss_until(double /*time*/) { return 0; }

  static void plan(State& /*state*/, std::uint32_t /*disk*/) {}
  static void advance(State& state, std::uint32_t disk, double time, bool /*is_at_its_end*/) {
    Body& body = state.bodies[disk];
    move_to(body, motion_at(body, time, state.surroundings.gravity), time);
  }
};

}  // namespace carom
