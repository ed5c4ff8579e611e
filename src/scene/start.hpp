// A scene with its recipes carried out and its defaults filled in: what the engine starts from.
#pragma once

#include <cstdint>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

struct Particle {
  Vec2 position;
  Vec2 velocity;
  double radius = 0;
  double mass = 0;
  std::uint32_t appearance = 0;  // an index into Start::appearances
};

struct Start {
  // No disks and no gases. A box has its bounds, `kinds` is complete, and disks that changes add have a mass.
  Scene surroundings;
  std::vector<Particle> particles;
  std::vector<Appearance> appearances;
};

}  // namespace carom
