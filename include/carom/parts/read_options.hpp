#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "carom/error.hpp"
#include "carom/scene.hpp"

namespace carom {

// How to read a file, and what it lacks. A value given here replaces the file's own.
struct ReadOptions {
  // "json", "csv", "algs4", "xyz", "gsd", "lammps" or "sph"; empty: from the name and the contents
  std::string format;
  std::optional<std::int64_t> frame;  // from 0, or from the end if negative; absent: the last
  std::optional<Bounds> box;
  std::optional<std::array<bool, 2>> periodic;
  std::optional<double> radius;  // of every listed disk
  std::optional<double> mass;
  std::vector<std::string> columns;  // a table's column names, in place of its header; "" skips a column
  std::optional<char> decimal_mark;  // a table's: '.' or ','
  bool separate = false;             // mend overlaps, as carom::separate() does

  std::string encoding;  // of a text file, by a name that iconv knows; empty: UTF-8
  // Listed disks draw their velocities as a gas of this kT does, by the scene's seed.
  std::optional<double> temperature;

  // Gets a message for the user on each thing that was assumed, skipped or moved.
  std::function<void(const Message&)> note;
};

}  // namespace carom
