// A checkpoint in pieces: a head, and then blocks of disks in any order and size. So each process of a
// parallel run can write its own disks at an offset of its own, and keep only some when it reads.
// The readers throw InputError, with no file name.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "carom/meter.hpp"
#include "dynamics/state/state.hpp"
#include "formats/checkpoint/blocks.hpp"

namespace carom::checkpoint {

// The fields of an Experiment besides its simulation.
struct Notes {
  Meter meter;
  std::uint64_t warmup = 0;
  std::optional<Baseline> baseline;
  std::map<std::string, std::string> saved;
  std::uint64_t warmup_contacts = 0;
  double warmup_time = 0;
  bool began_in_earlier_release = false;
};

struct Head {
  Scene scene;  // as given
  State state;  // with no disks
  std::uint32_t disks = 0;
  ColumnSet stored_columns;  // the state may need more than an earlier release stored
  Notes notes;
};

// The disks that `state` holds are ignored; `disks` is their number in the whole system.
void write_head(std::ostream& out, const Scene& scene, const State& state, std::uint32_t disks, Notes notes);
Head read_head(BlockReader& blocks);
// What format 1 has of the setting. The state must have the surroundings that its scene starts with.
void read_format_1_setting(Archive& archive, State& state);
// Fills the column that formats 1 and 2 lack. The state must have its disks.
void recover_ages(State& state);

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
