// A LAMMPS dump holds only disks and a box. LAMMPS reads no other item in one, so the rest of a scene cannot
// go beside each frame as it does in the other formats.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>

#include "carom/error.hpp"
#include "carom/scene.hpp"

namespace carom {

class DumpLosses {
 public:
  void add(const Scene& surroundings);
  void add(std::span<const Appearance> appearances);
  // Absent if nothing is lost.
  [[nodiscard]] std::optional<Message> warning(const std::string& path) const;

 private:
  std::set<std::string_view> keys_;  // of the scene
};

// Whether a kind's name is a type of LAMMPS's already, as when it came from there.
bool is_lammps_type(const std::string& kind);

}  // namespace carom
