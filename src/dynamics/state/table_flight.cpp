#include "dynamics/state/table_flight.hpp"

#include "physics/friction.hpp"

namespace carom {
namespace {

double loss_until(const State& state, std::uint32_t disk, Vec2 velocity, Spin spin) {
  const Body& body = state.bodies[disk];
  if (body.mass == infinite_mass) return 0;
  const auto energy = [&](Vec2 moving, Spin turning) {
    return 0.5 * body.mass * dot(moving, moving) +
           rotational_energy(turning, body.radius, body.mass, inertia_of(state.surroundings));
  };
  return energy(body.velocity, state.column<DiskSpin>()[disk].value) - energy(velocity, spin);
}

}  // namespace

void plan_flight(State& state, std::uint32_t disk) {
  const Body& body = state.bodies[disk];
  const auto [gait, acceleration, duration] =
      plan_table_flight({body.velocity, state.column<DiskSpin>()[disk].value, body.radius},
                        *state.surroundings.table, inertia_of(state.surroundings));
  state.column<DiskGait>()[disk].value = gait;
  state.column<Acceleration>()[disk].value = acceleration;
  state.column<TableTimer>()[disk].value = body.time + duration;
}

void plan_all_flights(State& state) {
  for (std::uint32_t disk = 0; state.surroundings.table && disk < state.size(); ++disk)
    plan_flight(state, disk);
}

void slide_to(State& state, std::uint32_t disk, double local_time, bool ends_flight) {
  Body& body = state.bodies[disk];
  const auto [position, velocity] = state.flight(disk).at(local_time);
  TableMotion now{velocity, state.spin(disk, local_time), body.radius};
  if (ends_flight) end_table_flight(now, state.column<DiskGait>()[disk].value, taxicab_length(body.velocity));
  state.totals.ledger.lost_to_table += loss_until(state, disk, now.velocity, now.spin);
  body.position = position;
  body.velocity = now.velocity;
  body.time = local_time;
  state.column<DiskSpin>()[disk].value = now.spin;
}

double unbooked_loss(const State& state) {
  double loss = 0;
  for (std::uint32_t disk = 0; state.surroundings.table && disk < state.size(); ++disk)
    loss += loss_until(state, disk, state.motion(disk).velocity, state.spin(disk, state.clock.now));
  return loss;
}

}  // namespace carom
