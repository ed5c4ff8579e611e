#include "dynamics/world/molecules.hpp"

#include <utility>

namespace carom {
namespace {

constexpr std::uint32_t no_leader = ~std::uint32_t{0};

}  // namespace

Molecules::Molecules(const State& state, const Bonds& bonds)
    : leaders_(state.size(), no_leader), sizes_(state.size()) {
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) lead_unless_led(state, bonds, disk);
}

// Gives the leader to all of a molecule, and returns how many disks did not have it.
std::uint32_t Molecules::spread(const State& state, const Bonds& bonds, std::uint32_t start,
                                std::uint32_t leader) {
  if (std::exchange(leaders_[start], leader) == leader) return 0;
  if (bonds.of(start).empty()) return 1;
  std::vector<std::uint32_t> reached{start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Bonds::End end : bonds.of(reached[next])) {
      if (!is_vacant(state.bodies[end.other]) && std::exchange(leaders_[end.other], leader) != leader)
        reached.push_back(end.other);
    }
  }
  return std::uint32_t(reached.size());
}

void Molecules::lead_unless_led(const State& state, const Bonds& bonds, std::uint32_t disk) {
  if (leaders_[disk] == no_leader) sizes_[disk] = spread(state, bonds, disk, disk);
}

// The smaller takes the leader of the larger, so no disk changes its leader more than log₂ N times.
void Molecules::join(const State& state, const Bonds& bonds, std::uint32_t disk, std::uint32_t other) {
  if (sizes_[leaders_[disk]] < sizes_[leaders_[other]]) std::swap(disk, other);
  sizes_[leaders_[disk]] += spread(state, bonds, other, leaders_[disk]);
}

void Molecules::part_at(const State& state, const Bonds& bonds, std::uint32_t disk) {
  if (bonds.of(disk).empty()) return;
  spread(state, bonds, disk, no_leader);
  for (const Bonds::End end : bonds.of(disk)) {
    if (!is_vacant(state.bodies[end.other])) lead_unless_led(state, bonds, end.other);
  }
}

}  // namespace carom
