// One scene on many cores, with the bits of a serial run (docs/parallel.md).
#pragma once

#include <memory>

#include "carom/simulation.hpp"
#include "engine/engine.hpp"

namespace carom {

// Returns null if the scene is better run serially. What the engine does, or why not, goes to `teamwork`.
std::unique_ptr<Engine> make_tiled_engine(World& world, State& state, const Options& options,
                                          Teamwork& teamwork);

}  // namespace carom
