// The law for pairs that share disks and meet the edges of their wells at one instant. For one pair alone it
// would give what meet_edge() gives.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "physics/friction.hpp"

namespace carom {

struct EdgeMeeting {
  std::uint32_t first = 0;  // places among the bodies
  std::uint32_t second = 0;
  Vec2 normal;      // the way in which the first moves, as seen from the second, to cross the edge
  double step = 0;  // by which crossing would raise the potential energy
};

struct EdgeImpulse {
  double size = 0;  // on the first, against the normal
  bool crosses = true;
};

// Absent if they cannot be found. The masses must be finite.
std::optional<std::vector<EdgeImpulse>> meet_edges(std::span<const ContactBody> bodies,
                                                   std::span<const EdgeMeeting> meetings);

}  // namespace carom
