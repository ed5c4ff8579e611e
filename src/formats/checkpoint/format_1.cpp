// Format 1 has the setting by position, and of the surroundings only what a run can change.
#include <utility>

#include "base/archive.hpp"
#include "formats/checkpoint/pieces.hpp"

namespace carom::checkpoint {

void read_format_1_setting(Archive& archive, State& state) {
  Scene& scene = state.surroundings;
  archive(scene.gravity, scene.restitution, scene.wall_restitution);
  if (auto& box = scene.box)
    archive(box->bounds->min, box->bounds->max, box->wall_velocity, box->wall_temperature);
  archive(state.obstacle_numbers, state.changes_made, state.next_disk_number, state.next_obstacle_number);
  Clock& clock = state.clock;
  archive(clock.epoch_start, clock.epoch_length, clock.events_before_epoch, clock.now, clock.stopped);
  Scales& scales = state.scales;
  archive(scales.length, scales.extent, scales.speed, scales.rest_speed, scales.has_piston);
  archive(state.totals, state.jam_score, state.jam_suspect, state.quiet_events);
  state.columns = {1};  // every disk has the first, ShortFlights

  // The obstacles that are left, out of the scene's own and those that changes add.
  std::vector<Obstacle> all = std::exchange(scene.obstacles, {});
  for (const Change& change : scene.changes) {
    if (const auto* add = std::get_if<Change::AddObstacle>(&change.action)) all.push_back(add->obstacle);
  }
  for (const std::uint32_t number : state.obstacle_numbers) {
    archive.require(number < all.size(), "the obstacles");
    scene.obstacles.push_back(all[number]);
  }
}

}  // namespace carom::checkpoint
