// One scene on many cores, with the bits of a serial run (docs/parallel.md).
#pragma once

#include <memory>

#include "carom/parts/options.hpp"
#include "dynamics/features.hpp"
#include "dynamics/run/engine.hpp"

namespace carom {

inline constexpr std::array<const Hurdle*, 0> tiled_engine_features{};

// On the ranks that hold the disks, or else on options.threads. What it does, or why not, goes to `teamwork`.
std::unique_ptr<Engine> make_tiled_engine(World& world, State& state, Options options, Teamwork& teamwork);

}  // namespace carom
