// The points of a sweep, and the scene of each run.

#include <set>

#include "base/text.hpp"
#include "experiment/sweep/rows.hpp"
#include "scene/json/compose.hpp"
#include "scene/json/overrides.hpp"

namespace carom::sweeps {
namespace {

std::size_t count_points(const Sweep& sweep) {
  if (sweep.seeds == 0) refuse({"no_seeds", "a sweep needs at least one seed."});
  if (sweep.variations.empty() && sweep.seeds == 1) {
    refuse({"nothing_varies", "nothing varies. Pass {@vary KEY=FROM:TO:STEP}, or {@seeds N}."});
  }
  double count = 1;
  std::set<std::string> keys;
  for (const auto& [key, values] : sweep.variations) {
    const Variation& first = sweep.variations.front();
    if (values.empty()) refuse({"no_values", "{} has no values.", key});
    if (!keys.insert(key).second) refuse({"varied_twice", "{} is varied twice.", key});
    if (sweep.seeds > 1 && split_path(key).back() == "seed") {
      refuse({"seeds_and_varied_seed", "{@seeds} and a varied {} would repeat runs. Use one of them.", key});
    }
    if (sweep.zip && values.size() != first.values.size()) {
      refuse({"unequal_in_step", "to be taken in step, {} and {} need equally many values, not {} and {}.",
              first.key, key, first.values.size(), values.size()});
    }
    count = (sweep.zip ? 1 : count) * double(values.size());
  }
  if (count * double(sweep.seeds) > most_sweep_runs) {
    refuse({"too_many_runs", "a sweep can have {} runs, not {:.6g}.", grouped(most_sweep_runs),
            count * double(sweep.seeds)});
  }
  return std::size_t(count);
}

void check_point(const Sweep& sweep, const SweepPoint& point) {
  try {
    const Scene scene = scene_at(sweep, point, 0);
    if (sweep.seeds > 1) check_seeds_matter(scene);
  } catch (const InputError& error) {
    if (point.empty()) throw;
    refuse({"at_point", "with {}: {cause}", label_of(point), error.message()}, error.field());
  }
}

}  // namespace

std::vector<SweepPoint> points_of(const Sweep& sweep) {
  std::vector<SweepPoint> points(count_points(sweep));
  for (std::size_t index = 0; index < points.size(); ++index) {
    std::size_t stride = points.size();
    for (const auto& [key, values] : sweep.variations) {
      stride = sweep.zip ? 1 : stride / values.size();
      points[index].push_back({key, values[index / stride % values.size()]});
    }
    check_point(sweep, points[index]);
  }
  return points;
}

Scene scene_at(const Sweep& sweep, const SweepPoint& point, std::uint64_t seed_offset) {
  Scene scene = with_overrides(sweep.scene, point);
  scene.seed += seed_offset;
  for (Gas& gas : scene.gases) gas.seed += seed_offset;
  return scene;
}

}  // namespace carom::sweeps
