#include "formats/lammps/lammps_atoms.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"

namespace carom {
namespace {

template <class Value>
void reorder(std::vector<Value>& values, const std::vector<std::uint32_t>& order) {
  if (values.empty()) return;
  std::vector<Value> sorted;
  sorted.reserve(values.size());
  for (const std::size_t from : order) sorted.push_back(std::move(values[from]));
  values = std::move(sorted);
}

}  // namespace

std::uint64_t atom_id(const Lines& line, std::string_view word) {
  const std::optional<std::uint64_t> id = to_count(word);
  if (!id) line.refuse({"lammps_bad_id", "the id is {}, which is not a whole number.", excerpt(word)});
  return *id;
}

void sort_atoms(const Input& input, std::vector<std::uint64_t>& ids, FileFrame& frame) {
  if (!std::is_sorted(ids.begin(), ids.end())) {
    const std::vector<std::uint32_t> order = sorted_order(ids);
    reorder(ids, order);
    reorder(frame.scene.disks, order);
    reorder(frame.lines, order);
    reorder(frame.crossings, order);
    reorder(frame.inertias, order);
  }
  if (ids.empty() || ids.back() == 0) return;  // under "atom_modify id no" all are 0
  if (const auto twin = std::adjacent_find(ids.begin(), ids.end()); twin != ids.end()) {
    const std::size_t first = twin - ids.begin();
    input.refuse(frame.lines[first + 1],
                 {"lammps_same_id", "the id {} is that of line {} too.", *twin, frame.lines[first]});
  }
  if (ids.back() > UINT32_MAX) return;
  const std::uint64_t start = std::min<std::uint64_t>(ids.front(), 1);
  for (const std::uint64_t id : ids) frame.numbers.push_back(std::uint32_t(id - start));
}

// LAMMPS turns a general box to its own axes and back, which leaves rounding in place of zeros.
void require_upright(const Lines& line, double side, double tilt) {
  if (side >= 0 && std::abs(tilt) <= tolerance::slanted_box * side) return;
  line.refuse(
      {"lammps_triclinic", "the box is slanted or turned, but carom's is a rectangle along x and y."});
}

}  // namespace carom
