#include "experiment/sweep/earlier_release.hpp"

#include "experiment/sweep/rows.hpp"

namespace carom::sweeps::release_0_1 {
namespace {

// Disks that are spread through the whole box, with no flow.
Gas at_equilibrium(Gas gas) {
  gas.region.reset();
  gas.inside.reset();
  gas.drift = {};
  return gas;
}

// Hard disks freeze from a packing of 0.70, and their order relaxes slowly for some way below. The release's
// test of steadiness did not look at the order.
void doubt_steadiness_near_freezing(Table& run) {
  constexpr double least_packing_with_slow_order = 0.66;
  Row& row = run.rows.front();
  Entry& status = row[*run.column("status")];
  if (status.text != name_of(Estimate::Status::steady) ||
      run.entry(row, "packing").number < least_packing_with_slow_order)
    return;
  status.text = name_of(Estimate::Status::correlated);
  row[*run.column("note")].text = "carom 0.1 made this run, and near freezing its errors may be too small.";
}

}  // namespace

const std::vector<std::string>& columns() {
  static const std::vector<std::string> names = outcome_columns_for(std::to_array<std::string_view>(
      {"temperature", "pressure", "compressibility", "collision_rate", "mean_free_path", "pressure_left",
       "pressure_right", "pressure_bottom", "pressure_top", "area"}));
  return names;
}

// An elastic gas at equilibrium has no tied or lasting contacts and no flow, and frames sample it fairly. The
// scene is compared with what it has of such a gas, so that any other key, also a future one, counts against
// it.
bool is_still_right(const Scene& scene) {
  if (!scene.box || scene.gases.empty()) return false;
  Scene plain;
  plain.title = scene.title;
  plain.description = scene.description;
  plain.box = Box{.bounds = scene.box->bounds, .periodic = scene.box->periodic};
  for (const Gas& gas : scene.gases) plain.gases.push_back(at_equilibrium(gas));
  plain.density = scene.density;
  plain.seed = scene.seed;
  plain.until = scene.until;
  plain.simultaneous = scene.simultaneous;
  return scene.simultaneous != Simultaneous::together && to_json(plain) == to_json(scene);
}

Row carried_over(const Row& outcome) {
  const auto named_means = outcome.begin() + std::ptrdiff_t(columns().size());
  const Table earlier{"", columns(), {}};
  const auto number = [&](std::string_view column) { return earlier.entry(outcome, column).number; };
  // The release sampled the speeds for the free path, which is fair only if an error covers their noise.
  constexpr double fewest_disks = 10;
  if (!(number("disks") >= fewest_disks && number("mean_free_path_error") >= 0)) return {};
  Table run{"", outcome_columns(), {Row()}};
  for (const std::string& column : run.columns) run.rows.front().push_back(earlier.entry(outcome, column));
  doubt_steadiness_near_freezing(run);
  Row row = std::move(run.rows.front());
  row.insert(row.end(), named_means, outcome.end());
  return row;
}

}  // namespace carom::sweeps::release_0_1
