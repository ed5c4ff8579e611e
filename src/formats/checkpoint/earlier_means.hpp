// Which means of release 0.1 can go on. Its temperatures and free paths were joined by straight lines between
// readings, and counted local flow as heat. It also had pressures, collisions and spins that have no meaning.
// A mean that none of this can have touched goes on, and any other begins anew.
#pragma once

#include <span>

#include "measure/means/block.hpp"

namespace carom {

// The blocks are all of the run up to `now`.
std::vector<Quantity> wrongly_taken(const Simulation& simulation, const Reading& now,
                                    std::span<const Block> blocks);

// Clears the sums of those quantities, and of the temperatures of kinds and of spin. Returns the names of the
// means that so begin anew.
std::vector<std::string> forget_means(std::span<Block> blocks, const std::vector<Quantity>& wrong,
                                      const Reading& now);

}  // namespace carom
