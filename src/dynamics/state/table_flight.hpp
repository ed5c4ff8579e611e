// The flight of a disk on a table, whose friction slows it (physics/table.hpp). It ends by itself when the
// disk begins to roll, or stops. state/flights.hpp says what each member of a flight is for.
#pragma once

#include "dynamics/state/parabolic_flight.hpp"

namespace carom {

struct TableFlight : ParabolicFlight {
  static constexpr Features allows = feature_sets::all_but_flights | Features{Feature::table};
  static constexpr bool is_damped = true;
  static bool is_flown_in(const Scene& scene) { return scene.table.has_value(); }

  TableFlight(const State& state, std::uint32_t disk)
      : ParabolicFlight{state,
                        disk,
                        {state.bodies[disk],
                         state.column<Acceleration>()[disk].value,
                         {nullptr, state.column<FlightTimer>()[disk].value - state.bodies[disk].time}}} {}

  [[nodiscard]] Spin spin_at(double time) const;
  [[nodiscard]] double rotational_energy_integral(double time) const;
  [[nodiscard]] double loss_until(double time) const {
    return loss_down_to(at(time).velocity, spin_at(time));
  }

  static void plan(State& state, std::uint32_t disk);
  static void advance(State& state, std::uint32_t disk, double time, bool is_at_its_end);

 private:
  [[nodiscard]] double loss_down_to(Vec2 velocity, Spin spin) const;
};

}  // namespace carom
