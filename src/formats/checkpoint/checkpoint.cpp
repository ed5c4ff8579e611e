#include "carom/parts/checkpoint_file.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>
#include <tuple>

#include "base/archive.hpp"
#include "base/files/output_file.hpp"
#include "base/system/system.hpp"
#include "carom/scene_json.hpp"
#include "dynamics/state/distributed.hpp"
#include "formats/checkpoint/earlier_formats.hpp"
#include "formats/frames/input_file.hpp"
#include "measure/means/meter.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

using namespace checkpoint;

// With `ranks`, the name is a path that they can all open.
Head read_named(std::istream& in, const std::string& name, Ranks* ranks = nullptr) try {
  BlockReader blocks(in);
  Head head = read_head(blocks);
  State& state = head.state;
  if (ranks != nullptr) {
    ranks->read(state, head.disks, name);
  } else {
    resize(state, head.disks);
    read_disks(blocks, head, [&](const DiskRecord& record) { store(state, record.index, record); });
  }
  std::uint64_t least_number = 0;
  for (std::uint32_t index = 0; index < head.disks; ++index) {
    const std::uint32_t number = record_at(state, index).tag.number;
    Archive("").require(number >= least_number, "the disks' numbers");
    least_number = number + std::uint64_t{1};
  }
  if (!head.stored_columns.has<KindAge>()) EarlierFormats::recover_ages(state);
  if (!state.surroundings.bonds.empty() || state.surroundings.table) gather_disks(state);
  for (const Bond& bond : state.surroundings.bonds) {
    Archive("").require(
        index_of_number(state, bond.disk) && index_of_number(state, bond.other.value_or(bond.disk)),
        "its bonds");
  }
  return head;
} catch (const InputError& error) {
  refuse({"at_place", "{}: {cause}", name, error.message()});
}

// The changes that were made by hand are stored as if the scene had listed them, if they are on record.
void write_head_of(std::ostream& out, const Experiment& experiment) {
  const Simulation& simulation = experiment.simulation;
  const State& state = state_of(simulation);
  State head;
  static_cast<GlobalState&>(head) = state;
  head.appearances = state.appearances;
  const bool is_recorded = simulation.has_recorded_changes();
  if (is_recorded) parts_of(simulation).record.renumber_for_merged(head);
  write_head(out, is_recorded ? simulation.scene() : simulation.given_scene(), head, state.total_size(),
             experiment);
}

void encode_block(std::string_view /*request*/, State& block, std::uint32_t first, std::string& out) {
  std::vector<DiskRecord> records;
  records.reserve(block.size());
  for (std::uint32_t place = 0; place < block.size(); ++place)
    records.push_back(record_of(block, place, first + place));
  std::ostringstream bytes;
  write_disks(bytes, records, block.columns);
  out += bytes.str();
}

const std::string_view disks_task = register_task("checkpoint disks", encode_block);

std::ifstream open(const std::string& path) {
  std::ifstream in(os::path_of(path), std::ios::binary);
  if (!in) refuse_unreadable(path);
  return in;
}

Experiment experiment_of(Head head, const Options& options) {
  auto parts = std::make_unique<SimulationParts>(
      ChangeRecord(std::make_shared<const Scene>(std::move(head.scene))), std::move(head.state), options);
  Experiment experiment(SimulationParts::assemble(std::move(parts)), std::move(head.observations));
  if (head.format < newest_format)
    EarlierFormats::carry_over(*experiment.meter, experiment.simulation, head.format);
  experiment.meter->finish(experiment.simulation);
  return experiment;
}

// A run of an earlier release goes on taking ties in turn, although the user's scene file does not say so.
bool is_checkpoint_of(const Scene& scene, Head& head) {
  const Simultaneous kept = head.scene.simultaneous;
  if (head.observations.began_in_earlier_release && kept == Simultaneous::in_turn &&
      scene.simultaneous == Scene().simultaneous) {
    head.scene.simultaneous = scene.simultaneous;
  }
  const bool is_same = to_json(head.scene) == to_json(scene);
  head.scene.simultaneous = kept;
  return is_same;
}

}  // namespace

void write_checkpoint(std::ostream& out, const Experiment& experiment) {
  constexpr std::uint32_t disks_per_block = 4096;
  const State& state = state_of(experiment.simulation);
  write_head_of(out, experiment);
  std::vector<DiskRecord> records;
  for (std::uint32_t index = 0; index < state.total_size(); ++index) {
    records.push_back(record_at(state, index));
    if (records.size() < disks_per_block && index + 1 < state.total_size()) continue;
    write_disks(out, records, state.columns);
    records.clear();
  }
}

Experiment read_checkpoint(std::istream& in, const std::string& name, const Options& options) {
  return experiment_of(read_named(in, name), options);
}

void save_checkpoint(const std::string& path, const Experiment& experiment) {
  OutputFile file(path);
  const State& state = state_of(experiment.simulation);
  if (state.distributed && !is_stream(path)) {
    write_head_of(file.stream(), experiment);
    file.let_append([&](const std::string& shared, std::uint64_t offset) {
      return state.distributed->write(state, disks_task, {}, 0, shared, offset);
    });
  } else {
    write_checkpoint(file.stream(), experiment);
  }
  file.commit();
}

Experiment load_checkpoint(const std::string& path, const Options& options) {
  std::ifstream in = open(path);
  return experiment_of(read_named(in, path, options.ranks), options);
}

bool is_checkpoint(const std::string& path) {
  if (!std::filesystem::is_regular_file(os::status_of(path))) return false;
  return os::read_bytes(path, 0, signature.size()) == signature || extension_of(path) == ".carom";
}

bool resume(Experiment& experiment, const std::string& path) {
  if (is_stream(path) || !std::filesystem::exists(os::status_of(path))) return false;
  std::ifstream in = open(path);
  const Simulation& simulation = experiment.simulation;
  const Options& options = parts_of(simulation).options;
  Head head = read_named(in, path, options.ranks);
  head.scene.until = head.state.surroundings.until =
      simulation.given_scene().until;  // no part of the trajectory
  const bool are_both_recorded = simulation.has_recorded_changes() && head.state.changes_by_hand == 0;
  if (!are_both_recorded || !is_checkpoint_of(simulation.scene(), head)) {
    refuse({"checkpoint_of_another_scene",
            "{}: this is the checkpoint of another scene, and is left as it is. Choose another name, "
            "or delete it.",
            path});
  }
  const auto moment = [](const State& state) { return std::tuple(state.totals.events(), state.time()); };
  if (moment(head.state) < moment(state_of(simulation))) return false;
  experiment = experiment_of(std::move(head), options);
  return true;
}

}  // namespace carom
