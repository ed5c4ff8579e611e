// Scenes that reach the fast engine's rarer paths, against the reference.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "dynamics/epochs/epochs.hpp"
#include "dynamics/run/trajectory.hpp"
#include "dynamics/state/observe.hpp"
#include "fast/fast_engine.hpp"
#include "random_scenes.hpp"
#include "recipes/expand.hpp"
#include "simulation/parts.hpp"

namespace carom::testing {
namespace {

// The engine and the search that a simulation is using, as "fast, cells, scanning giants".
std::string path_of(const Simulation& simulation) {
  const auto [engine, neighbours] = simulation.engine_choice();
  std::string path = neighbours.empty() ? engine : engine + ", " + neighbours;
  if (neighbours != "cells") return path;
  const Method& method = *parts_of(simulation).method;
  const auto has_radius_between = [&](double low, double high) {
    return std::ranges::any_of(state_of(simulation).bodies,
                               [&](const Body& body) { return body.radius > low && body.radius <= high; });
  };
  if (method.cloud) path += ", over a cloud";
  if (method.are_crowded) path += ", crowded";
  if (has_radius_between(method.small_radius, method.largest_radius)) path += ", scanning giants";
  if (has_radius_between(std::max(method.small_radius, method.largest_radius), never))
    path += ", listing giants";
  return path;
}

// Runs the scene with several seeds for its gases. With the default options and the first seed, it must take
// the path that it is meant to test, at the start or at the end. A run that is
// shortened by trials() may not get there.
void expect_the_reference(const std::string& path, const std::string& json, std::uint64_t events) {
  Scene scene = parse_scene(json, "test");
  for (std::uint64_t seed = 0; seed < trials(1); ++seed) {
    for (auto& gas : scene.gases) gas.seed = seed;
    Simulation reference(scene, {.engine = Options::Engine::reference});
    const Stop stop{.events = std::min(events, trials(events))};
    EXPECT_EQ(reference.run(stop), Outcome::reached_count) << json;
    EXPECT_EQ(path_of(reference), "reference");
    std::vector<std::string> sets = instruction_sets();
    sets.emplace_back("auto");  // which may be the small engine
    for (const std::string& set : sets) {
      Simulation fast(scene, {.simd = set});
      fast.run({.events = 1});
      const std::string first_path = path_of(fast);
      fast.run(stop);
      EXPECT_EQ(fast.fingerprint(), reference.fingerprint()) << set << ", seed " << seed << ": " << json;
      if (set != "auto" || seed > 0 || stop.events < events) continue;
      EXPECT_TRUE(first_path == path || path_of(fast) == path)
          << "took " << first_path << ", then " << path_of(fast) << ", for " << json;
    }
  }
}

TEST(OneTrajectory, GiantsMeetTheGasEachOtherAndTheBox) {
  for (
      const char* json : {
          // Light enough to roam, across the edges too.
          R"({"box": {"periodic": true}, "gas": [{"disks": 70, "packing": 0.45},
               {"disks": 4, "radius": 2, "max_radius": 4, "mass": 0.3}]})",
          R"({"box": {"periodic": [true, false]}, "restitution": 0.99, "gas": [{"disks": 100, "packing": 0.3},
               {"disks": 20, "radius": 0}, {"disks": 3, "radius": 3, "mass": 2, "temperature": 30}]})",
          // Nearly as wide as the box.
          R"({"box": {"min": [0, 0], "max": [41, 41], "periodic": true}, "gas": {"disks": 90},
               "disks": [{"position": [1, 39], "velocity": [0.7, 0.3], "radius": 20, "mass": 400}]})",
          R"({"box": {"min": [0, 0], "max": [30, 30]}, "gas": {"disks": 100},
               "disks": [{"position": [15, 15], "radius": 9, "mass": "infinite"}]})",
      }) {
    expect_the_reference("fast, cells, scanning giants", json, 12'000);
  }
  // So many cells wide that they keep lists: a light one beside lesser giants, and a heavy one.
  expect_the_reference("fast, cells, scanning giants, listing giants",
                       R"({"box": {"min": [0, 0], "max": [102, 102], "periodic": true},
      "gas": [{"disks": 300}, {"disks": 3, "radius": 4, "mass": 5}],
      "disks": [{"position": [1, 99], "velocity": [0.7, 0.3], "radius": 50, "mass": 40}]})",
                       12'000);
  expect_the_reference("fast, cells, listing giants", R"({"box": {"min": [0, 0], "max": [82, 82]},
      "gas": {"disks": 200}, "disks": [{"position": [41, 41], "radius": 40, "mass": 1e5}]})",
                       12'000);
}

