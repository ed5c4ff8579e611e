// Timed changes name disks and obstacles by number. When an edit adds or removes one, the changes that follow
// must be renumbered to go on naming the same things.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "carom/scene.hpp"

namespace carom::editing {

// Gives the new number for an old one, or nothing for a disk or an obstacle that is gone.
using Renumbering = std::function<std::optional<std::uint32_t>(std::uint32_t)>;

inline std::optional<std::uint32_t> unchanged(std::uint32_t number) { return number; }
// One is gone, and the others keep their numbers, as in a running simulation.
Renumbering leaving_gap(std::uint32_t removed);
// One is gone, and the higher ones move down, as in the list of a scene.
Renumbering closing_up(std::uint32_t removed);
// One is added with this number, and those from it on move up.
Renumbering making_room(std::uint32_t added);

// Also drops the changes that name something that is gone.
void renumber(std::vector<Change>& changes, const Renumbering& disks, const Renumbering& obstacles);

}  // namespace carom::editing
