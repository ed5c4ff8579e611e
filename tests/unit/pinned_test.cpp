// These bits hold on every platform, and change only with a corrected result. They were taken from the
// reference engine.
#include <gtest/gtest.h>

#include <fstream>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "digest.hpp"

namespace carom::testing {
namespace {

struct Pin {
  const char* name;
  const char* fingerprint;  // after 20,000 events
  const char* scene;
};

const Pin pins[] = {
    {"dense_lattice", "1041ae53cd567d64",
     R"({"box": {"periodic": true}, "gas": {"disks": 64, "packing": 0.7, "seed": 1}})"},
    {"mixture_between_walls", "715dcca4863a6972",
     R"({"box": {}, "density": 2, "gas": [{"disks": 40, "packing": 0.3, "radius": 0.2, "max_radius": 1.5},
         {"disks": 20, "radius": 0.1, "velocities": "equal_speed", "seed": 5}]})"},
    {"grown_packing", "8f4c2047e2172d21",
     R"({"box": {"periodic": true}, "gas": {"disks": 72, "packing": 0.7, "start": "random", "seed": 2}})"},
    {"atoms_in_metres", "c78016a7cd727236",
     R"({"box": {"periodic": [true, false]},
         "gas": {"disks": 50, "packing": 0.05, "radius": 1.7e-10, "mass": 6.6e-26, "temperature": 4.1e-21}})"},
    {"thermal_walls_and_piston", "9ff86075ac04c90e",
     R"({"box": {"min": [0, 0], "max": [20, 12], "wall_temperature": {"left": 3, "top": 0.5},
                 "wall_velocity": {"right": -0.01}},
         "seed": 9, "gas": {"disks": 50}})"},
    {"falling_through_obstacles", "3c0b5facdc0b0214",
     R"({"box": {"min": [0, 0], "max": [20, 20]}, "gravity": [0.1, -1], "restitution": 0.7,
         "wall_restitution": 0.9, "gas": {"disks": 40},
         "obstacles": [{"ring": {"center": [10, 10], "radius": 9}}, {"circle": {"center": [8, 6], "radius": 1}},
                       {"segment": [[11, 5], [15, 9]]}]})"},
    {"timed_changes", "cda314642ebf7bba",
     R"({"box": {"min": [0, 0], "max": [16, 16]}, "gas": {"disks": 50}, "obstacles": [{"segment": [[8, 0], [8, 16]]}],
         "changes": [{"time": 3, "remove_obstacle": 0}, {"time": 7, "scale_velocities": -2},
                     {"time": 9, "remove_disk": 4}, {"time": 12, "gravity": [0, -2]}]})"},
};

std::string fingerprint_of(const Pin& pin, const Options& options) {
  Simulation simulation(parse_scene(pin.scene, pin.name), options);
  EXPECT_EQ(simulation.run({.events = 20'000}), Outcome::reached_count);
  return simulation.fingerprint();
}

TEST(Pinned, FingerprintsHoldInEveryEngineAndInstructionSet) {
  for (const Pin& pin : pins) {
    SCOPED_TRACE(pin.name);
    EXPECT_EQ(fingerprint_of(pin, {.engine = Options::Engine::reference}), pin.fingerprint);
    for (const std::string& set : instruction_sets())
      EXPECT_EQ(fingerprint_of(pin, {.simd = set}), pin.fingerprint) << set;
  }
}

// These fingerprints are after 2,000 collisions.
TEST(Pinned, FingerprintsHoldInWaves) {
  const std::array gases{
      Pin{"dense_gas", "f257b7bc9355e59d",
          R"({"box": {"periodic": true}, "gas": {"disks": 900, "packing": 0.7, "seed": 1}})"},
      Pin{"falling_mixture", "0e6f3e130b01b5bc",
          R"({"box": {"periodic": [true, false], "wall_temperature": {"bottom": 2}}, "gravity": [0, -0.02],
         "restitution": 0.95, "gas": {"disks": 800, "packing": 0.3, "max_radius": 0.8}})"},
  };
  for (const Pin& pin : gases) {
    for (const std::string& set : instruction_sets()) {
      Simulation simulation(parse_scene(pin.scene, pin.name), {.simd = set});
      simulation.run({.collisions = 200});  // later, short vectors may give way to the queue
      EXPECT_EQ(simulation.engine_choice().neighbours == "waves", set != "off") << pin.name << ", " << set;
      simulation.run({.collisions = 2000});
      EXPECT_EQ(simulation.fingerprint(), pin.fingerprint) << pin.name << ", " << set;
    }
  }
}

// A line of pins.txt. Its scenes are drawn by random_world_scene(), or are piles, wedges, droplets and racks.
// They were picked so that each key that those use, and each sort of event under each rule, is in one at
// least. They are stored, so that they stay the same when that function draws something new.
struct StoredPin {
  std::string name;
  std::uint64_t events = 0;
  std::string fingerprint;
  std::string totals;
  std::string log;
  std::string scene;
};

void expect_pinned(const StoredPin& pin, const Options& options, bool is_logged) {
  Simulation simulation(parse_scene(pin.scene, pin.name), options);
  std::vector<Collision> log;
  simulation.run({.events = pin.events}, is_logged ? &log : nullptr);
  EXPECT_EQ(simulation.fingerprint(), pin.fingerprint);
  EXPECT_EQ(digest_of(simulation.totals()), pin.totals);
  EXPECT_TRUE(!is_logged || digest_of(log) == pin.log) << "the log differs";
}

// All engines apply events with the same code, so comparing them with each other cannot show that it is
// unchanged.
TEST(Pinned, ScenesWithEveryFeatureKeepTheirDisksTotalsAndLog) {
  std::ifstream file(CAROM_SOURCE_DIR "/tests/unit/pins.txt");
  int count = 0;
  for (StoredPin pin;
       std::getline(file >> pin.name >> pin.events >> pin.fingerprint >> pin.totals >> pin.log, pin.scene);
       ++count) {
    SCOPED_TRACE(pin.name);
    expect_pinned(pin, {.engine = Options::Engine::reference}, true);
    expect_pinned(pin, {}, false);  // without a log, the plainest events take a shorter path
  }
  EXPECT_EQ(count, 86) << "a line could not be read";
}

}  // namespace
}  // namespace carom::testing
