// Each disk's bonds, by index. The state lists them by the disks' numbers.
#pragma once

#include <span>
#include <vector>

#include "dynamics/state/state.hpp"

namespace carom {

class Bonds {
 public:
  struct End {
    std::uint32_t other = 0;  // the disk itself, for an anchor
    std::uint32_t bond = 0;   // its place in the state's list
  };

  Bonds() = default;
  explicit Bonds(const State& state) : ends_(state.size()) {
    for (const Bond& bond : state.surroundings.bonds)
      add(*index_of_number(state, bond.disk), *index_of_number(state, bond.other.value_or(bond.disk)));
  }

  [[nodiscard]] bool are_possible() const { return !ends_.empty(); }
  [[nodiscard]] std::span<const End> of(std::uint32_t disk) const {
    return ends_.empty() ? std::span<const End>() : ends_[disk];
  }

  // For the next in the state's list.
  void add(std::uint32_t disk, std::uint32_t other) {
    ends_[disk].push_back({other, count_});
    if (other != disk) ends_[other].push_back({disk, count_});
    ++count_;
  }

 private:
  std::vector<std::vector<End>> ends_;
  std::uint32_t count_ = 0;
};

}  // namespace carom
