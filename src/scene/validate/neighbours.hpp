#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/start.hpp"

namespace carom {

// For each disk, the others that it could touch while all stay near where they were, in order of index.
class Neighbours {
 public:
  // False if the disks are so heaped that the lists would not be short.
  bool find(const std::vector<Particle>& disks, Vec2 period);

  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t disk) const;
  // Whether the lists still hold for that disk at that place. Before find() they hold for none.
  [[nodiscard]] bool covers(std::uint32_t disk, Vec2 position) const;
  [[nodiscard]] std::size_t size() const { return others_.size(); }

 private:
  std::vector<Particle> reach_;  // each disk as it was, grown by its margin
  Vec2 period_;
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> others_;
};

}  // namespace carom
