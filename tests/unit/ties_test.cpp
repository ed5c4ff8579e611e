// Contacts of one instant: by default a symmetric hit is symmetric, on every engine.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <set>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "physics/random.hpp"
#include "random_scenes.hpp"

namespace carom::testing {
namespace {

// A cue ball that flies along the x axis at a triangle of touching disks, with the apex at the origin.
Scene straight_break(int rows) {
  Scene scene;
  scene.disks.push_back({{-2, 0}, {4, 0}, 0.5, 1.0, {}});
  for (int row = 0; row < rows; ++row) {
    for (int place = 0; place <= row; ++place)
      scene.disks.push_back({{row * std::numbers::sqrt3 / 2, place - row / 2.0}, {}, 0.5, 1.0, {}});
  }
  return scene;
}

std::size_t mirror_in_break(std::size_t index) {
  std::size_t first = 1;
  std::size_t count = 1;
  for (; index >= first + count; ++count) first += count;
  return index == 0 ? 0 : 2 * first + count - 1 - index;
}

// The most by which a velocity, or a spin times the radius, differs from its mirror image across `axis`.
double lopsidedness(const Simulation& simulation, Vec2 axis = {1, 0}) {
  double most = 0;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState one = simulation.disk(index);
    const DiskState two = simulation.disk(mirror_in_break(index));
    most =
        std::max({most, std::abs(dot(one.velocity - two.velocity, axis)),
                  std::abs(cross(axis, one.velocity + two.velocity)), std::abs(one.spin.z + two.spin.z) / 2});
  }
  return most;
}

Simulation after(const std::string& json, double time) {
  Simulation simulation(parse_scene(json, "test"));
  EXPECT_EQ(simulation.run({.until = time}), Outcome::reached_time);
  return simulation;
}

TEST(Ties, ARackOfHundredsBreaksSymmetricallyAndKeepsItsEnergy) {
  Simulation simulation(straight_break(20));
  simulation.run({.until = 0.26});
  EXPECT_LT(lopsidedness(simulation), 1e-9);
  EXPECT_NEAR(simulation.kinetic_energy(), 8, 1e-11);
  EXPECT_GT(simulation.totals().grouped_contacts, 200U);
}

TEST(Ties, ABreakIsSymmetricWhereverItLiesAndHoweverRoughOrSoft) {
  for (std::uint64_t seed = 0; seed < trials(24); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, Random::Purpose::example, 0);
    Scene scene = straight_break(2 + int(seed % 4));
    const Vec2 axis = random.direction();
    const Vec2 origin = random.normal() * 30;
    const auto turned = [&](Vec2 v) { return axis * v.x + Vec2{-axis.y, axis.x} * v.y; };
    for (Disk& disk : scene.disks) {
      disk.position = origin + turned(disk.position);
      disk.velocity = turned(disk.velocity);
    }
    scene.restitution = std::array{1.0, 0.9, 0.5}[seed % 3];
    scene.friction = seed % 5 < 2 ? 0.2 : 0;
    Simulation simulation(scene);
    simulation.run({.until = 0.25 + 1e-4});
    EXPECT_LT(lopsidedness(simulation, axis), 1e-7);
    EXPECT_LT(simulation.kinetic_energy(), 8 * (1 + 1e-12));
    EXPECT_NEAR(simulation.ledger().balance(), simulation.kinetic_energy(), 1e-11);
  }
}

// The outer contacts share no disk, and come first. The inner one then closes at twice (1 + e) / 2.
TEST(Ties, TwoBlowsOnTheEndsOfARowMeetInItsMiddle) {
  const Simulation simulation = after(R"({"restitution": 0.5, "disks": [
      {"position": [-1.9, 0], "velocity": [1, 0]}, {"position": [0.1, 0]}, {"position": [1.1, 0]},
      {"position": [3.1, 0], "velocity": [-1, 0]}]})",
                                      1.5);
  EXPECT_NEAR(simulation.disk(0).velocity.x, -simulation.disk(3).velocity.x, 1e-12);
  EXPECT_NEAR(simulation.disk(1).velocity.x, -simulation.disk(2).velocity.x, 1e-12);
  EXPECT_LT(simulation.disk(0).velocity.x, 0);
}

