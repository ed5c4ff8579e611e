// Where a disk or a wall that the user moves may go.
#pragma once

#include <optional>
#include <vector>

#include "carom/simulation.hpp"

namespace carom::editing {

// The room that everything else leaves for one disk.
class Room {
 public:
  Room(const Simulation& simulation, std::optional<std::size_t> without_index, double radius);

  [[nodiscard]] bool fits(Vec2 position) const;
  // The target if it is free, or a place beside whatever is there, or else the last free place on the way.
  [[nodiscard]] Vec2 approach(Vec2 from, Vec2 target, bool along_x_only) const;
  // A free place, looked for in growing circles.
  [[nodiscard]] std::optional<Vec2> near(Vec2 center, double step, bool along_x_only) const;

 private:
  struct Neighbour {
    Vec2 position;
    double reach = 0;
  };

  [[nodiscard]] Vec2 inside_box(Vec2 position) const;
  [[nodiscard]] Vec2 offset_from(const Neighbour& neighbour, Vec2 position) const;

  double radius_;
  std::optional<Box> box_;
  Vec2 period_;
  std::vector<Neighbour> neighbours_;
  std::vector<Neighbour> ties_;  // the other ends of the disk's strings
  std::vector<ObstacleShape> obstacles_;
};

// Throws InputError if there is none.
Box box_of(const Simulation& simulation);
// The coordinate nearest to `wanted` at which a wall cuts no disk.
double wall_against_disks(const Simulation& simulation, int wall, double wanted);
// The coordinate nearest to `wanted` to which a piston can go without crushing the disks.
double piston_limit(const Simulation& simulation, int wall, double wanted);

inline double& coordinate_of(Bounds& bounds, int wall) {
  return (wall % 2 == 0 ? bounds.min : bounds.max)[wall / 2];
}

}  // namespace carom::editing
