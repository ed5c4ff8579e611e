// What a disk remembers of its contacts, for the rules of lasting.hpp. It is stored in columns of the state,
// each of which a scene has only if it needs it. state/columns.hpp says what each member means.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

// A disk at one of its events.
struct Arrival {
  std::uint32_t disk = 0;
  ShortFlights short_flights = {};
  WedgedContacts wedged_contacts = {};
  double flight = 0;  // the time since its last event
  LastBlow last_blow = {};
  LastSupport last_support = {};
  LastNormal last_normal = {};
};

// Calls visit(stored, the arrival's) for each memory that the state has.
template <class AnyState, class AnyArrival, class Visit>
[[gnu::always_inline]] inline void for_each_memory(AnyState& state, AnyArrival& arrival, Visit visit) {
  const auto if_stored = [&]<class Column>(Column& own) {
    auto& column = state.template column<std::remove_const_t<Column>>();
    if (!column.empty()) visit(column[arrival.disk], own);
  };
  if_stored(arrival.short_flights);
  if_stored(arrival.wedged_contacts);
  if_stored(arrival.last_blow);
  if_stored(arrival.last_support);
  if_stored(arrival.last_normal);
}

inline void recall(const State& state, Arrival& arrival) {
  for_each_memory(state, arrival, [](const auto& stored, auto& own) { own = stored; });
}
inline void remember(State& state, const Arrival& arrival) {
  for_each_memory(state, arrival, [](auto& stored, const auto& own) { stored = own; });
}

}  // namespace carom
