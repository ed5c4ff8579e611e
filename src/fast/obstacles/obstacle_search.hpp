// Finds the first obstacle along a disk's flight. The flight is searched in stretches of doubling length, so
// that it pays only for the obstacles that it passes closely.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "dynamics/world/world.hpp"
#include "fast/obstacles/wide_tree.hpp"

namespace carom {

class ObstacleSearch {
 public:
  explicit ObstacleSearch(const World& world) : world_(world), stride_(world.state().scales.length) {}

  // The disk's first event with an obstacle, if that comes by `until`; otherwise some later one, or none. The
  // caller knows that there is none before `from`.
  Event first_ahead(std::uint32_t disk, double from, double until);
  // The same, if only these pieces are in its reach until then.
  Event first_among(std::span<const std::uint32_t> pieces, std::uint32_t disk, double from, double until);

 private:
  class Stretch;

  Event first_in_line(std::span<const std::uint32_t> pieces, std::uint32_t disk);
  void test_in_turn(std::span<const std::uint32_t> pieces, std::uint32_t disk, Stretch stretch, Event& first);

  const World& world_;
  double stride_;  // the length of a first stretch, which follows the distances at which obstacles are met
  std::optional<WideTree> tree_;  // made on first use
  std::vector<std::uint32_t> ahead_;
};

}  // namespace carom
