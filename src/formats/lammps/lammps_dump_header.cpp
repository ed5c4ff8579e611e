#include "formats/lammps/lammps_dump_header.hpp"

#include <algorithm>
#include <cmath>

#include "formats/lammps/lammps_atoms.hpp"

namespace carom {
namespace {

using Words = std::vector<std::string_view>;

// No line of a header is a file's last, so one without an end was cut.
bool next_words(Lines& lines, Words& words) {
  if (!lines.next_filled() || !lines.ended()) return false;
  lines.split(words);
  return true;
}

bool is_boundary(std::string_view word) {
  return word.size() == 2 && word.find_first_not_of("pfsm") == std::string_view::npos;
}

// A line per axis: "low high"; "low high tilt" under "xy xz yz"; or an edge and the origin under "abc
// origin".
bool read_box(Lines& lines, Words words, DumpHeader& header) {
  const std::string_view style = words.size() > 3 ? words[3] : "";
  const std::size_t width = style == "abc" ? 4 : style == "xy" ? 3 : 2;
  const auto flags = std::find_if(words.begin(), words.end(), is_boundary);
  if (words.end() - flags >= 2) header.boundaries = {std::string(flags[0]), std::string(flags[1])};
  Bounds& bounds = header.bounds.emplace();
  for (int axis = 0; axis < 3; ++axis) {
    if (!next_words(lines, words)) return false;
    if (words.size() != width) {
      lines.refuse(
          {"lammps_bounds_width", "the box's line has {} values, but needs {}.", words.size(), width});
    }
    std::array<double, 4> row{};
    for (std::size_t i = 0; i < width; ++i) row[i] = lines.number_in(words[i], "a bound of the box");
    if (width == 4) {
      require_upright(lines, row[axis], std::abs(row[(axis + 1) % 3]) + std::abs(row[(axis + 2) % 3]));
      row = {row[3], row[3] + row[axis]};
    }
    require_upright(lines, std::abs(row[1] - row[0]), row[2]);
    if (axis == 2) {
      header.has_caroms_depth = lines.text() == "-0.5 0.5";
      break;
    }
    bounds.min[axis] = row[0];
    bounds.max[axis] = row[1];
  }
  return true;
}

}  // namespace

bool DumpHeader::is_by_carom() const {
  constexpr std::array<std::string_view, 4> first{"id", "type", "radius", "mass"};
  const bool has_spin = std::find(columns.begin(), columns.end(), "omegaz") != columns.end();
  return has_caroms_depth && columns.size() >= 10 &&
         std::equal(first.begin(), first.end(), columns.begin()) && columns[4] == (has_spin ? "omegax" : "x");
}

std::optional<DumpHeader> read_dump_header(Lines& lines) {
  DumpHeader header;
  Words words;
  if (!lines.ended()) return std::nullopt;
  lines.split(words);
  if (words[0] != "ITEM:") {
    lines.refuse({"lammps_no_item",
                  "a frame starts with ITEM:, not {}. Is the NUMBER OF ATOMS before it right?",
                  excerpt(lines.text())});
  }
  while (true) {
    const std::string_view item = words.size() > 1 && words[0] == "ITEM:" ? words[1] : "";
    if (item == "ATOMS") break;
    if (item == "NUMBER" && words.back() != "ATOMS") {
      lines.refuse({"lammps_not_atoms", "this dump does not list atoms. Write one with dump custom."});
    }
    if (item == "BOX" && !read_box(lines, words, header)) return std::nullopt;
    if (!next_words(lines, words)) return std::nullopt;
    if (item == "TIME") header.time = lines.number_in(words[0], "the time");
    if (item == "TIMESTEP") header.step = to_count(words[0]);
    if (item == "NUMBER") header.atoms = to_count(trimmed(lines.text()));
  }
  if (!header.atoms || !header.bounds) {
    lines.refuse(
        {"lammps_missing_item", "the frame needs a NUMBER OF ATOMS and BOX BOUNDS before its atoms."});
  }
  header.columns.assign(words.begin() + 2, words.end());
  return header;
}

}  // namespace carom
