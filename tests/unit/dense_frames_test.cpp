// The printed means of short runs, against the same means of many frames.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "carom/experiment.hpp"
#include "dynamics/state/flight_integrals.hpp"
#include "dynamics/state/flights.hpp"
#include "dynamics/state/kinds.hpp"
#include "measure/reading/reading.hpp"
#include "measure/statistics/blocking.hpp"
#include "physics/flight.hpp"
#include "physics/friction.hpp"
#include "random_scenes.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

// Sums over frames, each weighted by the time that it stands for. A frame is the disks of one moment alone.
struct FrameSums {
  Ratio temperature;
  Ratio pooled_temperature;
  Ratio rotational_temperature;
  double distance = 0;
  double disk_time = 0;
  std::vector<double> disks_by_kind;
  std::vector<Ratio> temperatures_by_kind;
  bool saw_local_flow = false;
  bool stayed_contained = true;

  void add(const Simulation& simulation, double weight) {
    const Reading reading = take_reading(simulation);
    saw_local_flow = saw_local_flow || reading.survey.has_flow();
    stayed_contained = stayed_contained && is_contained(reading);
    if (const std::optional<double> present = temperature_of(reading)) {
      temperature += {*present * weight, weight};
      pooled_temperature +=
          {*present * reading.sums.finite_disks * weight, reading.sums.finite_disks * weight};
    }
    disks_by_kind.resize(1 + reading.kinds.size());
    temperatures_by_kind.resize(1 + reading.kinds.size());
    for (std::size_t kind = 1; kind <= reading.kinds.size(); ++kind) {
      const auto [heat, freedoms] = thermal_sums_of(reading, kind);
      temperatures_by_kind[kind] += {heat * weight, freedoms * weight};
    }
    const State& state = state_of(simulation);
    const KindSet spinning = kinds_that_spin(state.surroundings, features_of(state));
    for (std::uint32_t index = 0; index < simulation.size(); ++index) {
      const DiskState disk = simulation.disk(index);
      distance += length(disk.velocity) * weight;
      disk_time += weight;
      disks_by_kind[kind_of(state, index)] += weight;
      if (!spinning[kind_of(state, index)] || disk.radius == 0 || disk.mass == infinite_mass) continue;
      const double energy =
          rotational_energy(disk.spin, disk.radius, disk.mass, inertia_of(state.surroundings));
      rotational_temperature += {2 * energy * weight, ways_to_spin(state.surroundings) * weight};
    }
  }
};

// The next moment at or beside a corner that has no event: where a disk is slowest, or its spin has run out.
double next_corner(const Simulation& simulation) {
  const State& state = state_of(simulation);
  const Scene& scene = state.surroundings;
  double first = never;
  const auto consider = [&](double delay) {
    if (delay > 1e-9 * simulation.time()) first = std::min(first, simulation.time() + delay);
  };
  for (std::uint32_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    const Vec2 acceleration = acceleration_of(state, index);
    const double to_slowest = -dot(disk.velocity, acceleration) / dot(acceleration, acceleration);
    const double sharpness = cross(disk.velocity, acceleration) / dot(acceleration, acceleration);
    for (const double side : {-2, 0, 2}) consider(to_slowest + side * sharpness);
    if (scene.table)
      consider(std::abs(disk.spin.z) * inertia_of(scene) * disk.radius /
               (scene.table->spinning * scene.table->g));
  }
  return first;
}

// The run is cut at even times and wherever a motion is not smooth, and each piece gets Gauss's two frames.
FrameSums dense_frames(Simulation simulation, double until, const std::vector<Collision>& log) {
  constexpr int even_cuts = 150;
  std::set<double> cuts;
  for (int cut = 0; cut <= even_cuts; ++cut) cuts.insert(until * (double(cut) / even_cuts));
  for (const Collision& event : log) cuts.insert(event.time);
  for (const Change& change : simulation.scene().changes) {
    for (int made = 0; made == 0 || (change.every && change.time + made * *change.every < until); ++made)
      cuts.insert(change.time + made * change.every.value_or(0));
  }
  FrameSums sums;
  for (auto cut = cuts.begin(); *cut < until; ++cut) {
    // A logged time is rounded, so this is surely after its event.
    simulation.run({.until = *cut + 1e-6 * (*std::next(cut) - *cut)});
    cuts.insert(std::min(next_corner(simulation), *std::next(cut)));
    const double half = (*std::next(cut) - *cut) / 2;
    if (half < 1e-13 * until) continue;
    for (const double side : {-1, 1}) {
      simulation.run({.until = *cut + half * (1 + side * std::numbers::inv_sqrt3)});
      sums.add(simulation, half);
    }
  }
  return sums;
}

std::optional<Estimate> mean_named(const std::vector<NamedEstimate>& means, std::string_view name) {
  for (const NamedEstimate& mean : means) {
    if (mean.name == name) return mean.estimate;
  }
  return std::nullopt;
}

void expect_ratio(const std::optional<Estimate>& printed, Ratio frames, double within, const char* name) {
  ASSERT_TRUE(printed) << name;
  EXPECT_NEAR(printed->value, frames.numerator / frames.denominator, within) << name;
}

