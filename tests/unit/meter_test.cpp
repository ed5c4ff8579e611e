#include "measure/means/meter.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>
#include <utility>

#include "carom/checkpoint.hpp"
#include "carom/order.hpp"
#include "measure/statistics/blocking.hpp"
#include "random_scenes.hpp"

namespace carom {
namespace {

using std::numbers::pi;
using Status = Estimate::Status;

Experiment experiment_on(const std::string& fields) {
  return Experiment(Simulation(parse_scene(R"({"format": 1, )" + fields + "}", "test")));
}

Measurements measure(const std::string& fields, double until, std::uint64_t warmup = 0) {
  Experiment experiment = experiment_on(fields);
  RunPlan plan;
  plan.until = until;
  plan.warmup = warmup;
  return run(experiment, plan).measurements;
}

void expect_agrees(const std::optional<Estimate>& estimate, double truth, double precision) {
  ASSERT_TRUE(estimate && estimate->error);
  EXPECT_NEAR(estimate->value, truth, 4 * *estimate->error);
  EXPECT_LT(*estimate->error, precision * truth);
}

TEST(Meter, ReadingsDoNotDependOnHowTheRunIsSliced) {
  testing::Tally compared;
  for (std::uint64_t seed = 0; seed < testing::trials(40); ++seed) {
    Experiment whole{Simulation(testing::random_world_scene(seed))};
    Simulation sliced = whole.simulation;
    Simulation plain = whole.simulation;
    const bool lasts = plain.run({.events = 2000}) == Outcome::reached_count;
    compared.count(lasts);
    if (!lasts) continue;
    RunPlan plan;
    plan.until = plain.time() * 0.9;
    const Summary summary = run(whole, plan);

    Meter meter;
    for (int frame = 0; frame <= 32; ++frame) {
      while (meter.run(sliced, {.until = *plan.until * frame / 32, .effort = 50}) == Outcome::paused) {
      }
    }
    ASSERT_EQ(sliced.fingerprint(), summary.fingerprint) << seed;
    Summary other = summary;
    other.measurements = meter.measurements(sliced);
    other.findings = meter.findings(sliced);
    EXPECT_EQ(to_json(other), to_json(summary)) << seed;
  }
  EXPECT_TRUE(compared.at_least(0.85));
}

// Their separation roams the free area A − π d² and is reflected at the rim, so Z = 1 + π d² / 2 (A − π d²).
TEST(Meter, TwoPeriodicDisksHaveTheExactPressure) {
  const Measurements found = measure(R"("box": {"min": [0, 0], "max": [3, 3], "periodic": [true, true]},
      "disks": [{"position": [1, 1], "velocity": [8, 5.6]}, {"position": [2, 2], "velocity": [6.4, 4.4]}])",
                                     2e4);
  EXPECT_NEAR(found[Quantity::temperature]->value, 1, 1e-9);  // their common motion is not heat
  EXPECT_EQ(found[Quantity::temperature]->error, 0);
  expect_agrees(found[Quantity::compressibility], 1 + pi / 2 / (9 - pi), 0.003);
}

TEST(Meter, ALoneDiskPushesEachWallByItsMomentumPerRoundTrip) {
  const Measurements found = measure(R"("box": {"min": [0, 0], "max": [5, 3]},
      "disks": [{"position": [1, 1], "velocity": [3, 1.7], "mass": 2}])",
                                     1e4);
  EXPECT_NEAR(found[Quantity::pressure_left]->value, 2 * 3 * 3 / 4.0 / 3, 1e-3);
  EXPECT_NEAR(found[Quantity::pressure_top]->value, 2 * 1.7 * 1.7 / 2 / 5, 1e-3);
  EXPECT_FALSE(found[Quantity::collision_rate]);
}

TEST(Meter, AGasHasKolafaAndRottnersPressureAndEnskogsRate) {
  const Measurements found = measure(
      R"("box": {"periodic": [true, true]}, "gas": {"disks": 2000, "packing": 0.3, "temperature": 9, "mass": 4})",
      100, 20000);
  const double rate = 4 * (2.063261 - 1) * std::sqrt(9 / (pi * 4));
  expect_agrees(found[Quantity::compressibility], 2.063261, 0.002);
  expect_agrees(found[Quantity::pressure], 2.063261 * 9 * 0.3 * 4 / pi, 0.002);
  expect_agrees(found[Quantity::collision_rate], rate, 0.003);
  expect_agrees(found[Quantity::mean_free_path], std::sqrt(pi * 9 / (2 * 4)) / rate, 0.003);
}

TEST(Meter, APointAmongCirclesHasTheExactFreePath) {
  const Measurements found = measure(R"("box": {"min": [0, 0], "max": [1, 1], "periodic": [true, true]},
      "obstacles": [{"circle": {"center": [0.5, 0.5], "radius": 0.4}}],
      "disks": [{"position": [0.05, 0.1], "velocity": [1, 0.37], "radius": 0}])",
                                     1e4);
  expect_agrees(found[Quantity::mean_free_path], (1 - pi * 0.16) / 0.8, 0.01);
  EXPECT_NEAR(found[Quantity::pressure]->value, (1 + 0.37 * 0.37) / 2 / (1 - pi * 0.16), 1e-9);
}

TEST(Meter, ThermalWallsSetTheTemperature) {
  const Measurements found =
      measure(R"("box": {"wall_temperature": {"left": 3, "right": 3}}, "gas": {"disks": 20, "packing": 0.2})",
              5e3, 2000);
  expect_agrees(found[Quantity::temperature], 3, 0.02);
}

