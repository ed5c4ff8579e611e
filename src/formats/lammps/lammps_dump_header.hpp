// The items of a LAMMPS dump's frame that come before its atoms (https://docs.lammps.org/dump.html).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/frames/lines.hpp"

namespace carom {

struct DumpHeader {
  std::optional<double> time;
  std::optional<std::uint64_t> step;
  std::optional<std::uint64_t> atoms;
  std::optional<Bounds> bounds;
  // For x and y, a letter for each face: p is periodic, f fixed, and s or m follows the atoms. Old dumps have
  // none.
  std::array<std::string, 2> boundaries;
  std::vector<std::string_view> columns;
  bool has_caroms_depth = false;  // LAMMPS writes the same bounds of z with 17 digits

  // Whether it has the box and the columns that carom writes, and so holds disks and not LAMMPS's balls.
  [[nodiscard]] bool is_by_carom() const;
};

// From a frame's first line to its ITEM: ATOMS. Nothing if the file ends before that.
std::optional<DumpHeader> read_dump_header(Lines& lines);

}  // namespace carom
