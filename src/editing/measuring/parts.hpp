// The present temperature and count of each part of a gas: its kinds, and the sides of what divides it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carom/simulation.hpp"

namespace carom::editing {

struct GasPart {
  enum class Of : std::uint8_t { kind, side, compartment };

  Of of = Of::kind;
  std::string name;  // of the kind or of the surface; a compartment has its number, from the left or bottom
  PassRule::Side side = {};
  std::uint64_t disks = 0;
  std::optional<double> temperature = {};  // about the same flow as that of the whole
};

// An obstacle whose two sides the user tells apart.
struct Partition {
  std::string name;
  ObstacleShape shape;
  Vec2 middle;
  Vec2 towards_first_side;  // a unit vector from there to its left, or its inside
};

// The first few membranes, and the obstacle of that name if it is the only one and has two sides.
std::vector<Partition> partitions_of(const Simulation& simulation, const std::string& chosen);

std::vector<GasPart> parts_of_gas(const Simulation& simulation, const std::vector<Partition>& partitions);

}  // namespace carom::editing
