#include <algorithm>

#include "base/text.hpp"
#include "carom/theory.hpp"
#include "experiment/sweep/rows.hpp"
#include "measure/reading/reading.hpp"

namespace carom::sweeps {
namespace {

// The first gas's, or else the scene's. As text where a double would round it.
Entry seed_of(const Scene& scene) {
  const std::uint64_t seed = scene.gases.empty() ? scene.seed : scene.gases.front().seed;
  return seed >> 53U == 0 ? Entry(double(seed)) : Entry(std::to_string(seed));
}

// The gravest among the five main quantities.
Entry status_of(const Measurements& measurements) {
  std::optional<Estimate::Status> status;
  for (std::size_t index = 0; index < main_quantity_count; ++index) {
    if (const auto& estimate = measurements.values[index]) status = std::max(status, {estimate->status});
  }
  return std::string(status ? name_of(*status) : "");
}

// Why it stopped, and why a mean is missing or is of only part of the run.
std::string note_of(const Summary& summary) {
  std::string note = ending_message(summary.run).text;
  if (summary.run.failed()) return note;
  for (const Message& remark : summary.findings.notes) note += (note.empty() ? "" : " ") + remark.text;
  return note;
}

}  // namespace

std::vector<std::string> outcome_columns_for(std::span<const std::string_view> quantities) {
  std::vector<std::string> names{"seed",       "disks",           "packing", "time",
                                 "collisions", "wall_collisions", "energy"};
  for (const std::string_view name : quantities) {
    names.emplace_back(name);
    names.push_back(names.back() + "_error");
  }
  names.insert(names.end(), {"kolafa_rottner", "status", "fingerprint", "stop", "note"});
  return names;
}

const std::vector<std::string>& outcome_columns() {
  static const std::vector<std::string> columns = outcome_columns_for(quantity_names);
  return columns;
}

Row outcome_of(const Simulation& simulation, const Summary& summary) {
  Row row{seed_of(simulation.scene()),
          double(summary.disks),
          rounded(packing_of_box(take_reading(simulation)), 12),
          summary.time,
          double(summary.collisions),
          double(summary.wall_collisions),
          summary.energy()};
  for (const std::optional<Estimate>& estimate : summary.measurements.values) {
    row.push_back(estimate ? estimate->value : Entry());
    row.push_back(estimate ? estimate->error : Entry());
  }
  const std::optional<FluidTheory> fluid = fluid_theory(simulation);
  row.insert(row.end(),
             {fluid ? rounded(fluid->compressibility, 7) : Entry(), status_of(summary.measurements),
              summary.fingerprint, std::string(name_of(summary.run.ending)), note_of(summary)});
  const auto append = [&](const std::string& name, const Estimate& mean) {
    row.insert(row.end(), {name, mean.value, mean.error});
  };
  for (const auto& [name, mean] : summary.findings.others) {
    append(name, mean);
    if (const std::optional<double> theory = fluid ? fluid->enskog(name) : std::nullopt)
      append("enskog_" + name, {rounded(*theory, 7), 0.0});
  }
  for (const KindMeans& kind : summary.findings.kinds) {
    for (const auto& [name, mean] : kind.means) append("kinds." + kind.name + "." + name, mean);
  }
  for (std::size_t index = 0; index < summary.findings.reactions.size(); ++index) {
    if (const auto& rate = summary.findings.reactions[index].rate)
      append("reactions." + std::to_string(index) + ".per_time", *rate);
  }
  return row;
}

Row refusal_of(const Scene& scene, const std::string& cause) {
  Row row{seed_of(scene)};
  row.resize(outcome_columns().size() - 2);
  row.insert(row.end(), {std::string("refused"), cause});
  return row;
}

}  // namespace carom::sweeps
