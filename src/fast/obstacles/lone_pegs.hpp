// Which pegs (pegs.hpp) stand so far from every other surface that no disk can touch both. A hit on such a
// peg needs no search for a second surface. Each peg is looked at when it is first hit.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fast/obstacles/pegs.hpp"

namespace carom {

class LonePegs {
 public:
  // For a scene whose features are within feature_sets::hard_disks.
  explicit LonePegs(const World& world) : world_(world), verdicts_(world.obstacles().size()) {
    if (verdicts_.empty()) return;
    double radius = world.subdomain() ? world.subdomain()->largest_radius : 0;
    for (const Body& body : world.state().bodies) radius = std::max(radius, body.radius);
    // A diameter, and far more than the gap across which nears_two_surfaces() takes a disk to touch: that is
    // some billionths of its radius, and eight least radii.
    room_ = 2.0625 * radius + 1024 * world.obstacles().least_radius();
  }

  [[nodiscard]] bool include(std::uint32_t piece) {
    if (verdicts_[piece] == Verdict::unknown) [[unlikely]]
      verdicts_[piece] = is_lone(piece) ? Verdict::lone : Verdict::other;
    return verdicts_[piece] == Verdict::lone;
  }

 private:
  enum class Verdict : std::uint8_t { unknown, lone, other };

  [[nodiscard, gnu::noinline]] bool is_lone(std::uint32_t piece) const {
    const Obstacles& obstacles = world_.obstacles();
    if (!Pegs::is_one(obstacles[piece]) || world_.features().has_any(feature_sets::moving_walls))
      return false;
    const auto [center, radius] = std::get<Convex>(obstacles[piece].surface);
    const double reach = radius + room_;
    for (int axis = 0; axis < 2 && world_.box() != nullptr; ++axis) {
      const Bounds& box = *world_.box()->bounds;
      if (!world_.box()->periodic[axis] &&
          std::min(center[axis] - box.min[axis], box.max[axis] - center[axis]) <= reach)
        return false;
    }
    return !obstacles.has_any_near(center, reach, piece);
  }

  const World& world_;
  double room_ = 0;
  std::vector<Verdict> verdicts_;  // by piece
};

}  // namespace carom
