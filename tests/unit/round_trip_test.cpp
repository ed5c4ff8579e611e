#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "carom/save.hpp"
#include "random_scenes.hpp"

namespace carom {
namespace {

std::string temporary_stem() { return ::testing::TempDir() + "carom-round-trip-" + std::to_string(getpid()); }

// JSON has every bit of a scene, so equal texts are equal scenes.
void expect_every_format_gives_it_back(const Simulation& simulation) {
  std::ostringstream expected;
  write_state_json(expected, simulation);
  for (const char* extension : {".json", ".csv", ".tsv", ".xyz", ".gsd"}) {
    const std::string path = temporary_stem() + extension;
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

std::string trajectory_of(const Scene& scene, const std::string& extension, double until) {
  const std::string path = temporary_stem() + extension;
  Simulation simulation(scene);
  RunPlan plan;
  plan.until = until;
  run(simulation, plan, {trajectory_writer(path, 1).get()});
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  std::filesystem::remove(path);
  return bytes.str();
}

TEST(RoundTrip, ALastFrameCutAtAnyByteIsLeftOut) {
  Scene scene;
  scene.box = Box{Bounds{{0, 0}, {10, 8}}, {true, false}};
  scene.disks = {{{9, 1}, {1, 0}, 0.5, 1, {"a b", "#d55e00"}}, {{5, 4}, {0.1, 0}, 1, 4.5, {"c", ""}}};
  for (const std::string extension : {".csv", ".xyz", ".gsd"}) {
    const std::string shorter = trajectory_of(scene, extension, 1);
    const std::string whole = trajectory_of(scene, extension, 2);
    const std::string expected = to_json(read_scene("all" + extension, shorter));
    ASSERT_NE(to_json(read_scene("all" + extension, whole)), expected);
    for (std::size_t size = shorter.size(); size + 1 < whole.size(); ++size) {
      SCOPED_TRACE(whole.substr(shorter.size(), size - shorter.size()));
      ASSERT_EQ(to_json(read_scene("cut" + extension, whole.substr(0, size))), expected);
    }
  }
}

}  // namespace
}  // namespace carom
