// Steps and changes in a user's loop, and ensembles.
#include <gtest/gtest.h>

#include <random>
#include <sstream>

#include "carom/checkpoint.hpp"
#include "carom/ensemble.hpp"
#include "carom/scene_json.hpp"
#include "carom/snapshot.hpp"
#include "random_scenes.hpp"
#include "scene/json/compose.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

const Scene steered_gas = parse_scene(R"({"box": {}, "gas": {"disks": 6, "packing": 0.3}})", "gas");

std::vector<Vec2> random_vectors(std::size_t count, double size, std::mt19937& random) {
  std::vector<Vec2> vectors(count);
  for (Vec2& vector : vectors)
    vector = Vec2{double(random() % 201) - 100, double(random() % 201) - 100} * (size / 100);
  return vectors;
}

Simulation through_a_checkpoint(const Simulation& simulation) {
  std::stringstream bytes;
  write_checkpoint(bytes, Experiment(simulation));
  return read_checkpoint(bytes, "bytes").simulation;
}

TEST(Stepping, AnImpulseAddsItselfOverTheMass) {
  Simulation pair(parse_scene(
      R"({"disks": [{"position": [0, 0], "velocity": [1, 0], "mass": 4}, {"position": [0, 9], "mass": "infinite"}]})",
      "pair"));
  pair.change(Change::ApplyImpulses{std::nullopt, {{2, -8}, {5, 5}}});
  pair.advance(2);
  EXPECT_EQ(pair.disk(0).position, (Vec2{3, -4}));
  EXPECT_EQ(pair.disk(1).velocity, Vec2{});
  EXPECT_EQ(pair.ledger().added_by_changes, 0.5 * 4 * (1.5 * 1.5 + 2 * 2) - 0.5 * 4);
}

TEST(Stepping, BadValuesChangeNothing) {
  Simulation simulation(steered_gas);
  simulation.advance(1);
  const std::string before = simulation.fingerprint();
  const std::vector<std::uint32_t> two{0, 1};
  for (const Change::Action& bad : std::vector<Change::Action>{
           Change::SetVelocities{std::nullopt, {{1, 0}}}, Change::SetVelocities{two, {{1, 0}}},
           Change::SetVelocities{two, {{1, 0}, {never, 0}}},
           Change::ApplyImpulses{{{0, 6}}, {{1, 0}, {1, 0}}}})
    EXPECT_THROW(simulation.change(bad), InputError);
  EXPECT_THROW(simulation.advance(-1), InputError);
  EXPECT_EQ(simulation.fingerprint(), before);
  EXPECT_TRUE(simulation.scene().changes.empty());
}

