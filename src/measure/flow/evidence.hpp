// Whether disks that are near each other move alike, more than chance would have them.
#pragma once

#include "measure/flow/mover.hpp"

namespace carom {

// Thermal motion alone reaches the evidence E with a chance of less than exp(−E), on any one grid of cells.
double evidence_of_flow(std::span<const Mover> movers);

// So a gas in equilibrium is taken for a flow less than once in ten million looks.
inline constexpr double clear_evidence = 18;
// No fewer disks can give that, however exactly they move alike.
inline constexpr std::size_t fewest_that_flow = 23;

}  // namespace carom
