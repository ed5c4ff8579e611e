// Waves give the reference engine's bits, also with settings that make them go wrong all the time.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "digest.hpp"
#include "dynamics/epochs/epochs.hpp"
#include "dynamics/run/trajectory.hpp"
#include "dynamics/state/observe.hpp"
#include "dynamics/state/state_fields.hpp"
#include "fast/fast_engine.hpp"
#include "random_scenes.hpp"
#include "recipes/expand.hpp"

namespace carom::testing {
namespace {

const WaveSettings eager{.fewest_disks = 2, .stays_at_any_cost = true};

// All that a run has come to: its disks, its clock and totals, and what it has logged.
struct Result {
  std::uint64_t disks = 0;
  std::string globals;
  std::string log;

  friend bool operator==(const Result&, const Result&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Result& result) {
    return out << result.disks << ' ' << result.log << ' ' << result.globals;
  }
};

template <class MakeEngine>
Result result_of(const Start& start, std::span<const Stop> stops, bool logs, MakeEngine make_engine) {
  Trajectory trajectory(initial_state(start), [&](State& now, std::optional<World>& world) {
    return make_engine(world.emplace(now));
  });
  std::vector<Collision> log;
  for (const Stop& stop : stops) trajectory.run(stop, logs ? &log : nullptr);
  const State& state = trajectory.state();
  std::uint64_t disks = fingerprint(state);
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const Body& body = state.bodies[disk];
    disks = hash_columns(state, disk, disks * 31 + (std::uint64_t{body.events} << 32U | body.partner));
  }
  return {disks, globals_json(state), digest_of(log)};
}

// With each instruction set that has waves. Returns the work of them all.
WaveCounts expect_waves_to_give(const Result& expected, const Start& start, std::span<const Stop> stops,
                                bool logs, const WaveSettings& settings) {
  WaveCounts counts;
  for (const std::string& set : instruction_sets()) {
    if (set == "off") continue;
    const FastEngineOptions options{.simd = set, .waves = settings, .wave_counts = &counts};
    EXPECT_EQ(result_of(start, stops, logs, [&](World& world) { return make_fast_engine(world, options); }),
              expected)
        << set;
  }
  return counts;
}

WaveCounts expect_the_reference_from_waves(const Start& start, std::uint64_t events,
                                           const WaveSettings& settings = eager) {
  const std::array stops{Stop{.events = std::min(events, trials(events))}};
  return expect_waves_to_give(result_of(start, stops, false, make_reference_engine), start, stops, false,
                              settings);
}

Start start_of(const std::string& json) { return expand(parse_scene(json, "test")); }

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[engine_() % items.size()];
  }
  std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }

 private:
  std::mt19937_64 engine_;
};

// Any gas that waves take, in any units and anywhere in the plane.
std::string random_gas(Dice& dice, int disks) {
  const double unit = dice.one_of({1.0, 1.0, 3e-10, 7e6});
  const double speed = dice.one_of({1.0, 1.0, 1e-7, 400.0});
  const double widest = dice.one_of({1.0, 1.0, 1.4, 2.9});
  const double packing = dice.one_of({0.01, 0.1, 0.3, 0.5, widest == 1 ? 0.68 : 0.4});
  const double aspect = dice.one_of({1.0, 0.8, 1.7});
  const double width =
      unit * std::sqrt(disks * 0.785 * (1 + widest + widest * widest) / 3 / packing * aspect);
  const double low = unit * dice.one_of({0.0, 0.0, -17.3, 1e5});
  const int periodic = dice.one_of({0, 1, 2, 3, 3});
  const double gravity = dice.one_of({0.0, 0.0, 0.0, 0.5, 5.0}) * speed * speed / width;
  const std::string walls =
      periodic % 2 == 1
          ? ""
          : dice.one_of({std::string(),
                         fmt::format(R"(, "wall_temperature": {{"left": {}}})", 9 * speed * speed),
                         fmt::format(R"(, "wall_slide": {{"right": {}}})", speed)});
  return fmt::format(
      R"({{"box": {{"min": [{0}, {0}], "max": [{1}, {2}], "periodic": [{3}, {4}]{5}}}, "gravity": [{6}, {7}],
          "restitution": {8}, "wall_restitution": {9}, "simultaneous": "{10}",
          "gas": [{{"disks": {11}, "radius": {12}, "max_radius": {13}, "temperature": {14}, "mass": 1, "seed": {15}}},
                  {{"disks": 6, "radius": {12}, "temperature": {14}, "mass": {16}}}]}})",
      low, low + width, low + width / aspect, periodic % 2 == 1, periodic / 2 == 1, walls,
      gravity * dice.one_of({0.0, 0.3}), -gravity, dice.one_of({1.0, 1.0, 0.99, 0.7, 0.1}),
      dice.one_of({1.0, 1.0, 0.8}), dice.one_of({"symmetric", "in_turn", "together"}), disks, unit / 2,
      widest * unit / 2, speed * speed, dice.below(1000), dice.one_of({1.0, 0.02, 50.0}));
}

