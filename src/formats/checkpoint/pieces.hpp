// A checkpoint in pieces: a head, and then blocks of disks in any order and size. So each process of a
// parallel run can write its own disks at an offset of its own, and keep only some when it reads.
// The readers throw InputError, with no file name.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "base/archive.hpp"
#include "carom/parts/experiment_state.hpp"
#include "dynamics/state/state.hpp"
#include "formats/checkpoint/blocks.hpp"

namespace carom::checkpoint {

struct Head {
  Scene scene;  // as given
  State state;  // with no disks
  std::uint32_t disks = 0;
  ColumnSet stored_columns;  // the state may need more than an earlier release stored
  Observations observations;
  std::uint32_t format = newest_format;
};

// The disks that `state` holds are ignored; `disks` is their number in the whole system.
void write_head(std::ostream& out, const Scene& scene, const State& state, std::uint32_t disks,
                Observations observations);
Head read_head(BlockReader& blocks);
// Parts of that. The state keeps the changes that its surroundings have.
void parse_state(std::string_view json, State& state);
void transfer_observers(Archive& archive, std::map<std::string, std::string>& saved);

// The bytes of one disk.
std::size_t record_size(ColumnSet columns);
// One block. A reader holds it whole, so some thousands of records are best.
void write_disks(std::ostream& out, std::span<const DiskRecord> records, ColumnSet columns);
// Passes on each record once, checked, and then requires the end of the file.
void read_disks(BlockReader& blocks, const Head& head, const std::function<void(const DiskRecord&)>& take);
// For one of several readers, who take the blocks in turns. Whether each disk comes once is not checked.
void read_share_of_disks(BlockReader& blocks, const Head& head, std::uint32_t reader, std::uint32_t readers,
                         const std::function<void(const DiskRecord&)>& take);

}  // namespace carom::checkpoint