// A dense random start is grown, and each step of that leaves some disks inside a giant.
TEST(OneTrajectory, DisksDeepInsideAGiantAreFound) {
  Start start = expand(parse_scene(R"({"box": {"periodic": true},
      "gas": [{"disks": 600, "packing": 0.4}, {"disks": 1, "radius": 6}, {"disks": 1, "radius": 13}]})",
                                   "test"));
  for (Particle& disk : start.particles) disk.radius *= disk.radius > 1 ? 1.3 : 1;
  const auto end_with = [&](auto make_engine) {
    Trajectory trajectory(initial_state(start), [&](State& now, std::optional<World>& world) {
      return make_engine(world.emplace(now));
    });
    EXPECT_EQ(trajectory.run({.events = 6000}), Outcome::reached_count);
    return fingerprint(trajectory.state());
  };
  const std::uint64_t expected = end_with(make_reference_engine);
  for (const std::string& set : instruction_sets()) {
    std::optional<Method> method;
    const FastEngineOptions options{.simd = set, .has_deep_overlaps = true, .report = &method};
    EXPECT_EQ(end_with([&](World& world) { return make_fast_engine(world, options); }), expected) << set;
    EXPECT_TRUE(method && method->kind == Method::cells && method->small_radius < 1);
  }
}

TEST(OneTrajectory, CellsAndListsThatOverflowLoseNoDisk) {
  // Cells that fit the large disks hold more small ones than they have slots for.
  expect_the_reference("fast, cells, crowded", R"({"box": {"periodic": [true, false]},
                           "gas": [{"disks": 130, "packing": 0.45}, {"disks": 20, "radius": 2.5}]})",
                       12'000);
  expect_the_reference("fast, cells, crowded", R"({"box": {"periodic": true},
                           "gas": [{"disks": 270, "packing": 0.45}, {"disks": 30, "radius": 4}]})",
                       12'000);
  // Gravity along a periodic axis rules out cells, and the large disks have long lists.
  expect_the_reference("fast, lists", R"({"box": {"periodic": [true, false]}, "gravity": [0.001, -0.1],
                           "gas": [{"disks": 130, "packing": 0.5}, {"disks": 5, "radius": 4}]})",
                       12'000);
}

// In a thin gas a disk strays furthest from its cell, and must still find walls, obstacles and giants.
TEST(OneTrajectory, DisksThatOverhangTheirCellsMissNothing) {
  expect_the_reference("fast, cells, scanning giants", R"({
      "box": {"min": [0, 0], "max": [60, 60], "periodic": [true, false]},
      "obstacles": [{"circle": {"center": [11, 12], "radius": 0.3}}, {"segment": [[30, 5], [36, 9]]}],
      "disks": [{"position": [55, 40], "velocity": [0.4, 0.1], "radius": 12, "mass": 20}],
      "gas": [{"disks": 80, "radius": 0.1, "max_radius": 1.5}, {"disks": 10, "radius": 0}]})",
                       20'000);
}

TEST(OneTrajectory, CellsKnowOfObstacles) {
  expect_the_reference("fast, cells, scanning giants", R"({
      "box": {"min": [0, 0], "max": [24, 24], "periodic": [true, false]},
      "obstacles": [{"segment": [[-3, 2], [9, 7]]}, {"segment": [[9, 7], [9, 12]]},
                    {"circle": {"center": [23, 18], "radius": 2}}, {"circle": {"center": [15, 3], "radius": 0.1}}],
      "disks": [{"position": [14, 17], "radius": 3}], "gas": {"disks": 90}})",
                       20'000);
  expect_the_reference("fast, cells", R"({"box": {"min": [0, 0], "max": [20, 20]}, "gas": {"disks": 80},
                           "obstacles": [{"ring": {"center": [10, 10], "radius": 9.9}}]})",
                       20'000);
}

