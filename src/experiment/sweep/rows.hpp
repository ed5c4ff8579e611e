// A sweep's points and tables. A run's outcome is a row with the columns of outcome_columns(), and then a
// name, a value and an error for each mean that only some scenes have.
#pragma once

#include <span>

#include "carom/experiment.hpp"
#include "carom/scene_json.hpp"
#include "carom/sweep.hpp"

namespace carom::sweeps {

// The value of each varied key.
using SweepPoint = std::vector<Override>;

// The values at each point; the last variation changes fastest. Throws InputError for a sweep that makes no
// sense, is too large, or gives some point a bad field.
std::vector<SweepPoint> points_of(const Sweep& sweep);

Scene scene_at(const Sweep& sweep, const SweepPoint& point, std::uint64_t seed_offset);

std::vector<std::string> outcome_columns_for(std::span<const std::string_view> quantities);
const std::vector<std::string>& outcome_columns();
Row outcome_of(const Simulation& simulation, const Summary& summary);
Row refusal_of(const Scene& scene, const std::string& cause);

// The outcomes are by point and then by seed, and empty for a run that has not ended.
SweepResult tabulate(const Sweep& sweep, const std::vector<SweepPoint>& points,
                     const std::vector<Row>& outcomes);

// Each sampled table of all runs, in the same order.
std::vector<Table> joined_tables(const Sweep& sweep, const std::vector<SweepPoint>& points,
                                 const std::vector<Row>& outcomes,
                                 const std::vector<std::vector<Table>>& tables);

// The means as people read them, under a row of headings: "2.0633 ± 0.0012".
std::vector<std::vector<std::string>> readable_means(const Sweep& sweep, const SweepResult& result);

}  // namespace carom::sweeps
