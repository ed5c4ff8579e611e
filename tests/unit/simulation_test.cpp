// How runs end, and what long ones keep.
#include "carom/simulation.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "carom/scene_json.hpp"

namespace carom {
namespace {

Simulation simulate(const char* json) { return Simulation(parse_scene(json, "test")); }

// Errors of 1e-16 that add up as a random walk come to 1e-16 √K / N, here 1e-15.
TEST(Simulation, RoundingOfTheEnergyHasNoDirection) {
  Simulation gas = simulate(R"({"box": {"periodic": true},
      "gas": {"disks": 64, "packing": 0.85, "aspect": 0.8660254037844386, "start": "lattice"}})");
  const double energy = gas.kinetic_energy();
  gas.run({.collisions = 400'000});
  EXPECT_NEAR(gas.kinetic_energy() / energy, 1, 1e-14);
}

TEST(Simulation, LongRunKeepsItsEnergyAndNoDisksOverlap) {
  Simulation gas = simulate(R"({"box": {"periodic": [true, true]},
                                "gas": [{"disks": 100, "packing": 0.5}, {"disks": 44, "mass": 0.3}]})");
  const double energy = gas.kinetic_energy();
  gas.run({.collisions = 1'000'000});
  EXPECT_NEAR(gas.kinetic_energy() / energy, 1, 1e-13);
  EXPECT_LT(length(gas.momentum()), 1e-11);
  const Bounds box = *gas.surroundings().box->bounds;
  for (std::size_t one = 0; one < gas.size(); ++one) {
    for (std::size_t two = 0; two < one; ++two) {
      const Vec2 apart = gas.disk(one).position - gas.disk(two).position;
      const Vec2 nearest{std::remainder(apart.x, box.max.x - box.min.x),
                         std::remainder(apart.y, box.max.y - box.min.y)};
      EXPECT_GT(length(nearest), 1 - 1e-9);
    }
  }
}

TEST(Simulation, StopsAtTheTimeGivenAfterItsEvents) {
  Simulation pair =
      simulate(R"({"disks": [{"position": [0, 0], "velocity": [1, 0]}, {"position": [2, 0]}]})");
  EXPECT_EQ(pair.run({.until = 0.7}), Outcome::reached_time);
  EXPECT_EQ(pair.time(), 0.7);
  pair.run({.until = 1});
  EXPECT_EQ(pair.totals().collisions, 1U);
  EXPECT_EQ(pair.run({.until = 0.5}), Outcome::reached_time);
  EXPECT_EQ(pair.time(), 1);
}

TEST(Simulation, OpenPlaneEndsAtItsLastCollision) {
  Simulation cloud = simulate(R"({"gas": {"disks": 2000, "packing": 0.5}})");
  std::vector<Collision> log;
  EXPECT_EQ(cloud.run({.collisions = 1'000'000'000}, &log), Outcome::no_more_events);
  EXPECT_EQ(cloud.time(), log.back().time);
  EXPECT_EQ(cloud.run({.until = 1e30}), Outcome::reached_time);
  EXPECT_EQ(cloud.totals().collisions, log.size());
}

TEST(Simulation, PausesDoNotKeepARunGoingThatHasNoEventLeft) {
  Simulation pair =
      simulate(R"({"disks": [{"position": [0, 0], "velocity": [1, 0]}, {"position": [2, 0]}]})");
  Outcome outcome = Outcome::reached_time;
  for (int pause = 1; pause < 1000 && outcome == Outcome::reached_time; ++pause) {
    outcome = pair.run({.collisions = 2, .pause_at = 0.3 * pause});
  }
  EXPECT_EQ(outcome, Outcome::no_more_events);
  EXPECT_EQ(pair.time(), 1);
}

TEST(Simulation, CollisionAfterALongWaitIsNotMissed) {
  Simulation pair = simulate(R"({"disks": [{"position": [0, 0], "velocity": [1, 0]},
                                           {"position": [3, 0], "velocity": [0.999999, 0]}]})");
  EXPECT_EQ(pair.run({.collisions = 1}), Outcome::reached_count);
  EXPECT_NEAR(pair.time(), 2e6, 1e-3);
}

TEST(Simulation, GivesUpOnACollisionThatCannotCome) {
  Simulation points =
      simulate(R"({"box": {"min": [0, 0], "max": [5, 5]}, "gas": {"disks": 9, "radius": 0}})");
  EXPECT_EQ(points.run({.collisions = 1}), Outcome::no_collision);
  EXPECT_NE(points.trouble().find("until"), std::string::npos);
}

TEST(Simulation, ResultsScaleExactlyWithPowersOfTwoInTheUnits) {
  Scene scene = parse_scene(R"({"box": {"min": [0, 0], "max": [8, 8]}, "gas": {"disks": 20}})", "test");
  Simulation usual(scene);
  scene.box->bounds->max = scene.box->bounds->max * 0x1p-40;
  scene.gases[0].radius *= 0x1p-40;
  Simulation tiny(scene);
  usual.run({.collisions = 20000});
  tiny.run({.collisions = 20000});
  EXPECT_EQ(tiny.time(), usual.time() * 0x1p-40);
  EXPECT_EQ(tiny.disk(7).velocity, usual.disk(7).velocity);
}

}  // namespace
}  // namespace carom