WaveSettings random_settings(Dice& dice) {
  using Choice = std::optional<double>;
  return {.fewest_disks = 2,
          .stays_at_any_cost = dice.one_of({true, true, true, false}),
          .events_per_wave = dice.one_of<Choice>({std::nullopt, 0.01, 0.3, 2}),
          .skin = dice.one_of<Choice>({std::nullopt, std::nullopt, 0.15, 50}),
          .row_height = dice.one_of<Choice>({std::nullopt, std::nullopt, 0.6, 1000})};
}

// Short stretches that end at a count or a time, and then a long one.
std::vector<Stop> random_stops(Dice& dice, const Start& start, std::uint64_t events) {
  const Scales scales = initial_state(start).scales;
  std::vector<Stop> stops;
  for (std::uint64_t stop = 1; stop <= 12; ++stop) {
    stops.push_back(
        dice.one_of({Stop{.collisions = stop * 40 + dice.below(40), .events = events},
                     Stop{.events = stop * 50 + dice.below(3)},
                     Stop{.until = double(stop) * scales.length / scales.speed, .events = events}}));
  }
  stops.push_back({.events = events});
  return stops;
}

TEST(Waves, GiveTheReferenceForAnyGasSettingsAndStops) {
  Tally undoing;
  for (std::uint64_t seed = 0; seed < trials(40); ++seed) {
    Dice dice(seed);
    const std::string json = random_gas(dice, dice.one_of({60, 100}));
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, json));
    const Start start = start_of(json);
    const std::vector<Stop> stops = random_stops(dice, start, 2500);
    const bool logs = seed % 4 == 0;
    const Result expected = result_of(start, stops, logs, make_reference_engine);
    const WaveSettings settings = random_settings(dice);
    const WaveCounts counts = expect_waves_to_give(expected, start, stops, logs, settings);
    // Otherwise so small a gas soon goes to the queue, and tests the handing over.
    if (settings.stays_at_any_cost) undoing.count(counts.undone > 0);
  }
  EXPECT_TRUE(undoing.at_least(0.8));
}

// Too many disks for the reference engine, over several epochs.
TEST(Waves, GiveTheBitsOfTheQueueInLargerGases) {
  for (std::uint64_t seed = 0; seed < trials(4); ++seed) {
    Dice dice(seed + 1'000'000);
    const int disks = dice.one_of({700, 1000});
    const std::string json = random_gas(dice, disks);
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, json));
    const Start start = start_of(json);
    const std::vector<Stop> stops = random_stops(dice, start, 150 * std::uint64_t(disks));
    const Result expected = result_of(start, stops, false, [](World& world) {
      return make_queue_engine(world, {}, world.state().clock.now);
    });
    EXPECT_GT(expect_waves_to_give(expected, start, stops, false, {}).undone, 0);
  }
}

TEST(Waves, UndoWhatVeryLongWavesGetWrong) {
  WaveSettings settings = eager;
  settings.events_per_wave = 3;
  const WaveCounts counts = expect_the_reference_from_waves(
      start_of(R"({"box": {"periodic": true}, "gas": {"disks": 144, "packing": 0.7}})"), 4000, settings);
  EXPECT_GT(counts.undone, counts.searches / 50);
  EXPECT_EQ(counts.turns_of_the_queue, 0);
}

TEST(Waves, LoseNoPairInRunsLongerThanAStrip) {
  WaveSettings settings = eager;
  settings.skin = settings.row_height = 1000;
  const WaveCounts counts = expect_the_reference_from_waves(
      start_of(
          R"({"box": {"min": [0, 0], "max": [70, 70]}, "gas": {"disks": 200, "region": {"min": [0, 0], "max": [17, 17]}}})"),
      2000, settings);
  EXPECT_GT(counts.strips, 3 * counts.searches);
  EXPECT_GT(counts.undone, 0);
}

