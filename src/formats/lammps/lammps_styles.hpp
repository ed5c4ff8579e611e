// The atom style of a LAMMPS data file, which says what the columns of its section Atoms are.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "formats/frames/lines.hpp"

namespace carom {

// Where an atom's line has what. It may end with three more columns, for the periodic image.
struct AtomStyle {
  std::size_t width = 0;
  std::size_t type = 0;
  std::size_t position = 0;
  std::size_t diameter = 0;  // which the density follows; 0: neither
};

// What the rest of the file shows of the style.
struct StyleClues {
  std::vector<std::vector<std::string_view>> atoms = {};  // the first lines, at least one, in words
  std::map<std::string_view, double> masses;              // by type
  bool has_bonds = false;
  std::size_t velocity_width = 0;  // 0 if there are no velocities
};

// As the heading's comment names it, or else as far as the clues leave no doubt.
AtomStyle atom_style(const Input& input, const Lines& heading, const StyleClues& clues);

// LAMMPS weighs a ball, in two dimensions too. A point has its mass in the density's place.
double sphere_mass(double radius, double density);

}  // namespace carom
