#pragma once

#include <memory>

#include "dynamics/run/engine.hpp"
#include "fast/small/pair_table.hpp"

namespace carom {

// Whether the small engine can run this world, and is the quicker for it.
bool suits_small_engine(const World& world);
std::unique_ptr<Engine> make_small_engine(World& world, const PairTableKernels& kernels);

}  // namespace carom
