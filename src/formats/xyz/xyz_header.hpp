// The second line of an extended XYZ frame: KEY=VALUE pairs, among them the columns and the cell.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "formats/frames/lines.hpp"

namespace carom {

struct XyzHeader {
  struct Place {
    std::size_t first = 0;
    std::size_t width = 0;
  };
  using Column = std::optional<Place>;
  Column species, position, velocity, momentum, radius, diameter, mass, masses, exact_mass, kind, color,
      number, image, spin;
  std::size_t columns = 0;
  bool plain = false;   // it names no properties, so there may be further columns
  std::string ignored;  // the names of the other properties

  std::optional<double> time;
  std::optional<Box> box;
  bool has_origin = false;
  bool periodic_by_default = false;
  std::optional<Annotation> annotation;
};

XyzHeader read_xyz_header(const Input& input, const Lines& line);

}  // namespace carom
