#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>

#include "carom/scene.hpp"

namespace carom {

// Writes a scene, one disk to a line, taking the disks from disk(index) in place of its own.
void write_scene(std::ostream& out, const Scene& scene, std::size_t disks,
                 const std::function<Disk(std::size_t)>& disk);

}  // namespace carom
