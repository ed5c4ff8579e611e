#pragma once

#include <memory>
#include <utility>

#include "carom/simulation.hpp"
#include "engine/trajectory.hpp"

namespace carom {

struct Simulation::Parts {
  Parts(std::shared_ptr<const Scene> given, State state, const Options& options)
      : scene(std::move(given)), trajectory(std::move(state), options) {}

  std::shared_ptr<const Scene> scene;  // shared among snapshots: it may list a million disks
  Trajectory trajectory;
};

}  // namespace carom