// A local flow, and the turning of a gas in a ring, are fitted to the readings. All else is exact.
void expect_same_temperatures(const Summary& summary, const FrameSums& frames, const Reading& end) {
  const Ratio whole = end.disks_come_or_go() ? frames.pooled_temperature : frames.temperature;
  if (whole.denominator == 0) return;
  if (any_of(summary.findings.notes, [](const Message& note) { return note.code == "too_few_for_flow"; })) {
    EXPECT_TRUE(frames.saw_local_flow);
    for (const KindMeans& kind : summary.findings.kinds) EXPECT_FALSE(mean_named(kind.means, "temperature"));
    return;
  }
  const double tolerance = frames.saw_local_flow ? 0.1 : (flow_of(end).turns ? 0.01 : 1e-5);
  const double rounding = 1e-9 * end.sums.kinetic_energy;
  const double scale = whole.numerator / whole.denominator;
  expect_ratio(summary.measurements[Quantity::temperature], whole, tolerance * scale + rounding,
               "temperature");
  for (std::size_t kind = 0; kind < summary.findings.kinds.size(); ++kind) {
    const Ratio own = frames.temperatures_by_kind[kind + 1];
    if (own.denominator < 1e-3 * summary.time) continue;
    expect_ratio(mean_named(summary.findings.kinds[kind].means, "temperature"), own,
                 2 * tolerance * std::max(scale, own.numerator / own.denominator) + rounding,
                 "a kind's temperature");
  }
  if (const Ratio spin = frames.rotational_temperature; spin.denominator > 0) {
    expect_ratio(mean_named(summary.findings.others, "rotational_temperature"), spin,
                 1e-4 * spin.numerator / spin.denominator, "rotational temperature");
  }
}

void expect_same_counts(const Summary& summary, const FrameSums& frames, const Totals& totals) {
  for (std::size_t kind = 0; kind < summary.findings.kinds.size(); ++kind) {
    expect_ratio(mean_named(summary.findings.kinds[kind].means, "disks"),
                 {frames.disks_by_kind[kind + 1], summary.time}, 1e-7, "a kind's disks");
  }
  const auto collisions = double(totals.collisions - totals.inner_collisions - totals.lasting_collisions);
  const double paths = 2 * collisions + double(totals.wall_collisions - totals.lasting_wall_collisions);
  // A speed is no polynomial, so here the frames are the less exact.
  if (const auto& path = summary.measurements[Quantity::mean_free_path])
    expect_ratio(path, {frames.distance, paths}, 1e-3 * path->value, "free path");
  if (const auto& rate = summary.measurements[Quantity::collision_rate]; rate && totals.collisions > 0)
    expect_ratio(rate, {2 * collisions, frames.disk_time}, 1e-7 * rate->value, "collision rate");
}

TEST(Means, OfAShortRunAreThoseOfDenseFrames) {
  testing::Tally compared;
  testing::Tally with_free_path;
  for (std::uint64_t seed = 0; seed < testing::trials(80); ++seed) {
    SCOPED_TRACE(seed);
    const Simulation start(testing::random_world_scene(seed));
    Simulation logged = start;
    std::vector<Collision> log;
    const bool lasts = logged.run({.events = 10 + 50 * (seed % 5)}, &log) == Outcome::reached_count;
    RunPlan plan;
    plan.until = 0.97 * logged.time();
    const FrameSums frames = lasts && plan.until > 0.0 ? dense_frames(start, *plan.until, log) : FrameSums();
    compared.count(frames.disk_time > 0 && frames.stayed_contained);
    if (frames.disk_time == 0 || !frames.stayed_contained) continue;

    Experiment experiment(start);
    const Summary summary = run(experiment, plan);
    expect_same_temperatures(summary, frames, take_reading(experiment.simulation));
    expect_same_counts(summary, frames, experiment.simulation.totals());
    with_free_path.count(summary.measurements[Quantity::mean_free_path].has_value());
  }
  EXPECT_TRUE(compared.at_least(0.6));
  EXPECT_TRUE(with_free_path.at_least(0.6));
}

// Thrown at 45° with the speed √2 under a gravity of 1, a ball flies for 2, along an arc of √2 + asinh 1.
TEST(PathLength, IsTheArcOfAParabola) {
  const auto path_length = [](Vec2 middle, Vec2 acceleration, double duration) {
    const Vec2 change = acceleration * duration;
    return duration *
           mean_speed(dot(middle, middle), dot(change, change), dot(middle, change), cross(middle, change));
  };
  const double arc = std::numbers::sqrt2 + std::asinh(1.0);
  EXPECT_NEAR(path_length({1, 0}, {0, -1}, 2), arc, 1e-14);
  double in_pieces = 0;
  for (int piece = 0; piece < 10; ++piece) in_pieces += path_length({1, 0.9 - 0.2 * piece}, {0, -1}, 0.2);
  EXPECT_NEAR(in_pieces, arc, 1e-7);
  EXPECT_NEAR(path_length({0, 1}, {0, -1}, 4), 4.5 + 0.5, 1e-14);  // up for 3, and down for 1
}

}  // namespace
}  // namespace carom
