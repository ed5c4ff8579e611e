// Where a disk or a wall that the user moves may go.
#pragma once

#include <optional>
#include <vector>

#include "carom/simulation.hpp"

namespace carom::editing {

// The places where a disk of some radius fits among everything else. If it is one of the simulation's disks,
// that one is no longer in the way, and its strings hold it back.
class FreeSpace {
 public:
  FreeSpace(const Simulation& simulation, double radius, std::optional<std::size_t> own_index = {});

  [[nodiscard]] bool fits(Vec2 position) const;
  // The target if it is free, or a place beside whatever is there, or else the last free place on the way.
  [[nodiscard]] Vec2 approach(Vec2 from, Vec2 target, bool along_x_only) const;
  // A free place, looked for in growing circles.
  [[nodiscard]] std::optional<Vec2> near(Vec2 center, double step, bool along_x_only) const;

 private:
  [[nodiscard]] Vec2 inside_box(Vec2 position) const;
  [[nodiscard]] Vec2 offset_from(const Circle& circle, Vec2 position) const;

  double radius_;
  std::optional<Box> box_;
  Vec2 period_;
  std::vector<Circle> neighbours_;  // which its centre must stay out of
  std::vector<Circle> strings_;     // which its centre must stay in
  std::vector<ObstacleShape> obstacles_;
};

// Throws InputError if there is none.
Box box_of(const Simulation& simulation);
// The coordinate nearest to `wanted` at which a wall cuts no disk.
double wall_against_disks(const Simulation& simulation, int wall, double wanted);
// The coordinate nearest to `wanted` to which a piston can go without crushing the disks.
double piston_limit(const Simulation& simulation, int wall, double wanted);

// The x of a side wall, or the y of the bottom or the top.
inline double& coordinate_of(Bounds& bounds, int wall) {
  return (wall % 2 == 0 ? bounds.min : bounds.max)[wall / 2];
}

}  // namespace carom::editing
