// What LAMMPS's dumps and data files share: atoms come in any order, each with an id.
#pragma once

#include <cstdint>
#include <vector>

#include "formats/frames/lines.hpp"

namespace carom {

std::uint64_t atom_id(const Lines& line, std::string_view word);

// Puts the frame's disks, and their ids, in order of id. Ids count from 1 and the disks' numbers from 0.
void sort_atoms(const Input& input, std::vector<std::uint64_t>& ids, FileFrame& frame);

// Refuses an edge of the box that has the part `side` along its own axis, and a `tilt` across it.
void require_upright(const Lines& line, double side, double tilt);

}  // namespace carom
