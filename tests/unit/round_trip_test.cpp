#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "carom/save.hpp"
#include "random_scenes.hpp"

namespace carom {
namespace {

// JSON has every bit of a scene, so equal texts are equal scenes.
void expect_every_format_gives_it_back(const Simulation& simulation) {
  const std::string stem = ::testing::TempDir() + "carom-round-trip-" + std::to_string(getpid());
  std::ostringstream expected;
  write_state_json(expected, simulation);
  for (const char* extension : {".json", ".csv", ".tsv", ".xyz", ".gsd"}) {
    const std::string path = stem + extension;
    write_state(path, simulation);
    try {
      EXPECT_EQ(to_json(load_scene(path)), expected.str()) << extension;
    } catch (const InputError& error) {
      ADD_FAILURE() << error.what();
    }
    std::filesystem::remove(path);
  }
}

TEST(RoundTrip, StatesStoppedAtAContactLoadWithEveryBit) {
  for (std::uint64_t seed = 0; seed < testing::trials(50); ++seed) {
    SCOPED_TRACE(seed);
    Simulation simulation(seed % 2 == 0 ? testing::random_elastic_scene(seed)
                                        : testing::random_world_scene(seed));
    simulation.run({.contacts = 1 + seed * 37 % 2000, .effort = 100'000});
    expect_every_format_gives_it_back(simulation);
  }
}

TEST(RoundTrip, AwkwardNumbersAndNamesSurvive) {
  Scene scene;
  scene.title = "a \"title\" = 'x'\\ with %41,\nand Lattice=\"1 2 3\"";
  const std::vector<std::string> kinds{"",         "A",        "=1+2",         "'=x",   "-",
                                       " padded ", "a,b;c\td", "two\r\nlines", "\"q\"", "é ü",
                                       "%20",      "#1",       "007",          "x"};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    scene.disks.push_back({{1e15 * double(i) + 0.125, -5e-324},
                           {-0.0, i % 2 == 0 ? 1e60 : 1.234},
                           i % 3 == 0 ? 0 : 1.0 / 3,
                           i % 4 == 0 ? infinite_mass : 1e-60,
                           {kinds[i], i % 2 == 0 ? "" : "#807f01"}});
  }
  expect_every_format_gives_it_back(Simulation(scene));
}

TEST(RoundTrip, AnEmptyBoxSurvives) {
  Scene scene;
  scene.box.emplace().bounds = Bounds{{-0.1, 1e-3}, {0.7, 1.0 / 3}};
  expect_every_format_gives_it_back(Simulation(scene));
}

}  // namespace
}  // namespace carom