// Short rounds, in which most disks have no exit, and giants whose scans grow between two rounds.
TEST(OneTrajectory, ThinGasIsPutInItsCellsAnewEachRound) {
  for (const char* gravity : {"0", "-0.01"}) {
    expect_the_reference(
        "fast, cells, scanning giants",
        fmt::format(R"({{"box": {{"min": [0, 0], "max": [40, 40], "periodic": [true, false]}},
        "gravity": [0, {}], "gas": [{{"disks": 4, "radius": 5}}, {{"disks": 500, "radius": 0.02}},
                                    {{"disks": 5, "radius": 0.02, "temperature": 400}}]}})",
                    gravity),
        6'000);
  }
}

TEST(OneTrajectory, CellsWithVeryManyPiecesAskTheTree) {
  std::string corners = "[12, 10]";
  for (int corner = 1; corner < 150; ++corner)
    corners +=
        fmt::format(",[{}, {}]", 10 + 2 * std::cos(corner * 0.0418), 10 + 2 * std::sin(corner * 0.0418));
  expect_the_reference("fast, cells",
                       R"({"box": {"min": [0, 0], "max": [20, 20]}, "obstacles": [{"polygon": [)" + corners +
                           R"(]}], "gas": {"disks": 80, "radius": 0.3}})",
                       3'000);
}

TEST(OneTrajectory, CellsHoldDisksThatFall) {
  for (const char* json : {
           R"({"box": {"min": [0, 0], "max": [40, 40]}, "gravity": [0.02, -0.1], "gas": {"disks": 150}})",
           R"({"box": {"min": [0, 0], "max": [30, 30]}, "gravity": [0, -0.05], "restitution": 0.9,
               "gas": {"disks": 500}})",
       }) {
    expect_the_reference("fast, cells", json, 10'000);
  }
  expect_the_reference("fast, cells, scanning giants", R"({
      "box": {"min": [0, 0], "max": [30, 30], "periodic": [true, false]}, "gravity": [0, -0.1],
      "obstacles": [{"circle": {"center": [29, 8], "radius": 2}}, {"segment": [[5, 5], [12, 7]]}],
      "gas": [{"disks": 200, "radius": 0.15}, {"disks": 2, "radius": 4}]})",
                       10'000);
}

TEST(OneTrajectory, PointsFindGiantsAndObstacles) {
  expect_the_reference("fast, cells, crowded, listing giants", R"({
      "box": {"min": [0, 0], "max": [20, 20], "periodic": true}, "gas": {"disks": 300, "radius": 0},
      "disks": [{"position": [1, 19], "radius": 4, "mass": 30}]})",
                       10'000);
  expect_the_reference("fast, cells, crowded, scanning giants", R"({
      "box": {"min": [0, 0], "max": [20, 20]}, "gravity": [0, -0.1],
      "gas": [{"disks": 200, "radius": 0}, {"disks": 4, "radius": 2}]})",
                       10'000);
  expect_the_reference("fast, cells, crowded", R"({
      "box": {"min": [0, 0], "max": [20, 20], "periodic": true}, "gas": {"disks": 200, "radius": 0},
      "obstacles": [{"circle": {"center": [1, 2], "radius": 3}}, {"segment": [[8, 8], [15, 12]]}]})",
                       10'000);
}

TEST(OneTrajectory, TheGeneralLoopTakesWellsAndAStreamThatFliesOff) {
  expect_the_reference("general, lists", R"({"box": {"periodic": [true, false]},
      "gas": {"disks": 100, "packing": 0.4},
      "pairs": [{"kinds": ["*", "*"], "well": {"range": 1.5, "depth": 1}}]})",
                       3'000);
  expect_the_reference("general, trees", R"({"gravity": [0, -0.01],
      "obstacles": [{"circle": {"center": [12, 0.5], "radius": 3}}],
      "sources": [{"rate": 4, "temperature": 0.05, "region": {"min": [-1, -4], "max": [1, 4]},
                   "disk": {"radius": 0.1, "velocity": [2, 0]}}]})",
                       1'500);
}

