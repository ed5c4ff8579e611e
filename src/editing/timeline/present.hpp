// The present state as something to edit.
#pragma once

#include <cstdint>
#include <vector>

#include "drawing/guides.hpp"
#include "editing/timeline/timeline.hpp"

namespace carom::editing {

// The name under which the user knows each disk, by index. It is the disk's number, with one exception. Links
// of release 0.1.0 move a disk by removing it and adding another at the same time, and that one inherits its
// name.
std::vector<std::uint32_t> disk_names(const Simulation& simulation);
// The disks' indices, sorted by their names.
std::vector<std::uint32_t> in_order_of_name(const std::vector<std::uint32_t>& names);

// The kinds that the scene lists, and then any others that its disks have.
std::vector<Appearance> kinds_to_offer(const Simulation& simulation);

// Timed changes name disks and obstacles by number. When an edit adds or removes one, the changes that follow
// must be renumbered to go on naming the same things. A Renumbering gives the new number for an old one, or
// nothing for one that is gone.
using Renumbering = std::function<std::optional<std::uint32_t>(std::uint32_t)>;
inline std::optional<std::uint32_t> unchanged(std::uint32_t number) { return number; }
// Also drops the changes that name something that is gone.
void renumber(std::vector<Change>& changes, const Renumbering& disks, const Renumbering& obstacles);

// To the numbers that the obstacles have in present_scene().
Renumbering obstacles_by_place(const Simulation& simulation);

// A scene that starts from the present, with every disk listed in order of name and the changes in `later`,
// besides those that repeat.
Scene present_scene(const Timeline& timeline, const std::vector<Change>& later);

}  // namespace carom::editing
