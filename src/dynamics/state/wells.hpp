// Which pairs are inside their wells.
//
// Their distance says so, except within rounding of the edge, where a wrong answer would gain or lose the
// whole depth. So a pair meets the edge a margin early, from either side. It can then be within the margin
// only if it began there, or has just met the edge, and for that case each disk keeps its EdgeHistory.
#pragma once

#include <functional>

#include "dynamics/state/state.hpp"
#include "geometry/shapes.hpp"

namespace carom {

inline double rounding_margin(const Scales& scales, Vec2 one, Vec2 other) {
  return tolerance::well_margin *
         std::max(scales.extent, std::max(largest_coordinate(one), largest_coordinate(other)));
}

// What two disks remember of meeting the edge: whether they ended inside. Absent if neither does.
std::optional<bool> remembered_side(const EdgeHistory& one, std::uint32_t one_number,
                                    const EdgeHistory& other, std::uint32_t other_number);
void remember_side(EdgeHistory& history, std::uint32_t other_number, bool is_inside);

// `remembered` gives remembered_side(). A pair that starts exactly at the edge is outside.
template <class Remembered>
bool is_in_well(double squared_distance, double edge, double margin, Remembered remembered) {
  const auto is_under = [&](double distance) { return squared_distance < distance * distance; };
  const bool is_inside = is_under(edge - 2 * margin);
  if (is_inside == is_under(edge + 2 * margin)) [[likely]]
    return is_inside;
  return remembered().value_or(is_under(edge - margin / 2));
}

// The same for two disks of a state.
inline bool are_in_their_well(const State& state, std::uint32_t disk, std::uint32_t other,
                              double squared_distance, double edge, double margin) {
  return is_in_well(squared_distance, edge, margin, [&] {
    const LargeVector<EdgeHistory>& histories = state.column<EdgeHistory>();
    return remembered_side(histories[disk], state.tags[disk].number, histories[other],
                           state.tags[other].number);
  });
}

// Books a step in the potential energy of the wells.
inline void add_well_energy(Totals& totals, double step, double time) {
  totals.well_energy += step;
  totals.well_moment += step * time;
}

// Calls visit(index, other index, depth) for each pair that is in a well now. It takes O(N log N).
void for_each_pair_in_a_well(const State& state,
                             const std::function<void(std::uint32_t, std::uint32_t, double)>& visit);
// From the distances, and not from the running sum in the totals, which it so puts to the test.
double well_energy(const State& state);

// A well that is just as long as a straight row of disks leaves that row no room: to straighten, it must
// rattle infinitely often. Widening all wells slightly gives it room. That is done once, when a row has been
// found wedged.
bool can_widen_wells(const GlobalState& globals);
// The state must have no vacancies. The ledger has the depths of the pairs that this brings inside.
void widen_wells(State& state);

}  // namespace carom
