#include <algorithm>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "formats/scene_to_json.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

// A fast disk that is stopped at an edge can be past it by its speed times the rounding of the time, which
// may be more than loading allows.
Vec2 inside(const Box& box, const DiskState& disk) {
  Vec2 position = disk.position;
  if (!box.bounds) return position;
  for (int axis = 0; axis < 2; ++axis) {
    const double reach = box.periodic[axis] ? 0 : disk.radius;
    const double margin = reach - touching_tolerance(reach, 0) / 2;
    position[axis] =
        std::min(std::max(position[axis], box.bounds->min[axis] + margin), box.bounds->max[axis] - margin);
  }
  return position;
}

}  // namespace

void write_state_json(std::ostream& out, const Simulation& simulation) {
  const Scene surroundings = simulation.surroundings();
  write_scene(out, surroundings, simulation.size(), [&](std::size_t index) {
    const DiskState disk = simulation.disk(index);
    return Disk{surroundings.box ? inside(*surroundings.box, disk) : disk.position, disk.velocity,
                disk.radius, disk.mass, simulation.appearance(index)};
  });
}

}  // namespace carom
