// The GlobalState and the totals by their lists of fields: as JSON, copied and summed.
#pragma once

#include <string>
#include <string_view>

#include "dynamics/state/state.hpp"

namespace carom {

// For checkpoints and MPI. The list of changes is left out.
std::string globals_json(GlobalState globals);
// Fields that the text lacks have their defaults. Throws InputError for one that is unknown, or has the wrong
// form.
GlobalState parse_globals(std::string_view json);

// A state that can hold some of this one's disks: it has none yet, no changes to make, and counts from zero.
State empty_part_of(const State& state);

Totals& operator+=(Totals& sum, const Totals& more);
FlightTotals& operator+=(FlightTotals& sum, const FlightTotals& more);
Ledger& operator+=(Ledger& sum, const Ledger& more);

// For totals of release 0.1, which kept the impulses on the walls apart from those of the surfaces.
void take_wall_impulses(const std::array<double, wall_count>& impulses, Totals& totals);

}  // namespace carom
