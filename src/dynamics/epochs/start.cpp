#include <numeric>

#include "dynamics/epochs/epochs.hpp"
#include "dynamics/state/flights.hpp"
#include "dynamics/state/kinds.hpp"
#include "dynamics/state/observe.hpp"
#include "dynamics/state/sources.hpp"
#include "dynamics/state/wells.hpp"

namespace carom {

State initial_state(Start start, std::span<const Disk> listed) {
  State state = unmeasured_state(std::move(start), listed, 0);
  measure_start(state);
  return state;
}

State unmeasured_state(Start start, std::span<const Disk> listed, std::uint32_t first_number) {
  State state;
  state.next_disk_number = first_number;
  state.surroundings = std::move(start.surroundings);
  state.appearances = std::move(start.appearances);
  state.obstacle_numbers.resize(state.surroundings.obstacles.size());
  std::iota(state.obstacle_numbers.begin(), state.obstacle_numbers.end(), 0U);
  state.next_obstacle_number = static_cast<std::uint32_t>(state.obstacle_numbers.size());
  note_obstacle_names(state);
  if (const auto& box = state.surroundings.box) state.scales.extent = largest_coordinate(*box->bounds);

  state.for_each_array([&](auto& array) { array.reserve(start.particles.size()); });
  for (const Particle& particle : start.particles) append_disk(state, particle);
  open_columns(state, listed, first_number == 0 ? 0 : state.size());  // the first part has the listed disks
  settle_kinds_and_timers(state);
  plan_all_flights(state);
  start_sources(state);
  state.surroundings.allow_overlap = may_come_to_overlap(state.surroundings);
  return state;
}

void measure_start(State& state) {
  if (state.total_size() > 0)
    state.scales.extent = std::max(state.scales.extent, largest_coordinate(extremes_of(state).centres));
  begin_afresh(state);
  state.totals.well_energy = well_energy(state);
  state.totals.ledger.initial = mechanical_sums(state).energy() + state.totals.well_energy;
}

}  // namespace carom
