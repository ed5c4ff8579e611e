// A scene has one trajectory, whatever computes it and however it is stopped.
#include <gtest/gtest.h>

#include <cmath>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "physics/random.hpp"
#include "random_scenes.hpp"

namespace carom::testing {
namespace {

constexpr std::uint64_t long_run = 8000;

// Reaches the same end by way of pauses, stops at counts and times, observations and copies.
Outcome run_fitfully(Simulation& simulation, double end_time, std::uint64_t seed,
                     std::vector<Collision>& log) {
  Random random(seed, Random::Purpose::example, 1);
  while (simulation.totals().events() < long_run) {
    const auto [choice, size] = random.uniform();
    const auto few = static_cast<std::uint64_t>(1 + 600 * size * size);
    Stop stop{.events = long_run};
    if (choice < 0.3) {
      stop.effort = few;
    } else if (choice < 0.6) {
      stop.events = std::min(long_run, simulation.totals().events() + few);
    } else if (choice < 0.9) {
      stop.until = std::min(simulation.time() + end_time * size / 30, end_time * 0.999);
    } else {
      simulation = Simulation(simulation);
      continue;
    }
    const Outcome outcome = simulation.run(stop, &log);
    EXPECT_EQ(simulation.fingerprint().size(), 16U);
    if (outcome == Outcome::no_more_events || outcome == Outcome::stuck) return outcome;
  }
  return Outcome::reached_count;
}

// Returns how the reference ended.
Outcome expect_one_trajectory(const Scene& scene, std::uint64_t seed) {
  Simulation reference(scene, {.engine = Options::Engine::reference});
  std::vector<Collision> expected;
  const Outcome outcome = reference.run({.events = long_run}, &expected);

  const auto expect_same = [&](const Simulation& fast, const std::vector<Collision>& log) {
    const auto [mine, theirs] =
        std::mismatch(log.begin(), log.end(), expected.begin(), expected.end(), same_collision);
    ASSERT_TRUE(mine == log.end() && theirs == expected.end()) << "from collision " << mine - log.begin();
    EXPECT_EQ(fast.fingerprint(), reference.fingerprint());
    EXPECT_EQ(fast.time(), reference.time());
    EXPECT_EQ(fast.totals().crossings, reference.totals().crossings);
    EXPECT_EQ(fast.totals().virial, reference.totals().virial);
    EXPECT_EQ(fast.totals().distance, reference.totals().distance);
  };
  for (const std::string& set : instruction_sets()) {
    SCOPED_TRACE(set);
    Simulation fast(scene, {.simd = set});
    std::vector<Collision> log;
    EXPECT_EQ(fast.run({.events = long_run}, &log), outcome);
    expect_same(fast, log);
  }
  Simulation fitful(scene);
  std::vector<Collision> log;
  EXPECT_EQ(run_fitfully(fitful, reference.time(), seed, log), outcome);
  expect_same(fitful, log);
  return outcome;
}

TEST(OneTrajectory, FastEngineMatchesTheReferenceOnElasticScenes) {
  Tally completed;
  for (std::uint64_t seed = 0; seed < trials(80); ++seed) {
    SCOPED_TRACE(seed);
    completed.count(expect_one_trajectory(random_elastic_scene(seed), seed) == Outcome::reached_count);
  }
  EXPECT_TRUE(completed.at_least(0.75));
}

// Without a log, plain collisions and walls take a shorter way.
TEST(OneTrajectory, KeepingALogChangesNoBitOfTheStateOrTheTotals) {
  for (std::uint64_t seed = 0; seed < trials(60); ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = seed % 3 == 0 ? random_world_scene(seed) : random_elastic_scene(seed);
    Simulation logged(scene);
    Simulation plain(scene);
    std::vector<Collision> log;
    EXPECT_EQ(plain.run({.events = 3000}), logged.run({.events = 3000}, &log));
    EXPECT_EQ(plain.fingerprint(), logged.fingerprint());
    EXPECT_EQ(plain.totals().virial, logged.totals().virial);
    EXPECT_EQ(plain.totals().surface_virial, logged.totals().surface_virial);
    ASSERT_EQ(plain.totals().surfaces.size(), logged.totals().surfaces.size());
    for (std::size_t surface = 0; surface < plain.totals().surfaces.size(); ++surface)
      EXPECT_EQ(plain.totals().surfaces[surface].inside, logged.totals().surfaces[surface].inside);
  }
}

// The flock flies a million million diameters before two of its disks meet.
TEST(OneTrajectory, FlockInTheOpenPlaneReachesItsLateCollision) {
  Scene scene;
  for (int place = 0; place < 100; ++place) {
    const int row = place / 10;
    Disk& disk = scene.disks.emplace_back();
    disk.position = {1.5 * (place % 10), 1.5 * row};
    disk.velocity = {1, 0};
  }
  scene.disks[0].velocity.y = 0x1p-41;
  Simulation flock(scene);
  ASSERT_EQ(flock.run({.collisions = 1, .effort = 10'000'000}), Outcome::reached_count);
  EXPECT_NEAR(flock.time(), 0x1p40, 1);
}

TEST(OneTrajectory, FastEngineMatchesTheReferenceInEveryWorld) {
  Tally completed;
  for (std::uint64_t seed = 0; seed < trials(80); ++seed) {
    SCOPED_TRACE(seed);
    completed.count(expect_one_trajectory(random_world_scene(seed), seed) == Outcome::reached_count);
  }
  EXPECT_TRUE(completed.at_least(0.75));
}

// Large enough for the calendar's eras, for prefetching, and for the tuner to change its mind.
TEST(OneTrajectory, LargeScenesMatchTheReference) {
  for (const char* json : {
           R"({"box": {}, "gas": {"disks": 3100, "packing": 0.2}})",
           R"({"box": {}, "gas": {"disks": 2000, "packing": 0.75, "start": "lattice"}})",
           R"({"box": {"min": [0, 0], "max": [70, 70]},
               "gas": {"disks": 300, "region": {"min": [0, 0], "max": [18, 18]}, "start": "lattice"}})",
       }) {
    const Scene scene = parse_scene(json, "test");
    Simulation reference(scene, {.engine = Options::Engine::reference});
    Simulation fast(scene);
    const Stop stop{.collisions = trials(12'000'000) / scene.gases[0].disks};
    reference.run(stop);
    fast.run(stop);
    EXPECT_EQ(fast.fingerprint(), reference.fingerprint()) << json;
  }
}

TEST(OneTrajectory, ChangesMadeWhileRunningReplayFromTheScene) {
  Tally fully_changed;
  for (std::uint64_t seed = 0; seed < trials(30); ++seed) {
    Simulation live(random_elastic_scene(seed));
    for (int change = 1; change <= 3; ++change) {
      if (live.run({.events = live.totals().events() + 700}) == Outcome::stuck) break;
      live.change(Change::ScaleVelocities{change == 2 ? -1 : 1.5});
    }
    const Stop end{.events = live.totals().events() + 700};
    live.run(end);
    Simulation replay(live.scene());
    replay.run(end);
    EXPECT_EQ(replay.fingerprint(), live.fingerprint()) << seed;
    fully_changed.count(live.scene().changes.size() == 3);
  }
  EXPECT_TRUE(fully_changed.at_least(0.85));
}

}  // namespace
}  // namespace carom::testing