TEST(OneTrajectory, ListsGoAlongWithAGasThatDriftsOrFalls) {
  for (
      const char* json : {
          R"({"box": {"periodic": true}, "gas": {"disks": 150, "packing": 0.4, "drift": [30, -12]}})",
          R"({"box": {"periodic": [true, false]}, "gas": {"disks": 150, "packing": 0.3, "drift": [-20, 0]}})",
          R"({"box": {"periodic": true}, "gravity": [0.5, -4], "gas": {"disks": 100, "packing": 0.5}})",
          R"({"box": {"periodic": [true, false]}, "gravity": [3, -0.1], "gas": {"disks": 100, "packing": 0.5}})",
      }) {
    expect_the_reference("fast, drifting lists", json, 40'000);
  }
}

TEST(OneTrajectory, FewDisksFindTheirWayAmongManyObstacles) {
  std::string pegs;
  for (int peg = 0; peg < 81; ++peg)
    pegs += fmt::format(R"({{"circle": {{"center": [{}, {}], "radius": 0.7}}}},)", 2 + 3 * (peg % 9),
                        2 + 3 * (peg / 9));
  std::string corners = "[29, 14]";
  for (int corner = 1; corner < 70; ++corner)
    corners +=
        fmt::format(",[{}, {}]", 14 + 15 * std::cos(corner * 0.089), 14 + 15 * std::sin(corner * 0.089));
  pegs += R"({"segment": [[0.2, 0.4], [9, 0.6]]})";
  const std::string box = R"({"box": {"min": [-2, -2], "max": [30, 30], "periodic": [true, false]}, )";
  for (const std::string& obstacles : {pegs, R"({"polygon": [)" + corners + "]}"}) {
    for (const char* gravity : {"0", "-1"}) {
      for (const char* radius : {"0", "0.3"}) {
        expect_the_reference(
            "small",
            fmt::format(R"({}"gravity": [0, {}], "obstacles": [{}], "gas": {{"disks": 4, "radius": {}}}}})",
                        box, gravity, obstacles, radius),
            3'000);
      }
    }
  }
}

TEST(OneTrajectory, PistonsReachDisksThatWereFarFromThem) {
  expect_the_reference("fast, cells", R"({"gas": {"disks": 150, "temperature": 0.01},
      "box": {"min": [0, 0], "max": [90, 20], "wall_velocity": {"left": 0.5, "right": 0.3, "top": -0.01}}})",
                       12'000);
}

// With so many disks the fast engine uses cells, which must follow the walls.
TEST(OneTrajectory, CellsFollowWallsThatSwingOrFlyOff) {
  expect_the_reference(
      "fast, cells",
      R"({"gas": {"disks": 150}, "box": {"min": [0, 0], "max": [40, 20], "wall_mass": {"left": 2, "right": 30},
      "wall_force": {"left": 2, "right": -3}, "wall_vibration": {"top": {"amplitude": 4, "period": 30}}}})",
      12'000);
}

// The cloud outgrows its cells many times.
TEST(OneTrajectory, CellsFollowACloudThatSpreads) {
  const auto scene = [](const char* box, const char* gravity) {
    return fmt::format(R"({{"box": {{"min": [-50, -900], "max": [3000, 2000], {}}}, "gravity": {},
        "gas": {{"disks": 140, "region": {{"min": [0, 0], "max": [18, 18]}}}}}})",
                       box, gravity);
  };
  for (const std::string& json :
       {scene(R"("periodic": false)", "[0, 0]"), scene(R"("periodic": true)", "[0, 0]"),
        scene(R"("wall_mass": {"left": 5})", "[0, -0.001]")}) {
    expect_the_reference("fast, cells, over a cloud", json, 2'500);
  }
}

