// Whether disks fit: among themselves, in the box and around the obstacles.
#pragma once

#include <functional>
#include <vector>

#include "carom/scene.hpp"
#include "scene/start.hpp"

namespace carom {

// What a message calls each disk and obstacle, once changes have removed some. Empty: its index.
struct Numbering {
  std::vector<std::uint32_t> disks;
  std::vector<std::uint32_t> obstacles;

  [[nodiscard]] std::size_t of_disk(std::size_t index) const { return disks.empty() ? index : disks[index]; }
  [[nodiscard]] std::size_t of_obstacle(std::size_t index) const {
    return obstacles.empty() ? index : obstacles[index];
  }
};

// The kind of the disk at an index.
using KindOf = std::function<std::string_view(std::size_t)>;

// Throws InputError. A box must have its bounds.
void check_fit(const Scene& surroundings, const std::vector<Particle>& particles, const KindOf& kind_of = {},
               const Numbering& numbers = {});
// The same for the scene's listed disks.
void check_fit(const Scene& surroundings, const std::vector<Disk>& disks);
// Whether a source's disk would fit if there were no others.
void check_sources_fit(const Scene& surroundings);

// Only their places and sizes.
std::vector<Particle> particles_of(const std::vector<Disk>& disks);

}  // namespace carom
