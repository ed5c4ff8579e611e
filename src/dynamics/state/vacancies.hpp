// A disk that goes leaves its place in the arrays vacant, and one that comes takes a spare place at their
// end, so neither moves the others. Closing the gaps keeps the disks' order, and so changes no bit.
#pragma once

#include "dynamics/state/state.hpp"

namespace carom {

void vacate(State& state, std::uint32_t disk);
// Removes the vacant places, and the bonds of their disks. No World of the state stays valid, as with the
// next.
void close_gaps(State& state);
// Throws InputError if there would be too many disks for the limit or the memory.
void add_spares(State& state);

}  // namespace carom
