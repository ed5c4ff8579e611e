#include "dynamics/state/table_flight.hpp"

namespace carom {

Spin TableFlight::spin_at(double time) const {
  const Body& body = path.body;
  if (time == body.time) return state.stored_spin(disk);
  return spin_on_table({body.velocity, state.stored_spin(disk), body.radius},
                       state.column<DiskGait>()[disk].value, path.acceleration, time - body.time,
                       *state.surroundings.table, inertia_of(state.surroundings));
}

// Each part of the spin changes evenly, but that about the vertical only until it is gone. What goes evenly
// from a to b has the mean square (a² + a b + b²) / 3, which is ((a + b) / 2)² + (b − a)² / 12.
double TableFlight::rotational_energy_integral(double time) const {
  const auto mean_energy = [&](Spin a, Spin b) {
    return energy_of({a.x + b.x, a.y + b.y, a.z + b.z}) / 4 +
           energy_of({b.x - a.x, b.y - a.y, b.z - a.z}) / 12;
  };
  const Spin first = state.stored_spin(disk);
  const Spin last = spin_at(time);
  const double duration = time - path.body.time;
  const double braking =
      spin_braking(path.body.radius, *state.surroundings.table, inertia_of(state.surroundings));
  const double turning = braking > 0 ? std::min(duration, std::abs(first.z) / braking) : duration;
  return mean_energy({first.x, first.y, 0}, {last.x, last.y, 0}) * duration +
         mean_energy({0, 0, first.z}, {0, 0, last.z}) * turning;
}

double TableFlight::loss_down_to(Vec2 velocity, Spin spin) const {
  const Body& body = path.body;
  if (body.mass == infinite_mass) return 0;
  const auto energy = [&](Vec2 moving, Spin turning) {
    return 0.5 * body.mass * dot(moving, moving) + energy_of(turning);
  };
  return energy(body.velocity, state.stored_spin(disk)) - energy(velocity, spin);
}

void TableFlight::plan(State& state, std::uint32_t disk) {
  const Body& body = state.bodies[disk];
  const auto [gait, acceleration, duration] =
      plan_on_table({body.velocity, state.stored_spin(disk), body.radius}, *state.surroundings.table,
                    inertia_of(state.surroundings));
  state.column<DiskGait>()[disk].value = gait;
  state.column<Acceleration>()[disk].value = acceleration;
  state.column<FlightTimer>()[disk].value = body.time + duration;
}

void TableFlight::advance(State& state, std::uint32_t disk, double time, bool is_at_its_end) {
  const TableFlight flight(state, disk);
  Body& body = state.bodies[disk];
  const auto [position, velocity] = flight.at(time);
  TableMotion now{velocity, flight.spin_at(time), body.radius};
  if (is_at_its_end)
    end_table_flight(now, state.column<DiskGait>()[disk].value, taxicab_length(body.velocity));
  state.totals.ledger.lost_to_table += flight.loss_down_to(now.velocity, now.spin);
  move_to(body, {position, now.velocity}, time);
  state.column<DiskSpin>()[disk].value = now.spin;
}

}  // namespace carom
