#pragma once

#include <memory>
#include <utility>

#include "carom/simulation.hpp"
#include "engine/trajectory.hpp"

namespace carom {

struct Simulation::Parts {
  Parts(Scene given, State state, const Options& options)
      : scene(std::make_shared<const Scene>(std::move(given))), trajectory(std::move(state), options) {}

  std::shared_ptr<const Scene> scene;  // shared among snapshots: it may list a million disks
  Trajectory trajectory;
};

}  // namespace carom