// Disks on a square lattice, with velocities along its axes and diagonals. At a spacing of 1 they touch.
Start lattice_with_ties(double spacing, const std::string& more) {
  constexpr int side = 10;
  Dice dice(3);
  std::string disks;
  for (int disk = 0; disk < side * side; ++disk) {
    if (disk % 7 == 3) continue;
    disks += fmt::format(R"({}{{"position": [{}, {}], "velocity": [{}, {}]}})", disks.empty() ? "" : ",",
                         spacing * (disk % side + 0.5), spacing * (int(disk / side) + 0.5),
                         dice.one_of({-1, 0, 1}), dice.one_of({-1, 0, 0, 1}));
  }
  return start_of(fmt::format(R"({{"disks": [{}], "box": {{"min": [0, 0], "max": [{}, {}], {}}})", disks,
                              spacing * side + 1, spacing * side + 1, more));
}

TEST(Waves, LeaveExactTiesToSerialSteps) {
  for (const double spacing : {1.0, 1.25, 2.0}) {
    for (const char* more : {R"("periodic": true})", R"("periodic": false}, "simultaneous": "in_turn")",
                             R"("periodic": [true, false]}, "simultaneous": "together")",
                             R"("periodic": false}, "restitution": 0.5)"}) {
      SCOPED_TRACE(fmt::format("{} {}", spacing, more));
      const WaveCounts counts = expect_the_reference_from_waves(lattice_with_ties(spacing, more), 1000);
      EXPECT_GT(counts.serial_steps, 0);
      EXPECT_GT(counts.undone, 0);
    }
  }
}

TEST(Waves, FollowOneFastDiskAmongSlowOnes) {
  // The third is so light that its first collision sends it off too fast for its proxy.
  for (const char* shot : {R"("velocity": [300, 170])", R"("velocity": [1e5, 3e4], "mass": 0.01)",
                           R"("velocity": [0.5, 0.3], "mass": 1e-8)", R"("velocity": [9, 4], "mass": 1e6)"}) {
    const WaveCounts counts = expect_the_reference_from_waves(
        start_of(fmt::format(R"({{"box": {{"min": [0, 0], "max": [20, 20], "periodic": [true, false]}},
                                 "disks": [{{"position": [10, 10], {}}}], "gas": {{"disks": 120}}}})",
                             shot)),
        3000);
    EXPECT_GT(counts.undone, 0) << shot;
  }
}

TEST(Waves, TakeBackWhatFollowsAWrongGuess) {
  // Waves guess that each collision has the scene's restitution, but a rule makes those of a pile elastic.
  const WaveCounts counts = expect_the_reference_from_waves(
      start_of(R"({"box": {"min": [0, 0], "max": [12, 12]}, "gravity": [0, -5], "restitution": 0.2,
                   "wall_restitution": 0.2, "gas": {"disks": 40}})"),
      20'000);
  EXPECT_GT(counts.wrong_guesses, 0);
}

// The slots that are searched first have no neighbours at all.
TEST(Waves, TakeADenseLayerUnderASparseOne) {
  expect_the_reference_from_waves(start_of(R"({"box": {"min": [0, 0], "max": [200, 200]}, "gas": [
      {"disks": 3000, "start": "lattice", "region": {"min": [0, 0], "max": [200, 18]}},
      {"disks": 300, "start": "lattice", "region": {"min": [0, 30], "max": [200, 200]}}]})"),
                                  20);
}

TEST(Waves, AreKeptForAGasAndGiveWayWhereTheyLose) {
  const auto is_kept = [](const char* json) {
    Simulation simulation(parse_scene(json, "test"));
    simulation.run({.effort = 0});
    EXPECT_EQ(simulation.engine_choice().neighbours, "waves") << json;
    simulation.run({.events = 30'000});
    return simulation.engine_choice().neighbours == "waves";
  };
  EXPECT_TRUE(is_kept(R"({"box": {"periodic": true}, "gas": {"disks": 4000, "packing": 0.4}})"));
  // A pile, and one light disk that races through a thin gas at rest.
  EXPECT_FALSE(is_kept(R"({"box": {"min": [0, 0], "max": [200, 6]}, "gravity": [0, -50], "restitution": 0.2,
                           "gas": {"disks": 720}})"));
  EXPECT_FALSE(
      is_kept(R"({"box": {"min": [0, 0], "max": [500, 500]}, "gas": {"disks": 1000, "temperature": 1e-12},
                           "disks": [{"position": [250, 250], "velocity": [3, 2], "mass": 1e-9}]})"));
}

}  // namespace
}  // namespace carom::testing
