// The present state as something to edit.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "editing/timeline.hpp"

namespace carom::editing {

// What the page calls each disk, by index. That is its number, except that a disk which was removed and put
// back at one time keeps the name it had: links of release 0.1.0 move a disk so.
std::vector<std::uint32_t> disk_names(const Timeline& timeline);
// The disks' indices.
std::vector<std::uint32_t> in_order_of_name(const std::vector<std::uint32_t>& names);

// Those that the scene lists, or else those that its disks have.
std::vector<Appearance> kinds_to_offer(const Simulation& simulation);

// A scene that starts from the present, with every disk listed in order of name and the changes in `later`,
// besides those that repeat.
Scene present_scene(const Timeline& timeline, const std::vector<Change>& later);

// An old number's new one, or nothing for a disk or an obstacle that is gone.
using Renumbering = std::function<std::optional<std::uint32_t>(std::uint32_t)>;

// Drops the changes to what is gone.
void renumber(std::vector<Change>& changes, const Renumbering& disks, const Renumbering& obstacles);
void renumber(std::vector<Bond>& bonds, const Renumbering& disks);

}  // namespace carom::editing
