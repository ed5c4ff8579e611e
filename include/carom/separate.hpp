// Mends overlaps, such as those that rounding or another program's soft disks leave in a file.
#pragma once

#include <cstddef>

#include "carom/error.hpp"
#include "carom/scene.hpp"

namespace carom {

struct Separation {
  std::size_t moved = 0;  // disks
  double largest_move = 0;
  std::size_t disk = 0;  // the one that made it
};

// Pushes the listed disks off each other, the walls and the obstacles, with the same bits on every machine.
// Velocities stay, and so does a disk that nothing presses on. Throws InputError, and changes nothing, if
// no room is found.
Separation separate(Scene& scene);

// A sentence for the user.
Message to_message(const Separation& separation);

}  // namespace carom
