// An obstacle that some disks pass, or that absorbs. Passing is no event and leaves no mark: a disk that is
// deeper in the obstacle than rounding could put it must be passing, and one that is not is asked anew.
#pragma once

#include <memory>
#include <vector>

#include "physics/surfaces.hpp"
#include "scene/kinds.hpp"

namespace carom {

class PolygonTree;

class PermeableObstacle {
 public:
  // It takes an obstacle of the scene, or a periodic image of one.
  PermeableObstacle(Obstacle obstacle, const Scene& scene);

  // How long after its last event a flight is stopped by one of the obstacle's surfaces.
  [[nodiscard]] double time_to(const Surface& surface, const Parabola& flight, double least_radius,
                               KindIndex kind) const;

 private:
  class Filter;

  [[nodiscard]] bool lets_pass(PassRule::Side side, double speed, KindIndex kind) const;

  Obstacle obstacle_;
  std::shared_ptr<const PolygonTree> polygon_;  // null for any other shape
  std::vector<KindIndex> kinds_;                // of each rule; 0 for any
};

}  // namespace carom