// Two masses 1 at the speed 1 act on a mass 2 as one equal mass would: they stop, and it leaves at 1.
TEST(Ties, TwoDisksThatHitAFreeWallAtOnceShareItsRecoil) {
  const Simulation simulation = after(R"({"box": {"min": [0, 0], "max": [10, 10], "wall_mass": {"right": 2}},
      "disks": [{"position": [8.5, 3], "velocity": [1, 0]}, {"position": [8.5, 7], "velocity": [1, 0]}]})",
                                      2);
  EXPECT_NEAR(simulation.disk(0).velocity.x, 0, 1e-14);
  EXPECT_NEAR(simulation.disk(1).velocity.x, 0, 1e-14);
}

TEST(Ties, TwoStringsThatTightenAtOnceSendADiskStraightBack) {
  const Simulation simulation = after(R"({"disks": [{"position": [0, -3], "velocity": [0, -1]}],
      "bonds": [{"disk": 0, "anchor": [-3, 0], "length": 5}, {"disk": 0, "anchor": [3, 0], "length": 5}]})",
                                      2);
  EXPECT_LT(length(simulation.disk(0).velocity - Vec2{0, 1}), 1e-13);
}

// Each of the two is left with cos 30° of the striker's speed v along its normal, so 1 = v + 2 v cos² 30°.
TEST(Ties, ADiskSticksToTwoAtOnce) {
  Scene scene = straight_break(2);
  scene.disks.erase(scene.disks.begin() + 1);
  scene.disks[0].velocity = {1, 0};
  scene.stick = true;
  Simulation simulation(scene);
  simulation.run({.until = 2.001});
  EXPECT_LT(length(simulation.disk(0).velocity - Vec2{0.4, 0}), 1e-13);
  EXPECT_EQ(simulation.totals().collisions, 2U);
}

// After the rebound at (1, 1) it slips by 1 − r ω on the floor, and by 1 + r ω on the side wall. Coulomb's
// limit is f J = 0.2 at each, and both turn it back by 0.2 / (k r).
TEST(Ties, ASpinningDiskRubsOnBothWallsOfACorner) {
  const Simulation simulation = after(R"({"box": {"min": [0, 0], "max": [10, 10]}, "wall_friction": 0.1,
      "disks": [{"position": [1.5, 1.5], "velocity": [-1, -1], "spin": 20}]})",
                                      2);
  EXPECT_LT(length(simulation.disk(0).velocity - Vec2{0.8, 1.2}), 1e-13);
  EXPECT_NEAR(simulation.disk(0).spin.z, 20 - 2 * 0.8, 1e-12);
}

// The normal impulse of each contact is 0.4 √3, as for smooth disks, and each slips.
TEST(Ties, ASpinningDiskTurnsBothThatItHits) {
  Scene scene = straight_break(2);
  scene.disks.erase(scene.disks.begin() + 1);
  scene.disks[0].velocity = {1, 0};
  scene.disks[0].spin.z = 20;
  scene.friction = 0.1;
  Simulation simulation(scene);
  simulation.run({.until = 2.1});
  const double turn = 0.1 * 0.4 * std::numbers::sqrt3 / (0.5 * 0.5);
  EXPECT_NEAR(simulation.disk(0).spin.z, 20 - 2 * turn, 1e-12);
  EXPECT_NEAR(simulation.disk(1).spin.z, -turn, 1e-12);
  EXPECT_NEAR(simulation.disk(2).spin.z, -turn, 1e-12);
}

TEST(Ties, EachEntryOfAGroupKeepsMomentumAndNamesItsGroup) {
  Scene scene = straight_break(4);
  scene.friction = 0.2;
  Simulation simulation(scene);
  std::vector<Collision> log;
  simulation.run({.until = 0.3}, &log);
  std::vector<Vec2> velocities;
  for (const Disk& disk : scene.disks) velocities.push_back(disk.velocity);
  std::set<std::uint64_t> groups;
  for (const Collision& entry : log) {
    const Vec2 before = entry.first.velocity_before + entry.second.velocity_before;
    EXPECT_LT(length(entry.first.velocity_after + entry.second.velocity_after - before), 1e-14);
    for (const Party& party : {entry.first, entry.second}) {
      EXPECT_EQ(party.velocity_before, velocities[party.number]);
      velocities[party.number] = party.velocity_after;
    }
    EXPECT_EQ(entry.group_number() > 0, entry.rule == Collision::Rule::together);
    groups.insert(entry.group_number());
  }
  EXPECT_GT(groups.size(), 2U);
}

