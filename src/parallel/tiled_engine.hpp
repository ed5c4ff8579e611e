// One scene on many cores, with the bits of a serial run (docs/parallel.md).
#pragma once

#include <functional>
#include <memory>

#include "carom/parts/options.hpp"
#include "dynamics/run/engine.hpp"

namespace carom {

// Makes the engine that takes over if tiles turn out not to pay. It may rebuild the world in its place.
using SerialEngineMaker = std::function<std::unique_ptr<Engine>()>;

// It runs on the ranks that hold the disks, or else on options.threads, and keeps `teamwork` up to date.
std::unique_ptr<Engine> make_tiled_engine(World& world, State& state, const Options& options,
                                          Teamwork& teamwork, SerialEngineMaker make_serial);

}  // namespace carom
