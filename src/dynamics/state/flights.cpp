#include "dynamics/state/flights.hpp"

#include "carom/error.hpp"

namespace carom {

void plan_all_flights(State& state) {
  Flights::visit(state.surroundings, [&]<class Flight>(std::type_identity<Flight>) {
    if (const std::optional<Feature> feature = features_of(state).first_outside(Flight::allows))
      throw InputError(Message{"no_flight", "no law of flight goes with {} and the rest of this scene.",
                               name_of(*feature)});
    for (std::uint32_t disk = 0; disk < state.size(); ++disk) Flight::plan(state, disk);
  });
}

double unbooked_loss(const State& state) {
  double loss = 0;
  for (std::uint32_t disk = 0; disk < state.size(); ++disk)
    loss += visit_flight(state, disk, [&](const auto& flight) { return flight.loss_until(state.clock.now); });
  return loss;
}

}  // namespace carom