TEST(Ties, AStraightWallOfSegmentsIsStraightAtItsJoint) {
  for (const Simultaneous rule : {Simultaneous::symmetric, Simultaneous::together}) {
    for (const double radius : {0.0, 0.25}) {
      for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const Vec2 along = Random(seed, Random::Purpose::example, 0).direction();
        const Vec2 up{-along.y, along.x};
        Scene scene;
        scene.simultaneous = rule;
        scene.obstacles = {Segment{along * -5, along}, Segment{along, along * 5}};
        scene.disks.push_back({up * (1 + radius), along - up, radius, 1.0, {}});
        Simulation simulation(scene);
        simulation.run({.until = 2});
        EXPECT_LT(length(simulation.disk(0).velocity - (along + up)), 1e-9) << radius << ' ' << seed;
      }
    }
  }
}

TEST(Ties, APointDoesNotMeetASegmentThatEndsBehindTheWallThatItHits) {
  const Simulation simulation =
      after(R"({"obstacles": [{"segment": [[1, 0], [1, -5]]}, {"segment": [[-5, 0], [5, 0]]}],
      "disks": [{"position": [0, 1], "velocity": [1, -1], "radius": 0}]})",
            2);
  EXPECT_EQ(simulation.disk(0).velocity, (Vec2{1, 1}));
}

TEST(Ties, ContactsAtRightAnglesKeepTheirOwnRestitutions) {
  const Simulation carts = after(R"({"box": {"min": [0, 0], "max": [10, 10]}, "gravity": [0, -9.81],
      "restitution": 0.9, "wall_restitution": 0,
      "disks": [{"position": [2, 0.5], "velocity": [1, 0]}, {"position": [3, 0.5]}]})",
                                 1);
  EXPECT_NEAR(carts.disk(1).velocity.x, 0.95, 1e-12);
  const Simulation corner = after(R"({"box": {"min": [0, 0], "max": [10, 10]}, "wall_restitution": 0,
      "obstacles": [{"segment": [[3, 0], [3, 5]], "restitution": 1}],
      "disks": [{"position": [4.5, 1.5], "velocity": [-1, -1]}]})",
                                  2);
  EXPECT_LT(length(corner.disk(0).velocity - Vec2{1, 0}), 1e-13);
}

// The shoulder turns the disk back as two hard disks would, whose normals have the sine 0.8 / 1.5.
TEST(Ties, TheEdgesOfTwoWellsAreMetAtOnce) {
  for (const double depth : {-5.0, -0.05, 0.3, 1.0}) {
    SCOPED_TRACE(depth);
    Scene scene =
        parse_scene(R"({"pairs": [{"kinds": ["a", "b"], "well": {"range": 1.5, "depth": 1}}], "disks": [
        {"position": [-4, 0], "velocity": [1, 0], "kind": "a"}, {"position": [0, 0.8], "kind": "b"},
        {"position": [0, -0.8], "kind": "b"}]})",
                    "test");
    scene.pairs[0].well->depth = depth;
    Simulation simulation(scene);
    simulation.run({.until = 6});
    EXPECT_NEAR(simulation.disk(0).velocity.y, 0, 1e-12);
    EXPECT_NEAR(simulation.kinetic_energy() + simulation.potential_energy(), 0.5, 1e-12);
    const double twice_cosine_squared = 2 * (1 - 0.8 * 0.8 / (1.5 * 1.5));
    if (depth == -5) {
      EXPECT_NEAR(simulation.disk(0).velocity.x, (1 - twice_cosine_squared) / (1 + twice_cosine_squared),
                  1e-9);
    }
  }
}

