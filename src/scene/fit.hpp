// Whether disks fit: among themselves, in the box and around the obstacles.
#pragma once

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

// Throws InputError. A box must have its bounds.
void check_fit(const Scene& surroundings, const std::vector<Particle>& particles,
               const Numbering& numbers = {});

// The places and sizes of the scene's listed disks.
std::vector<Particle> listed_particles(const Scene& scene);

}  // namespace carom
