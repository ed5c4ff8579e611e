#include "carom/scene_json.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>
#include <string>

#include "carom/examples.hpp"
#include "carom/load.hpp"
#include "recipes/expand.hpp"

namespace carom {
namespace {

// Format 1 with every key, in the form that to_json writes.
constexpr std::string_view everything = R"({
  "format": 1,
  "title": "A \"title\"\n衝突",
  "description": "All of it",
  "box": {"min": [-1, 0], "max": [40, 30.000000000000004], "periodic": [true, false], "wall_velocity": {"top": -0.1}, "wall_temperature": {"bottom": 2}},
  "density": 0.1,
  "gravity": [-0.0, 0],
  "restitution": 0.9,
  "wall_restitution": 0,
  "rest_speed": 1e-05,
  "seed": 18446744073709551615,
  "until": 10,
  "obstacles": [
    {"segment": [[1, 1], [2, 1]]},
    {"circle": {"center": [5, 5], "radius": 1}},
    {"ring": {"center": [20, 15], "radius": 14}}
  ],
  "disks": [
    {"position": [20, 15], "velocity": [-0.0, 5e-324], "radius": 0, "mass": "infinite", "kind": "a", "color": "#d55e00"}
  ],
  "gas": [
    {"disks": 3, "radius": 0.25, "max_radius": 0.5, "mass": 2, "temperature": 0, "start": "random", "velocities": "equal_speed", "seed": 7, "region": {"min": [10, 10], "max": [20, 20]}, "kind": "b"},
    {"disks": 0, "radius": 0.5, "temperature": 1, "start": "lattice"}
  ],
  "changes": [
    {"time": 0, "wall_velocity": {"top": 0}},
    {"time": 1, "wall_temperature": {"bottom": null}},
    {"time": 1, "wall_temperature": {"top": 3}},
    {"time": 2, "add_obstacle": {"circle": {"center": [3, 3], "radius": 1}}},
    {"time": 2, "remove_obstacle": 3},
    {"time": 3, "scale_velocities": -1},
    {"time": 4, "add_disk": {"position": [25, 15], "radius": 1}},
    {"time": 5, "remove_disk": 0},
    {"time": 6, "set_velocity": {"disk": 4, "velocity": [1, 2]}},
    {"time": 7, "gravity": [0, -10]},
    {"time": 8, "restitution": 1},
    {"time": 9, "wall_restitution": 0.5}
  ]
}
)";

// The message that a user would get, or nothing if the scene is good.
std::string refusal(std::string_view json, const std::vector<Override>& overrides = {}) {
  Scene scene;
  try {
    scene = parse_scene(json, "s.json", overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  try {
    expand(scene);
  } catch (const InputError& error) {
    return locate(error, json, "s.json", overrides).what();
  }
  return {};
}

void expect_refusal(std::string_view json, std::string_view part,
                    const std::vector<Override>& overrides = {}) {
  const std::string message = refusal(json, overrides);
  EXPECT_NE(message.find(part), std::string::npos) << json << "\ngave: " << message;
}

TEST(SceneJson, EveryKeySurvivesReadingAndWriting) {
  const Scene scene = parse_scene(everything, "s.json");
  EXPECT_EQ(to_json(scene), everything);
  EXPECT_TRUE(std::signbit(scene.disks[0].velocity.x));
  EXPECT_EQ(scene.seed, UINT64_MAX);
  EXPECT_EQ(refusal(everything), "");
}

TEST(SceneJson, ReadsFilesAsPeopleSaveThem) {
  const Scene scene = parse_scene(
      "\xEF\xBB\xBF{ // a comment\r\n\"box\": {\"periodic\": true},\r\n\"gas\": {\"disks\": 1e3, "
      "\"packing\": 3E-1}}",
      "s.json");
  EXPECT_EQ(scene.gases[0].disks, 1000);
  EXPECT_EQ(scene.gases[0].packing, 0.3);
}

TEST(SceneJson, ChangesAreSortedByTimeAndTiesKeepTheirOrder) {
  const Scene scene =
      parse_scene(R"({"changes": [{"time": 2, "remove_disk": 0}, {"time": 1, "restitution": 0},
                                                  {"time": 1, "add_disk": {"position": [0, 0]}}]})",
                  "s.json");
  EXPECT_TRUE(std::holds_alternative<Change::SetRestitution>(scene.changes[0].action));
  EXPECT_TRUE(std::holds_alternative<Change::AddDisk>(scene.changes[1].action));
  EXPECT_EQ(scene.changes[2].time, 2);
}

TEST(SceneJson, ErrorsGiveTheLine) {
  expect_refusal("{\"disks\": [\n{\"position\": [0, 0]},\n{\"position\": [5, 0],\n\"mass\": -1\n}]}",
                 "s.json:4: disks.1.mass is -1");
  expect_refusal("{\"disks\": [\n{\"position\": [0, 0]},\n{\"position\": [0.9, 0]}]}",
                 "s.json:3: disks 0 and 1 overlap by 0.1");
  expect_refusal("{\"gas\": [\n{\"disks\": 5,\n\"radius\": -1}]}", "s.json:3: gas.radius");
  expect_refusal("{\n\"until\": 1,\n}", "s.json:3: this is not valid JSON");
  expect_refusal("{\"until\": 1,\n\"until\": 2}",
                 "s.json:2: the key \"until\" is given twice, first on line 1");
}

