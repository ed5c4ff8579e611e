#include "fast/tuning/cloud.hpp"

#include <algorithm>
#include <vector>

namespace carom {
namespace {

// To each side, as a share of the cloud's width. Empty cells cost in every round, and new cells a few rounds.
constexpr double room_to_grow = 1.0 / 8;

}  // namespace

Bounds bounds_of_cloud(const World& world, double now, double least_room) {
  const State& state = world.state();
  const auto strays_per_side = static_cast<std::ptrdiff_t>(most_strays(state.size()) / 8);
  std::vector<double> places(state.size());
  Bounds cloud;
  for (int axis = 0; axis < 2; ++axis) {
    for (std::uint32_t disk = 0; disk < state.size(); ++disk)
      places[disk] = motion_of(state, disk, now).position[axis];
    const auto place_of_rank = [&](std::vector<double>::iterator rank) {
      std::nth_element(places.begin(), rank, places.end());
      return *rank;
    };
    const double low = place_of_rank(places.begin() + strays_per_side);
    const double high = place_of_rank(places.end() - 1 - strays_per_side);
    const double room = std::max(room_to_grow * (high - low), least_room);
    cloud.min[axis] = low - room;
    cloud.max[axis] = high + room;
  }
  return common_part(cloud, sides_at(state, now));
}

}  // namespace carom
