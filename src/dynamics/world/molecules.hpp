// Which disks are joined by bonds, directly or through others. Their contacts are the rattling of one
// molecule, and no collisions between molecules.
#pragma once

#include <vector>

#include "dynamics/world/bonds.hpp"

namespace carom {

class Molecules {
 public:
  Molecules() = default;
  Molecules(const State& state, const Bonds& bonds);

  [[nodiscard]] bool are_one(std::uint32_t disk, std::uint32_t other) const {
    return !leaders_.empty() && leaders_[disk] == leaders_[other];
  }
  // Before the bond is added.
  void join(const State& state, const Bonds& bonds, std::uint32_t disk, std::uint32_t other);
  // After the disk's place has been vacated, which may break its molecule in pieces.
  void part_at(const State& state, const Bonds& bonds, std::uint32_t disk);

 private:
  std::uint32_t spread(const State& state, const Bonds& bonds, std::uint32_t start, std::uint32_t leader);
  void lead_unless_led(const State& state, const Bonds& bonds, std::uint32_t disk);

  std::vector<std::uint32_t> leaders_;  // for each disk, one of its molecule that stands for it
  std::vector<std::uint32_t> sizes_;    // of each leader's molecule
};

}  // namespace carom
