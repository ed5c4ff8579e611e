// A share is what one rank holds of a simulation.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "parallel/tile.hpp"

namespace carom::mpi {

struct Share {
  // Every disk is in one rank's home, as of the last window that was verified. Once there are tiles, it is
  // the rank whose tile owns the disk.
  Subset home{State()};
  std::unique_ptr<Tile> tile;
};

// Simulations are numbered, since two may exist at once, as when a run finds its checkpoint.
using ShareNumber = std::uint32_t;

// Makes an empty one if there is none yet.
Share& share_numbered(ShareNumber number);
// The same, once its home has been brought up to date with the globals_json() of rank 0.
Share& share_with_globals(ShareNumber number, const std::string& globals);
void drop_share(ShareNumber number);

// The records of a home that have indices from `first` up to `end`.
std::vector<DiskRecord> records_between(const Subset& home, std::uint64_t first, std::uint64_t end);

// For all ranks at once: sends each disk to every tile that sees it, and makes its owner's rank its home.
void decompose(Share& share, const Layout& layout, const std::string& instruction_set);

}  // namespace carom::mpi
