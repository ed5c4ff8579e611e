// Any number of threads gives the serial trajectory.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "dynamics/state/observe.hpp"
#include "fast/tuning/allowed.hpp"
#include "physics/random.hpp"
#include "random_scenes.hpp"
#include "simulation/parts.hpp"

namespace carom::testing {
namespace {

Scene parsed(const std::string& json) { return parse_scene(json, "test"); }

// All four, unless CAROM_THOROUGHNESS asks for less.
std::vector<std::uint32_t> thread_counts() {
  std::vector<std::uint32_t> counts{3, 2, 7, 16};
  counts.resize(std::min<std::size_t>(trials(counts.size()), counts.size()));
  return counts;
}

// Tiles add the same terms in another order.
void expect_same_sum(double mine, double theirs, const char* name) {
  EXPECT_NEAR(mine, theirs, 1e-10 * std::abs(theirs)) << name;
}

// The bindings stop compiling when a field is added, so that none is left out here.
void expect_same(const Ledger& mine, const Ledger& theirs) {
  const auto& [initial, work, heat, lost, added_by_rules, added_by_changes, released, carried, well_steps,
               lost_to_table, added_by_scaling] = mine;
  EXPECT_EQ(lost_to_table, theirs.lost_to_table);
  EXPECT_EQ(carried, theirs.carried);
  EXPECT_EQ(well_steps, theirs.well_steps);
  EXPECT_EQ(initial, theirs.initial);
  expect_same_sum(work, theirs.work, "work");
  expect_same_sum(heat, theirs.heat, "heat");
  expect_same_sum(lost, theirs.lost, "lost");
  expect_same_sum(added_by_rules, theirs.added_by_rules, "added by rules");
  expect_same_sum(added_by_changes, theirs.added_by_changes, "added by changes");
  expect_same_sum(added_by_scaling, theirs.added_by_scaling, "added by scaling");
  expect_same_sum(released, theirs.released, "released");
}

void expect_same(const Totals& mine, const Totals& theirs) {
  const auto& [collisions, wall_collisions, crossings, timer_events, well_events, bond_events, absorbed,
               emitted, skipped, wall_meetings, slow, pressed, deep_pile, wedged, wedged_in_wells, grouped,
               oversized, inner, lasting, lasting_at_walls, virial, surface_virial, surfaces, ledger,
               well_energy, well_moment, distance, flights, reactions, kind_times] = mine;
  EXPECT_EQ(std::tie(wedged, wedged_in_wells), std::tie(theirs.wedged_contacts, theirs.wedged_well_events));
  EXPECT_EQ(std::tie(inner, lasting, lasting_at_walls),
            std::tie(theirs.inner_collisions, theirs.lasting_collisions, theirs.lasting_wall_collisions));
  expect_same_sum(distance, theirs.distance, "distance");
  ASSERT_EQ(flights.size(), theirs.flights.size());
  for (std::size_t kind = 0; kind < flights.size(); ++kind)
    expect_same_sum(flights[kind].kinetic_energy, theirs.flights[kind].kinetic_energy, "kinetic energy");
  EXPECT_EQ(std::tie(grouped, oversized), std::tie(theirs.grouped_contacts, theirs.oversized_groups));
  EXPECT_EQ(
      std::tie(well_events, bond_events, absorbed, emitted, skipped),
      std::tie(theirs.well_events, theirs.bond_events, theirs.absorbed, theirs.emitted, theirs.skipped));
  expect_same_sum(well_energy, theirs.well_energy, "well energy");
  expect_same_sum(well_moment, theirs.well_moment, "well moment");
  EXPECT_EQ(std::tie(timer_events, wall_meetings), std::tie(theirs.timer_events, theirs.wall_meetings));
  EXPECT_EQ(reactions, theirs.reactions);
  ASSERT_EQ(kind_times.size(), theirs.kind_times.size());
  const double scale = std::accumulate(kind_times.begin(), kind_times.end(), 0.0,
                                       [](double sum, double time) { return sum + std::abs(time); });
  for (std::size_t kind = 0; kind < kind_times.size(); ++kind)
    EXPECT_NEAR(kind_times[kind], theirs.kind_times[kind], 1e-9 * scale);
  EXPECT_EQ(collisions, theirs.collisions);
  EXPECT_EQ(wall_meetings, theirs.wall_meetings);
  EXPECT_EQ(wall_collisions, theirs.wall_collisions);
  EXPECT_EQ(crossings, theirs.crossings);
  EXPECT_EQ(slow, theirs.slow_contacts);
  EXPECT_EQ(pressed, theirs.pressed_contacts);
  EXPECT_EQ(deep_pile, theirs.deep_pile_contacts);
  expect_same_sum(virial, theirs.virial, "virial");
  expect_same(ledger, theirs.ledger);
  expect_same_sum(surface_virial, theirs.surface_virial, "surface virial");
  ASSERT_EQ(surfaces.size(), theirs.surfaces.size());
  for (std::size_t place = 0; place < surfaces.size(); ++place) {
    const auto& [hits, impulse, heat, left, right, inside, outside] = surfaces[place];
    const SurfaceTotals& other = theirs.surfaces[place];
    EXPECT_EQ(hits, other.hits);
    for (const auto& [one, two] : {std::pair(impulse.x, other.impulse.x),
                                   {impulse.y, other.impulse.y},
                                   {heat, other.heat},
                                   {left, other.left},
                                   {right, other.right},
                                   {inside, other.inside},
                                   {outside, other.outside}})
      expect_same_sum(one, two, "a surface's sum");
  }
}

void expect_same(const Simulation& tiled, const Simulation& serial) {
  const State& mine = parts_of(tiled).trajectory.state();
  const State& theirs = parts_of(serial).trajectory.state();
  EXPECT_EQ(tiled.fingerprint(), serial.fingerprint());
  EXPECT_EQ(tiled.time(), serial.time());
  EXPECT_EQ(mine.jam_score, theirs.jam_score);
  EXPECT_EQ(mine.quiet_events, theirs.quiet_events);
  expect_same(mine.totals, theirs.totals);
}

// Runs to a count, on to a time, and then with a log. Returns what the tiles did.
Teamwork expect_serial_trajectory(const Scene& scene, const Options& options, std::uint64_t events) {
  SCOPED_TRACE(options.threads);
  Simulation serial(scene, {.threads = 1});
  Simulation tiled(scene, options);
  const auto run_both = [&](const Stop& stop, bool logs) {
    std::vector<Collision> expected;
    std::vector<Collision> log;
    EXPECT_EQ(tiled.run(stop, logs ? &log : nullptr), serial.run(stop, logs ? &expected : nullptr));
    expect_same(tiled, serial);
    EXPECT_TRUE(std::equal(log.begin(), log.end(), expected.begin(), expected.end(), same_collision));
  };
  run_both({.events = events / 8}, true);
  run_both({.events = events / 2}, false);
  run_both({.until = serial.time() * 1.5, .events = events}, false);
  run_both({.events = events + 3}, false);
  // A scene is run by tiles unless there is a reason why not.
  EXPECT_EQ(tiled.engine_choice().engine == "tiled", tiled.teamwork().why_serial.empty());
  return tiled.teamwork();
}

TEST(Tiles, AGasIsSplitWithThinHalosAndFewWindowsRedone) {
  const Scene scene =
      parsed(R"({"box": {"periodic": [true, true]}, "gas": {"disks": 12000, "packing": 0.7}})");
  for (const std::uint32_t threads : thread_counts()) {
    const Teamwork teamwork = expect_serial_trajectory(scene, {.threads = threads}, 120'000);
    EXPECT_EQ(teamwork.tiles, threads);
    EXPECT_EQ(teamwork.why_serial, "");
    EXPECT_LT(teamwork.halo_share(), 0.7);
    EXPECT_LE(teamwork.windows_redone, teamwork.windows / 4);
  }
}

TEST(Tiles, WellsAndAMembraneAreSplitToo) {
  const Scene scene = parsed(R"({"box": {"min": [0, 0], "max": [160, 30], "periodic": [true, false]},
      "gas": [{"disks": 1500, "kind": "A"}, {"disks": 1500, "kind": "B"}],
      "pairs": [{"kinds": ["A", "*"], "well": {"range": 1.5, "depth": 1}}, {"kinds": ["B", "B"], "collide": false}],
      "obstacles": [{"segment": [[70, 0], [90, 30]], "passes": {"kind": "B"}}]})");
  const Teamwork teamwork = expect_serial_trajectory(scene, {.threads = 2, .halo = 12}, 30'000);
  EXPECT_EQ(teamwork.tiles, 2U);
  EXPECT_EQ(teamwork.why_serial, "");
}

TEST(Tiles, OneContactWithoutAGapCostsNoWindow) {
  Simulation simulation(parsed(R"({"box": {"periodic": true}, "gas": {"disks": 12000, "packing": 0.4},
      "disks": [{"position": [9, 9], "velocity": [1, 0]}, {"position": [10, 9]}]})"),
                        {.threads = 2});
  simulation.run({.until = 1});
  EXPECT_GT(simulation.teamwork().windows, 0U);
  EXPECT_EQ(simulation.teamwork().windows_redone, 0U);
}

TEST(Tiles, HalosThatAreTooThinAreFoundOut) {
  for (const char* json : {
           R"({"box": {}, "gas": {"disks": 1500, "packing": 0.6}})",
           R"({"box": {"periodic": [true, true]}, "gas": {"disks": 1500, "packing": 0.15, "max_radius": 1}})",
           R"({"box": {"periodic": [true, false], "wall_temperature": {"bottom": 3}}, "gravity": [0.1, -1],
               "restitution": 0.9, "gas": {"disks": 1500, "packing": 0.4}})",
       }) {
    for (const std::uint32_t threads : thread_counts()) {
      const Teamwork teamwork =
          expect_serial_trajectory(parsed(json), {.threads = threads, .halo = 0.1}, 16'000);
      EXPECT_GT(teamwork.windows_redone, 0U) << json;
      EXPECT_EQ(teamwork.why_serial, "") << json;
    }
  }
}

// Each blow passes along a whole row in one instant, through disks that are numbered at random.
TEST(Tiles, TouchingRowsAcrossSeveralTilesKeepTheirOrder) {
  Scene scene = parsed(R"({"box": {"min": [0, 0], "max": [70, 12]}})");
  for (int row = 0; row < 4; ++row) {
    for (int place = 0; place <= 60; ++place) {
      Disk& disk = scene.disks.emplace_back();
      disk.position = {place == 0 ? 2.0 : 4.0 + place, 1.5 + 3 * row};
      disk.velocity.x = place == 0 ? 1 : 0;
    }
  }
  Random random(1, Random::Purpose::example, 0);
  for (std::size_t left = scene.disks.size(); left > 1; --left) {
    std::swap(scene.disks[left - 1],
              scene.disks[static_cast<std::size_t>(random.uniform().x * double(left))]);
  }
  for (const std::uint32_t threads : thread_counts()) {
    EXPECT_GT(expect_serial_trajectory(scene, {.threads = threads, .halo = 2}, 4003).own_events, 400U);
  }
}

TEST(Tiles, AVeryFastDiskAndAGiantAreFollowed) {
  for (const char* disk : {R"({"position": [3, 3], "velocity": [9000, 4000], "radius": 0.01, "mass": 1e-3})",
                           R"({"position": [3, 3], "velocity": [90, 40], "mass": 1000})",
                           R"({"position": [38, 41], "velocity": [2, 1], "radius": 15, "mass": 100})"}) {
    const Scene scene = parsed(R"({"box": {"min": [0, 0], "max": [80, 80], "periodic": [true, true]},
                                   "gas": {"disks": 1500}, "disks": [)" +
                               std::string(disk) + "]}");
    for (const std::uint32_t threads : thread_counts()) {
      EXPECT_GT(expect_serial_trajectory(scene, {.threads = threads, .halo = 3}, 10'000).own_events, 1000U);
    }
  }
}

TEST(Tiles, ImpulseWorkAndHeatAddUpToTheSerialTotals) {
  const Scene scene =
      parsed(R"({"gas": {"disks": 1500, "packing": 0.4}, "gravity": [0, -0.5], "restitution": 0.8,
      "box": {"wall_velocity": {"right": -0.2}, "wall_temperature": {"left": 3}}, "wall_restitution": 0.3,
      "rest_speed": 0.05, "changes": [{"time": 1, "scale_velocities": 1.1}]})");
  constexpr std::uint64_t events = 12'000;
  for (const std::uint32_t threads : thread_counts()) {
    const Teamwork teamwork = expect_serial_trajectory(scene, {.threads = threads, .halo = 4}, events);
    EXPECT_EQ(teamwork.tiles, threads);
    EXPECT_GT(teamwork.own_events, events / 2);
  }

  Simulation serial(scene, {.threads = 1});
  serial.run({.events = events});
  const Totals& totals = serial.totals();
  const Ledger& ledger = totals.ledger;
  for (int wall = 0; wall < wall_count; ++wall) EXPECT_GT(totals.surfaces.at(wall).inside, 0);
  for (const double energy :
       {ledger.work, ledger.heat, ledger.lost, ledger.added_by_rules, ledger.added_by_changes}) {
    EXPECT_GT(energy, 0);
  }
}

TEST(Tiles, RandomScenesHaveTheSerialTrajectory) {
  Tally shared;
  for (std::uint64_t seed = 0; seed < trials(40); ++seed) {
    SCOPED_TRACE(seed);
    const std::uint32_t threads = std::array{2, 3, 2, 7, 4, 2, 3, 16}[seed / 2 % 8];
    const Scene scene = seed % 2 == 0 ? random_elastic_scene(seed) : random_world_scene(seed);
    const std::uint64_t events = 6000 / threads;
    const Teamwork teamwork = expect_serial_trajectory(scene, {.threads = threads, .halo = 0.5}, events);
    // A scene with a feature that runs on one core cannot be shared.
    const State start = state_of(Simulation(scene));
    if (features_of(start).are_within(allowed_by::tiled_engine) && has_colliders(start))
      shared.count(teamwork.own_events > events / 2);
  }
  EXPECT_TRUE(shared.at_least(0.6));
}

TEST(Tiles, ASceneThatCannotBeSplitSaysWhy) {
  const auto reason = [](const std::string& json) {
    return expect_serial_trajectory(parsed(json), {.threads = 4}, 300).why_serial;
  };
  const std::string gas = R"("gas": {"disks": 100, "packing": 0.5}})";
  EXPECT_EQ(reason("{" + gas), "it has no box");
  EXPECT_EQ(reason(R"({"box": {"wall_mass": {"left": 5}, "wall_force": {"left": 9}}, )" + gas),
            "it has free walls");
  EXPECT_EQ(reason(R"({"box": {"min": [0, 0], "max": [9, 9]}, "gas": {"disks": 100, "radius": 0}})"),
            "its disks cannot collide");
  EXPECT_TRUE(reason(R"({"box": {}, )" + gas).starts_with("each tile's halo would cover most of it"));
}

}  // namespace
}  // namespace carom::testing