TEST(Ties, AChangeOfKindLeavesASymmetricHitAsItIs) {
  const Simulation simulation = after(R"({"reactions": [{"from": ["a", "b"], "to": ["a", "c"]}], "disks": [
      {"position": [-2, 0], "velocity": [1, 0], "kind": "a"}, {"position": [0.8660254037844386, 0.5], "kind": "b"},
      {"position": [0.8660254037844386, -0.5], "kind": "b"}]})",
                                      3);
  EXPECT_LT(length(simulation.disk(0).velocity - Vec2{-0.2, 0}), 1e-13);
  EXPECT_EQ(simulation.totals().reactions.at(0), 2U);
}

// Disks on the sites of a square lattice, with a few whole-numbered velocities, tie again and again.
Scene scene_full_of_ties(std::uint64_t seed, int side) {
  Random random(seed, Random::Purpose::example, 0);
  Scene scene;
  const double spacing = seed % 2 == 0 ? 1.25 : 1;
  const double width = spacing * side + 1;
  scene.box = Box{Bounds{{0, 0}, {width, width}}, {seed % 3 == 0, seed % 4 == 0}};
  for (int site = 0; site < side * side; ++site) {
    const auto [row, column] = std::div(site, side);
    const auto step = [&] { return std::floor(3 * random.uniform().x) - 1; };
    if (random.uniform().x < 0.4) continue;
    scene.disks.push_back({{1 + spacing * column, 1 + spacing * row}, {step(), step()}, 0.5, 1.0, {}});
  }
  if (seed % 5 == 1) scene.restitution = 0.8;
  if (seed % 5 == 2) scene.friction = scene.wall_friction = 0.3;
  if (seed % 7 == 3 && !scene.box->periodic[0]) scene.box->wall_mass[1] = 3;
  if (seed % 6 == 4) scene.pairs = {{.kinds = {"*", "*"}, .well = Well{1.75, 0.2}}};
  if (seed % 7 == 5) scene.simultaneous = Simultaneous::together;
  return scene;
}

TEST(Ties, EveryEngineFindsTheSameGroups) {
  Tally grouped;
  for (std::uint64_t seed = 0; seed < trials(40); ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = scene_full_of_ties(seed, seed % 8 < 4 ? 4 : 14);
    Simulation reference(scene, {.engine = Options::Engine::reference});
    reference.run({.until = 2.25});
    grouped.count(reference.totals().grouped_contacts > 0);
    for (const Options& options :
         {Options{}, Options{.simd = "off"}, Options{.simd = instruction_sets().front()},
          Options{.threads = 2, .halo = 4}}) {
      Simulation simulation(scene, options);
      for (const double time : {0.25, 0.5, 2.25}) simulation.run({.until = time});
      EXPECT_EQ(simulation.fingerprint(), reference.fingerprint());
      EXPECT_EQ(simulation.totals().grouped_contacts, reference.totals().grouped_contacts);
    }
  }
  EXPECT_TRUE(grouped.at_least(0.7));
}

// Bernoulli's problem, where the two tiles meet, in a gas that is otherwise far from it.
TEST(Ties, AGasKeepsItsThreadsThroughAGroup) {
  Scene scene = straight_break(2);
  scene.disks.erase(scene.disks.begin() + 1);
  scene.box = Box{Bounds{{-100, -100}, {100, 100}}, {true, true}};
  Random random(1, Random::Purpose::example, 0);
  for (int site = 0; site < 100 * 100; ++site) {
    const auto [row, column] = std::div(site, 100);
    const Vec2 place{2.0 * column - 99, 2.0 * row - 99};
    if (length(place) > 8) scene.disks.push_back({place, random.normal(), 0.5, 1.0, {}});
  }
  Simulation serial(scene, {.threads = 1});
  Simulation tiled(scene, {.threads = 2});
  serial.run({.until = 3});
  tiled.run({.until = 3});
  EXPECT_EQ(serial.totals().grouped_contacts, 2U);
  EXPECT_EQ(tiled.totals().grouped_contacts, 2U);
  EXPECT_EQ(tiled.fingerprint(), serial.fingerprint());
  EXPECT_EQ(tiled.teamwork().why_serial, "");
}

}  // namespace
}  // namespace carom::testing
