#pragma once

#include <memory>

#include "carom/simulation.hpp"
#include "engine/trajectory.hpp"

namespace carom {

struct Simulation::Parts {
  std::shared_ptr<const Scene> scene;  // shared among snapshots: it may list a million disks
  Trajectory trajectory;
};

}  // namespace carom