TEST(SceneJson, BadFormIsRefused) {
  expect_refusal("", "not valid JSON");
  expect_refusal(R"({"disks": [{"position": [0, 0], "radius": null}]})", "radius must be a number");
  expect_refusal("[]", "the scene must be an object");
  expect_refusal(std::string(100000, '['), "nest");
  expect_refusal(std::string_view("{}\0{", 4), "UTF-8");
  expect_refusal(R"({"until": 1e999})", "1e999");
  expect_refusal(R"({"disks": [{"spin": 1}], "format": 2})", "newer carom");
  expect_refusal(R"({"disks": [{"position": [0, 0], "velocty": [1, 0]}]})", "Did you mean \"velocity\"?");
  expect_refusal(R"({"disks": [{"position": [0, 0, 0]}]})", "disks.0.position must be two numbers");
  expect_refusal(R"({"disks": [{}]})", "disks.0.position is missing");
  expect_refusal(R"({"gas": {"disks": 2.5}})", "whole number");
  expect_refusal(R"({"gas": {"disks": 1e12, "packing": 0.1}})", "250000000");
  expect_refusal(R"({"changes": [{"time": 1, "restitution": 0, "gravity": [0, 1]}]})", "its own entry");
}

TEST(SceneJson, ImpossibleWorldsAreRefused) {
  const auto torus = [](const std::string& box, const std::string& rest) {
    return R"({"box": {"min": [0, 0], "max": [4, 4], "periodic": true)" + box + "}" + rest + "}";
  };
  expect_refusal(torus(R"(, "wall_velocity": {"left": 1})", ""), "periodic along x");
  expect_refusal(torus("", R"(, "disks": [{"position": [1, 1], "radius": 2.1}])"), "overlaps itself");
  expect_refusal(torus("", R"(, "disks": [{"position": [1, 4.5]}])"), "past the top edge");
  expect_refusal(torus("", R"(, "disks": [{"position": [0.2, 1]}, {"position": [3.9, 1]}])"),
                 "overlap by 0.7");
  expect_refusal(torus("", R"(, "obstacles": [{"ring": {"center": [1, 2], "radius": 2}}])"),
                 "between the periodic");
  expect_refusal(torus("", R"(, "obstacles": [{"segment": [[0, 0], [9, 0]]}])"), "more than one period");
  expect_refusal(
      torus("", R"(, "obstacles": [{"segment": [[5, 0], [5, 3]]}], "disks": [{"position": [1.2, 1]}])"),
      "disk 0 overlaps obstacle 0");
  expect_refusal(torus("", R"(, "gas": {"disks": 2, "packing": 0.1})"), "Keep one");
  expect_refusal(torus("", R"(, "gas": {"disks": 19})"), "does not fit");
  expect_refusal(R"({"gas": {"disks": 2}})", "open plane");
  expect_refusal(R"({"obstacles": [{"segment": [[1, 1], [1, 1]]}]})", "no length");
  expect_refusal(
      R"({"obstacles": [{"segment": [[0, 0], [2, 2]]}], "disks": [{"position": [1, 1], "radius": 0}]})",
      "exactly on");
  expect_refusal(
      R"({"obstacles": [{"ring": {"center": [0, 0], "radius": 2}}], "disks": [{"position": [9, 0]}]})",
      "outside obstacle 0");
  expect_refusal(R"({"density": 1, "disks": [{"position": [0, 0], "radius": 0}]})", "Give it a \"mass\"");
  expect_refusal(R"({"changes": [{"time": 1, "wall_temperature": {"top": 1}}]})", "no box");
  expect_refusal(R"({"changes": [{"time": 1, "remove_obstacle": 0}]})", "does not exist");
  expect_refusal(
      R"({"disks": [{"position": [0, 0], "mass": "infinite"}], "changes": [{"time": 1, "gravity": [0, 1]}]})",
      "circle");
}

TEST(SceneJson, OverridesSetCreateAndRemove) {
  const Scene scene = load_scene("brownian", {{"gas.disks", "1e2"},
                                              {"gas.0.radius", ".125"},
                                              {"gas.start", "lattice"},
                                              {"disks.0.velocity.1", "-2"},
                                              {"disks.1", R"({"position": [1, 1]})"},
                                              {"disks.mass", "infinite"},
                                              {"title", "1984"},
                                              {"until", "null"}});
  EXPECT_EQ(scene.gases[0].disks, 100);
  EXPECT_EQ(scene.gases[0].radius, 0.125);
  EXPECT_EQ(scene.gases[0].start, Gas::Start::lattice);
  EXPECT_EQ(scene.disks[0].velocity, (Vec2{0, -2}));
  EXPECT_EQ(scene.disks[1].mass, infinite_mass);
  EXPECT_EQ(scene.title, "1984");
  EXPECT_FALSE(scene.until);
  expect_refusal("{}", "s.json (with untill=3): unknown key", {{"untill", "3"}});
  expect_refusal("{}", "cannot set disks.4.mass", {{"disks.4.mass", "3"}});
  expect_refusal("{}", "until is nan", {{"until", "nan"}});
}

TEST(SceneJson, EveryExampleStoppedAtAContactOpensAgain) {
  ASSERT_EQ(examples()[0].name, "box");
  for (const Example& example : examples()) {
    SCOPED_TRACE(example.name);
    EXPECT_FALSE(example.description.empty());
    Simulation simulation = open_simulation(example.name);
    ASSERT_TRUE(simulation.scene().until);
    simulation.run({.contacts = 2000});
    std::ostringstream state;
    write_state_json(state, simulation);
    const Simulation reopened(parse_scene(state.str(), "final.json"));
    ASSERT_EQ(reopened.size(), simulation.size());
    for (std::size_t i = 0; i < reopened.size(); ++i) {
      ASSERT_EQ(reopened.disk(i).velocity, simulation.disk(i).velocity);
      ASSERT_LT(length(reopened.disk(i).position - simulation.disk(i).position), 1e-12);
    }
  }
}

}  // namespace
}  // namespace carom