TEST(Meter, SaysWhenARunIsTooShortOrDrifts) {
  const std::string gas = R"("box": {"periodic": [true, true]}, "gas": {"disks": 200, "packing": 0.3})";
  const Measurements brief = measure(gas, 5);
  EXPECT_FALSE(brief[Quantity::pressure]->error);
  EXPECT_NE(caveat(brief).find("too short"), std::string::npos);
  EXPECT_EQ(measure(gas + R"(, "restitution": 0.98)", 500)[Quantity::temperature]->status, Status::drifting);
  EXPECT_EQ(caveat(measure(gas, 500, 5000)), "");
}

TEST(Meter, AJumpIsIntegratedExactlyWhoeverMakesIt) {
  const std::string gas = R"("box": {"min": [0, 0], "max": [10, 10]}, "gas": {"disks": 20})";
  const Measurements planned = measure(gas + R"(, "changes": [{"time": 0.3, "scale_velocities": 0},
      {"time": 0.5, "set_velocity": {"disk": 0, "velocity": [20, 0]}}, {"time": 0.9, "scale_velocities": 0.5}])",
                                       1);
  EXPECT_NEAR(planned[Quantity::temperature]->value, 0.3 * 1 + 0.4 * 10 + 0.1 * 2.5, 1e-12);

  Experiment by_hand = experiment_on(gas);
  by_hand.meter->run(by_hand.simulation, {.until = 1});
  by_hand.simulation.change(Change::ScaleVelocities{2});
  EXPECT_NEAR(by_hand.meter->measurements(by_hand.simulation)[Quantity::temperature]->value, 1, 1e-12);
  by_hand.meter->run(by_hand.simulation, {.until = 2});
  EXPECT_NEAR(by_hand.meter->measurements(by_hand.simulation)[Quantity::temperature]->value, 2.5, 1e-12);
}

TEST(Meter, TheOpenPlaneHasNoMeasurements) {
  const Measurements found = measure(R"("gas": {"disks": 20, "packing": 0.3})", 10);
  for (const auto& estimate : found.values) EXPECT_FALSE(estimate);
}

TEST(Meter, ItsMemoryIsBounded) {
  Experiment experiment = experiment_on(R"("box": {}, "gas": {"disks": 3, "packing": 0.3})");
  experiment.meter->run(experiment.simulation, {.events = 200'000});
  const std::vector<Stretch> history = experiment.meter->history();
  EXPECT_GE(history.size(), 128U);
  EXPECT_LT(history.size(), 256U);
  EXPECT_NEAR(history.back().to, experiment.simulation.time(), experiment.simulation.time() / 64);
}

// The mean of n terms of x' = ρ x + noise, each of variance 1, has the variance (1 + ρ) / (1 − ρ) / n.
TEST(Blocking, AllowsForCorrelation) {
  std::mt19937_64 bits(1);
  std::normal_distribution<double> normal;
  for (const double correlation : {0.0, 0.5, 0.8}) {
    double sum = 0;
    for (int trial = 0; trial < 50; ++trial) {
      std::vector<Ratio> blocks;
      for (double x = normal(bits); blocks.size() < 200;) {
        x = correlation * x + std::sqrt(1 - correlation * correlation) * normal(bits);
        blocks.push_back({10 + x, 1});
      }
      sum += estimate_ratio(10, blocks).error.value();
    }
    EXPECT_NEAR(sum / 50 / std::sqrt((1 + correlation) / (1 - correlation) / 200), 1, 0.2) << correlation;
  }
}

// Of the terms x + 3 (y' − y), each of variance 1, the y cancel in the sum but for the first and the last.
TEST(Blocking, AllowsForRinging) {
  std::mt19937_64 bits(1);
  std::normal_distribution<double> normal;
  double sum = 0;
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<Ratio> blocks;
    for (double y = normal(bits); blocks.size() < 60;) {
      const double before = std::exchange(y, normal(bits));
      blocks.push_back({10 + normal(bits) + 3 * (y - before), 1});
    }
    sum += estimate_ratio(10, blocks).error.value();
  }
  const double ratio = sum / 50 / (std::sqrt(60 + 2 * 9) / 60);  // the blocks' scatter would make it 3.8
  EXPECT_LT(std::abs(std::log(ratio)), std::log(1.4));
}

TEST(Psi6, IsOneOnTheTriangularLatticeAcrossItsEdges) {
  const Experiment experiment = experiment_on(R"("box": {"periodic": [true, true]},
      "gas": {"disks": 100, "packing": 0.7, "aspect": 0.8660254037844386, "start": "lattice"})");
  for (const std::complex<double> order : psi6(experiment.simulation)) EXPECT_NEAR(order.real(), 1, 1e-12);
}

TEST(Psi6, TurnsSixTimesAsFastAsItsHexagon) {
  std::vector<Vec2> points{{0, 0}, {1e6, 0}};
  for (int corner = 0; corner < 6; ++corner) {
    points.push_back({std::cos(0.1 + corner * pi / 3), std::sin(0.1 + corner * pi / 3)});
  }
  EXPECT_NEAR(std::abs(psi6(points)[0] - std::polar(1.0, 0.6)), 0, 1e-12);
  EXPECT_EQ(psi6(std::vector<Vec2>{{1, 1}})[0], 0.0);
  EXPECT_TRUE(psi6(std::vector<Vec2>{}).empty());
}

}  // namespace
}  // namespace carom
