#include "carom/checkpoint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <tuple>

#include "carom/archive.hpp"
#include "carom/output_file.hpp"
#include "carom/scene_json.hpp"
#include "checkpoint/pieces.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

using namespace checkpoint;

Head read_whole(std::istream& in) {
  BlockReader blocks(in);
  Head head = read_head(blocks);
  State& state = head.state;
  state.bodies.resize(head.disks);
  state.tags.resize(head.disks);
  state.short_flights.resize(head.disks);
  read_disks(blocks, head, [&](const Record& record) {
    state.bodies[record.index] = record.body;
    state.tags[record.index] = record.tag;
    state.short_flights[record.index] = record.short_flights;
  });
  const auto out_of_order = [](const Tag& one, const Tag& next) { return one.number >= next.number; };
  Archive("").require(
      std::adjacent_find(state.tags.begin(), state.tags.end(), out_of_order) == state.tags.end(),
      "the disks' numbers");
  return head;
}

Head read_named(std::istream& in, const std::string& name) {
  try {
    return read_whole(in);
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

std::ifstream open(const std::string& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw InputError(fmt::format("{}: cannot be read: {}.", path, std::strerror(errno)));
  return in;
}

Experiment experiment_of(Head head, const Options& options) {
  Experiment experiment(Simulation(std::unique_ptr<Simulation::Parts>(new Simulation::Parts{
      std::make_shared<const Scene>(std::move(head.scene)), {std::move(head.state), options}})));
  experiment.meter = std::move(head.notes.meter);
  experiment.warmup = head.notes.warmup;
  experiment.baseline = head.notes.baseline;
  experiment.saved = std::move(head.notes.saved);
  return experiment;
}

}  // namespace

void write_checkpoint(std::ostream& out, const Experiment& experiment) {
  constexpr std::uint32_t disks_per_block = 4096;
  const State& state = experiment.simulation.parts().trajectory.state();
  write_head(out, experiment.simulation.scene(), state, state.size(),
             {experiment.meter, experiment.warmup, experiment.baseline, experiment.saved});
  std::vector<Record> records;
  for (std::uint32_t index = 0; index < state.size(); ++index) {
    records.push_back({index, state.bodies[index], state.tags[index], state.short_flights[index]});
    if (records.size() < disks_per_block && index + 1 < state.size()) continue;
    write_disks(out, records);
    records.clear();
  }
}

Experiment read_checkpoint(std::istream& in, const std::string& name, const Options& options) {
  return experiment_of(read_named(in, name), options);
}

void save_checkpoint(const std::string& path, const Experiment& experiment) {
  OutputFile file(path);
  write_checkpoint(file.stream(), experiment);
  file.commit();
}

Experiment load_checkpoint(const std::string& path, const Options& options) {
  std::ifstream in = open(path);
  return read_checkpoint(in, path, options);
}

bool is_checkpoint(const std::string& path) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  std::string start(signature.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::streamsize(start.size()));
  return start == signature || extension_of(path) == ".carom";
}

Experiment open_experiment(const std::string& file_or_example, const std::vector<Override>& overrides,
                           const Options& options, const ReadOptions& reading) {
  if (!is_checkpoint(file_or_example)) {
    return Experiment(open_simulation(file_or_example, overrides, options, reading));
  }
  if (!overrides.empty() || reading.box || reading.periodic || reading.radius || reading.mass) {
    throw InputError(file_or_example +
                     ": a checkpoint goes on with its own scene, which cannot be changed. To start a new "
                     "trajectory from its state, write that with --final and run the file.");
  }
  return load_checkpoint(file_or_example, options);
}

bool resume(Experiment& experiment, const std::string& path) {
  std::error_code absent;
  if (is_stream(path) || !std::filesystem::exists(path, absent)) return false;
  std::ifstream in = open(path);
  Head head = read_named(in, path);
  const Simulation& simulation = experiment.simulation;
  head.scene.until = head.state.surroundings.until = simulation.scene().until;  // no part of the trajectory
  if (to_json(head.scene) != to_json(simulation.scene())) {
    throw InputError(
        fmt::format("{}: this is the checkpoint of another scene, and is left as it is. Choose another name, "
                    "or delete it.",
                    path));
  }
  const auto moment = [](const State& state) { return std::tuple(state.totals.events(), state.time()); };
  const Trajectory& trajectory = simulation.parts().trajectory;
  if (moment(head.state) < moment(trajectory.state())) return false;
  experiment = experiment_of(std::move(head), trajectory.options());
  return true;
}

}  // namespace carom