// The twin is copied before each change, so that it has a new World and a new engine after each, and the
// reference engine replays the record. The scenes have changes of their own, and some of those repeat.
TEST(Stepping, ASteeredRunKeepsItsBitsInCopiesReplaysAndCheckpoints) {
  int steps = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Simulation live(testing::random_world_scene(seed));
    Simulation twin = live;
    const double speed = std::max(inventory(live).speed, 1e-3);
    const double duration = inventory(live).length / speed / 2;
    for (int step = 0; step < 48; ++step, ++steps) {
      // In most of the short steps the small engine sees that nothing can happen, and predicts nothing.
      const Stop stop{.until = live.time() + duration / (step % 3 == 0 ? 1 : 16), .effort = 20'000};
      if (live.run(stop) != Outcome::reached_time || live.size() == 0) break;
      twin.run({.until = stop.until});
      const std::vector<std::uint32_t> one{live.disk(random() % live.size()).number};
      const std::vector<Change::Action> actions{
          Change::SetVelocities{one, random_vectors(1, speed, random)},
          Change::ApplyImpulses{std::nullopt, random_vectors(live.size(), speed / 64, random)},
          Change::ScaleVelocities{-1}, Change::SetRestitution{1}};
      const Change::Action& action = actions[random() % 7 % 4];
      live.change(action);
      twin.change(action);
      twin = step == 12 ? through_a_checkpoint(twin) : Simulation(twin);
    }
    if (live.run({.until = live.time(), .effort = 20'000}) != Outcome::reached_time) continue;
    Simulation replay(live.scene(), {.engine = Options::Engine::reference});
    for (Simulation* other : {&twin, &replay}) {
      other->run({.until = live.time()});
      EXPECT_EQ(other->fingerprint(), live.fingerprint());
      EXPECT_EQ(other->ledger().added_by_changes, live.ledger().added_by_changes);
    }
    EXPECT_EQ(to_json(twin.scene()), to_json(live.scene()));
  }
  EXPECT_GT(steps, 3000);
}

TEST(Stepping, ChangesByHandGoAmongTheScenesOwnAndItsRepeats) {
  Scene scene = steered_gas;
  scene.changes = {{1.5, Change::ScaleVelocities{-1}, 1}, {4, Change::SetGravity{{0, -1}}}};
  Simulation live(scene);
  for (int step = 1; step <= 3; ++step) {
    live.advance(1);
    live.change(Change::SetVelocity{0, {double(step), 0}});
  }
  std::vector<double> times;
  for (const Change& change : live.scene().changes) times.push_back(change.time);
  EXPECT_EQ(times, (std::vector<double>{1, 1.5, 2, 3, 4}));
  std::array others{Simulation(live.scene()), through_a_checkpoint(live),
                    Snapshot(live).resume(shared_scene(live))};
  live.run({.until = 7});
  for (Simulation& other : others) {
    other.run({.until = 7});
    EXPECT_EQ(other.fingerprint(), live.fingerprint());
  }
}

// The first sets off a collision at its own instant, which comes before the second.
TEST(Stepping, ChangesMadeTogetherReplayWhereDisksTouch) {
  Simulation live(parse_scene(R"({"disks": [{"position": [0, 0]}, {"position": [1, 0]}]})", "pair"));
  live.change_all({Change::SetVelocity{0, {1, 0}}, Change::SetVelocity{1, {0, 2}}});
  Simulation replay(live.scene());
  for (Simulation* each : {&live, &replay}) {
    each->run({.until = 1});
    EXPECT_EQ(each->disk(0).velocity, Vec2{});
    EXPECT_EQ(each->disk(1).velocity, (Vec2{0, 2}));
  }
}

TEST(Stepping, ACollisionBetweenTwoChangesIsLoggedOnceAndARefusalLeavesItToCome) {
  Simulation live(parse_scene(R"({"disks": [{"position": [0, 0]}, {"position": [1, 0]}]})", "pair"));
  live.change(Change::SetVelocity{0, {1, 0}});
  EXPECT_THROW(live.change(Change::SetVelocity{7, {1, 0}}), InputError);
  EXPECT_EQ(live.disk(0).velocity, (Vec2{1, 0}));
  live.change(Change::ScaleVelocities{2});
  live.change_all({Change::ScaleVelocities{2}, Change::ScaleVelocities{2}});
  std::vector<Collision> log;
  live.advance(1, &log);
  live.advance(1, &log);
  ASSERT_EQ(log.size(), 1);
  EXPECT_EQ(log[0].second.velocity_after, (Vec2{1, 0}));
}

TEST(Stepping, CopiesShareALongRecordAndThenPart) {
  constexpr std::size_t changes = 200'000;  // destroyed one within the other, these would overflow the stack
  Simulation live(parse_scene(R"({"disks": [{"position": [0, 0]}]})", "one"));
  for (std::size_t step = 0; step < changes; ++step) live.change(Change::SetVelocity{0, {1, 0}});
  EXPECT_TRUE(state_of(live).surroundings.changes.empty());
  Simulation twin = live;
  twin.change(Change::ScaleVelocities{2});
  EXPECT_EQ(live.scene().changes.size(), changes);
  EXPECT_EQ(twin.scene().changes.size(), changes + 1);
}

TEST(Stepping, WithoutARecordTheSceneIsRefusedAndTheRestGoesOn) {
  Simulation live(steered_gas, {.record_changes = false});
  EXPECT_EQ(to_json(live.scene()), to_json(steered_gas));
  live.advance(1);
  live.change(Change::ScaleVelocities{2});
  Simulation resumed = through_a_checkpoint(live);
  for (Simulation* each : {&live, &resumed}) {
    each->change(Change::SetFriction{0.5});
    each->advance(3);
    EXPECT_THROW(static_cast<void>(each->scene()), InputError);
  }
  EXPECT_EQ(resumed.fingerprint(), live.fingerprint());
}

TEST(Stepping, ASceneThatIsNoLongerSteeredGetsItsOwnEngineBack) {
  Simulation live(parse_scene(
      R"({"box": {}, "table": {"g": 1, "sliding": 0.0001}, "gas": {"disks": 10, "packing": 0.3}})", "pucks"));
  for (int step = 0; step < 3; ++step) {
    live.change(Change::SetVelocity{0, {1, 0}});
    live.advance(0.01);
  }
  EXPECT_EQ(live.engine_choice().engine, "reference");
  live.advance(50);
  EXPECT_EQ(live.engine_choice().engine, "general");
}

TEST(Ensemble, EachCopyIsASimulationWithItsSeedOnAnyThreads) {
  constexpr std::size_t count = 40;
  for (const std::uint32_t threads : {1U, 3U}) {
    Ensemble many(steered_gas, count, 5, {.threads = threads});
    std::vector<Simulation> each;
    for (std::size_t copy = 0; copy < count; ++copy) each.emplace_back(with_seed(steered_gas, 5 + copy));
    std::mt19937 random(1);
    for (int step = 0; step < 12; ++step) {
      const std::vector<std::uint32_t> disks{4, 1};
      const std::vector<Vec2> values = random_vectors(2 * count, 2, random);
      std::vector<std::uint8_t> mask(count);
      for (std::uint8_t& is_chosen : mask) is_chosen = random() % 2;
      many.set_velocities(values, {disks, mask});
      many.apply_impulses(values, {disks});
      std::vector<BatchEvent> events;
      many.advance(0.5 * (step + 1), &events);  // a longer step than the last is shared among threads
      auto event = events.begin();
      for (std::size_t copy = 0; copy < count; ++copy) {
        const std::vector<Vec2> own{values[2 * copy], values[2 * copy + 1]};
        if (mask[copy] != 0) each[copy].change(Change::SetVelocities{disks, own});
        each[copy].change(Change::ApplyImpulses{disks, own});
        std::vector<Collision> log;
        each[copy].advance(0.5 * (step + 1), &log);
        for (const Collision& collision : log) {
          ASSERT_NE(event, events.end());
          EXPECT_EQ(std::pair(event->scene, event->event.time),
                    std::pair(std::int64_t(copy), collision.time));
          ++event;
        }
        EXPECT_EQ(many.positions()[copy * 6 + 3], each[copy].disk(3).position);
        EXPECT_EQ(many[copy].fingerprint(), each[copy].fingerprint());
      }
      EXPECT_EQ(event, events.end());
    }
  }
}

TEST(Ensemble, AResetTakesTheNextSeedAndDropsTheActionsThatWait) {
  Ensemble many(steered_gas, 3);
  many.advance(1);
  many.set_velocities(std::vector<Vec2>(18), {});
  many.reset(std::vector<std::uint8_t>{0, 1, 1});
  EXPECT_EQ(many.seed(2), 4);
  EXPECT_EQ(many[0].kinetic_energy(), 0);
  EXPECT_EQ(many[2].fingerprint(), Simulation(with_seed(steered_gas, 4)).fingerprint());
}

TEST(Ensemble, NoSeedIsTakenTwiceUnasked) {
  Ensemble many({with_seed(steered_gas, 2), with_seed(steered_gas, 3)});
  many.reset(std::vector<std::uint8_t>{1, 0});
  EXPECT_EQ(many.seed(0), 4);
  many.reset(std::vector<std::uint8_t>{1, 0}, std::vector<std::uint64_t>{5});
  many.reset(std::vector<std::uint8_t>{0, 1});
  EXPECT_EQ(many.seed(1), 6);
}

TEST(Ensemble, AnActionPassesOverADiskThatGoesAtThatInstant) {
  Scene scene = steered_gas;
  scene.changes = {{0, Change::RemoveDisk{1}}};
  Ensemble many(scene, 1);
  many.set_velocities(std::vector<Vec2>(6), {});
  many.advance(1);
  EXPECT_EQ(many[0].size(), 5);
  EXPECT_EQ(many[0].kinetic_energy(), 0);
}

TEST(Ensemble, ACopyThatIsCrushedDoesNotHoldUpTheOthers) {
  const Scene free =
      parse_scene(R"({"box": {"min": [0, 0], "max": [4, 4]}, "disks": [{"position": [2, 2]}]})", "box");
  Scene crushed = free;
  crushed.box->wall_velocity[1] = -1;
  Ensemble many({crushed, free});
  EXPECT_THROW(many.advance(5), CannotGoOn);
  EXPECT_TRUE(many.is_stuck(0));
  EXPECT_EQ(many[1].time(), 5);
  many.reset(std::vector<std::uint8_t>{1, 0});
  many.advance(1);
  EXPECT_EQ(many[0].time(), 1);
}

}  // namespace
}  // namespace carom
