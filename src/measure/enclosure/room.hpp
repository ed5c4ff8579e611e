// The space that the disks of finite mass can reach, in numbers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "carom/collision.hpp"

namespace carom {

// The sides of a surface, as indices into Room::surfaces. They are in the order of SurfaceTotals.
struct Side {
  enum : std::uint8_t { left, right, inside, outside };
};

// Stands in place of the lengths of a surface that lies on another.
inline constexpr double shared_length = -1;

struct Room {
  bool is_known = false;
  double area = 0;  // 0 if nothing encloses the disks
  Vec2 span = {};   // of a rectangle around the space
  std::uint32_t chambers = 0;
  // For each of Totals::surfaces, and each side that it has: the length that the disks can reach.
  std::vector<std::array<std::optional<double>, 4>> surfaces = {};
};

}  // namespace carom
