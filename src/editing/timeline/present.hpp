// The present state as something to edit.
#pragma once

#include <cstdint>
#include <vector>

#include "editing/timeline/timeline.hpp"

namespace carom::editing {

// The name under which the user knows each disk, by index. It is the disk's number, with one exception. Links
// of release 0.1.0 move a disk by removing it and adding another at the same time, and that one inherits its
// name.
std::vector<std::uint32_t> disk_names(const Timeline& timeline);
// The disks' indices, sorted by their names.
std::vector<std::uint32_t> in_order_of_name(const std::vector<std::uint32_t>& names);

// The kinds that the scene lists, and then any others that its disks have.
std::vector<Appearance> kinds_to_offer(const Simulation& simulation);

// A scene that starts from the present, with every disk listed in order of name and the changes in `later`,
// besides those that repeat.
Scene present_scene(const Timeline& timeline, const std::vector<Change>& later);

}  // namespace carom::editing