// The radii are too far apart for waves.
TEST(OneTrajectory, DisksThatHardlyEverMeetGetWideCells) {
  expect_the_reference("fast, cells, crowded", R"({"box": {"min": [0, 0], "max": [4000, 4000]},
      "gas": {"disks": 2500, "radius": 0.02, "max_radius": 0.08}})",
                       2'500);
}

// Pegs that stand alone, touch each other or a wall, or lie across a periodic edge.
TEST(OneTrajectory, CellsFindTheFirstOfTheirPegs) {
  std::string pegs = R"({"circle": {"center": [0.2, 1], "radius": 0.5}}, {"segment": [[14, 1], [17, 1.5]]})";
  for (int peg = 0; peg < 36; ++peg) {
    pegs += fmt::format(R"(,{{"circle": {{"center": [{}, {}], "radius": {}}}}})", 2 + 4 * (peg % 6),
                        4 + 4 * (peg / 6), peg % 7 < 2 ? 2 : 0.6);
  }
  for (const char* gas :
       {R"("disks": 90, "radius": 0.3)", R"("disks": 60, "radius": 0.1, "max_radius": 0.5)"}) {
    expect_the_reference("fast, cells",
                         fmt::format(R"({{"obstacles": [{}], "gas": {{{}}},
        "box": {{"min": [0, 0], "max": [24, 27], "periodic": [true, false]}}}})",
                                     pegs, gas),
                         4'000);
  }
}

// Dividers of this mass at every multiple of `spacing`, as JSON, each followed by a comma.
std::string dividers(const char* axis, int count, double spacing, double mass) {
  std::string list;
  for (int place = 1; place <= count; ++place)
    list += fmt::format(R"({{"{}": {}, "mass": {}}},)", axis, place * spacing, mass);
  return list;
}

TEST(OneTrajectory, ManyDividersMeetTheirDisksAndEachOther) {
  const auto scene = [](std::string list, const char* rest) {
    list.pop_back();
    return fmt::format(R"({{"box": {{"min": [0, 0], "max": [40, 24], "dividers": [{}]}}, {}}})", list, rest);
  };
  expect_the_reference("fast, cells", scene(dividers("x", 9, 4, 30), R"("gas": {"disks": 130})"), 2'500);
  expect_the_reference("fast, cells",
                       scene(dividers("x", 3, 10, 0.5) + dividers("y", 3, 6, 5),
                             R"("gravity": [0.01, -0.1], "gas": {"disks": 90})"),
                       2'500);
  // A point's shell takes in many dividers, and those with no point between them meet.
  expect_the_reference("fast, lists", scene(dividers("y", 23, 1, 2), R"("gas": {"disks": 30, "radius": 0})"),
                       4'000);
}

TEST(OneTrajectory, GasOnATableSlidesRollsAndStops) {
  const auto scene = [](const char* table, const char* rest) {
    return fmt::format(R"({{"table": {{"g": 1, {}}}, {}}})", table, rest);
  };
  const char* balls = R"("sliding": 0.05, "rolling": 0.002, "spinning": 0.01)";
  expect_the_reference("general, cells", scene(balls, R"("box": {}, "gas": {"disks": 80, "packing": 0.3})"),
                       2'000);
  expect_the_reference("general, cells", scene(R"("sliding": 0.005)", R"("box": {"periodic": true},
      "gas": {"disks": 60, "packing": 0.05, "max_radius": 0.7, "temperature": 4})"),
                       1'000);
  expect_the_reference("general, cells", scene(balls, R"("restitution": 0.9, "friction": 0.2,
      "box": {"min": [0, 0], "max": [20, 12], "dividers": [{"x": 8, "mass": 3}],
              "wall_temperature": {"left": 2}}, "gas": {"disks": 60})"),
                       2'000);
  expect_the_reference("general, lists", scene(balls, R"("box": {"min": [0, 0], "max": [16, 16]},
      "obstacles": [{"circle": {"center": [3, 3], "radius": 1}, "absorbs": true}],
      "gas": {"disks": 90, "temperature": 4})"),
                       1'500);
}

}  // namespace
}  // namespace carom::testing
