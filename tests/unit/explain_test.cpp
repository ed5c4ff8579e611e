#include "carom/explain.hpp"

#include <gtest/gtest.h>

#include "base/json_value.hpp"
#include "carom/load.hpp"

namespace carom {
namespace {

std::vector<Collision> collisions_of(Simulation simulation, std::uint64_t count) {
  std::vector<Collision> log;
  simulation.run({.contacts = count}, &log);
  return log;
}

Explanation explain_first(std::string_view json) {
  return explain(collisions_of(Simulation(parse_scene(json, "test")), 1).at(0));
}

TEST(Explain, TheTextbookFormGivesWhatTheEngineDid) {
  for (const char* example : {"box", "clustering", "piston", "atmosphere", "galton"}) {
    for (const Collision& collision : collisions_of(open_simulation(example), 2000)) {
      const Explanation explanation = explain(collision);
      const double speed = length(collision.first.velocity_before) +
                           length(collision.second.velocity_before) + length(collision.first.velocity_after);
      for (const Explanation::Body& body : explanation.bodies) {
        const Vec2 change = body.after.velocity - body.before.velocity;
        ASSERT_LE(length(body.change + body.change_by_rule - change), 1e-13 * speed) << to_text(explanation);
      }
    }
  }
}

// Masses 3 and 1 at speeds 1 and −1: the centre of mass moves at 1/2, and they leave at 0 and 2.
TEST(Explain, HeadOnFollowsTheRuleForALine) {
  const Explanation explanation = explain_first(
      R"({"disks": [{"position": [3, 0], "velocity": [-1, 0]}, {"position": [0, 0], "velocity": [1, 0], "mass": 3}]})");
  EXPECT_TRUE(explanation.on_a_line);
  EXPECT_EQ(explanation.line.v_tmp, 0.5);
  EXPECT_EQ(explanation.line.after, (std::array{2.0, 0.0}));
  EXPECT_EQ(explanation.after.energy, 2);
  EXPECT_EQ(explanation.after.momentum, (Vec2{2, 0}));
  const JsonValue json = parse_json(to_json(explanation));
  EXPECT_EQ(json.find("v1r")->number, 1);
  EXPECT_EQ(json.find("v_tmp")->number, -0.5);
  EXPECT_EQ(json.find("dV1")->items[0].number, 3);
  EXPECT_NE(to_text(explanation).find("(1 × (-1) + 3 × 1) / 4 = 0.5"), std::string::npos);
}

TEST(Explain, AnInfiniteMassAcrossAPeriodicEdge) {
  const Explanation explanation = explain_first(R"({"box": {"min": [0, 0], "max": [10, 10], "periodic": true},
      "disks": [{"position": [9, 5], "velocity": [1, 0], "mass": "infinite"}, {"position": [0.5, 5.6]}]})");
  EXPECT_TRUE(explanation.across_edge);
  EXPECT_FALSE(explanation.on_a_line);
  EXPECT_LT(length(explanation.p - Vec2{0.8, 0.6}), 1e-14);
  EXPECT_EQ(explanation.bodies[0].change, Vec2{});
  EXPECT_LT(length(explanation.bodies[1].change - Vec2{1.28, 0.96}), 1e-14);
  EXPECT_FALSE(explanation.bodies[0].before.energy);
  EXPECT_EQ(to_text(explanation).find("nan"), std::string::npos);
}

}  // namespace
}  // namespace carom
