// A scene's features, and what is chosen or declined by them.
#include "scene/features.hpp"

#include <gtest/gtest.h>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "dynamics/state/flights.hpp"
#include "fast/tuning/allowed.hpp"

namespace carom {
namespace {

Scene gas_with(const std::string& keys, int disks = 200) {
  return parse_scene(R"({"box": {}, "gas": {"packing": 0.3, "disks": )" + std::to_string(disks) + "}" +
                         (keys.empty() ? "" : ", " + keys) + "}",
                     "test");
}

TEST(Features, AnElasticGasBetweenFixedWallsHasNone) { EXPECT_EQ(features_of(gas_with("")), Features{}); }

TEST(Features, EachKeyBringsItsOwnAndNoOthers) {
  using enum Feature;
  const std::vector<std::pair<std::string, Features>> cases{
      {R"("gravity": [0, -1])", {gravity}},
      {R"("restitution": 0.9)", {inelastic_disks}},
      {R"("wall_restitution": 0.9)", {inelastic_surfaces}},
      {R"("friction": 0.2)", {rough_disks, spin}},
      {R"("wall_friction": 0.2)", {rough_surfaces, spin}},
      {R"("simultaneous": "together")", {contacts_together}},
      {R"("stick": true)", {bonds}},
      {R"("thermostat": {"temperature": 1, "rate": 1})", {thermostat}}};
  for (const auto& [keys, features] : cases) EXPECT_EQ(features_of(gas_with(keys)), features) << keys;
}

TEST(Features, TheEngineIsTheFastestThatAllowsThem) {
  const auto engine_for = [](const std::string& keys, int disks, std::uint32_t threads) {
    Options options;
    options.threads = threads;
    Simulation simulation(gas_with(keys, disks), options);
    simulation.run({.events = 1});
    return std::pair(simulation.engine_choice().engine, simulation.teamwork().why_serial);
  };
  using Choice = std::pair<std::string, std::string>;
  EXPECT_EQ(engine_for("", 20, 1), Choice("small", ""));
  EXPECT_EQ(engine_for("", 200, 1), Choice("fast", ""));
  EXPECT_EQ(engine_for("", 20000, 2), Choice("tiled", ""));
  EXPECT_EQ(engine_for(R"("stick": true)", 20, 1), Choice("general", ""));
  EXPECT_EQ(engine_for(R"("stick": true)", 20000, 2), Choice("general", "it has bonds, or disks that stick"));
}

// `count` stands for the feature that will be added next.
TEST(Features, ANewOneIsDeclinedByAllButTheReferenceEngine) {
  using namespace allowed_by;
  for (const Features allowed :
       {fast_engine, hard_disk_loops, well_kernel, cells, drifting_lists, trees, small_engine, tiled_engine})
    EXPECT_FALSE(Features{Feature::count}.are_within(allowed));
}

TEST(Features, TwoLawsOfFlightThatDoNotGoTogetherAreRefused) {
  State state;
  state.surroundings.table.emplace();
  plan_all_flights(state);
  state.surroundings.gravity = {0, -1};
  EXPECT_THROW(plan_all_flights(state), InputError);
}

}  // namespace
}  // namespace carom
