#include "editing/timeline/timeline.hpp"

#include <gtest/gtest.h>

#include "carom/scene_json.hpp"
#include "editing/timeline/trails.hpp"

namespace carom::editing {
namespace {

Timeline timeline_of(std::string_view json) { return Timeline(Simulation(parse_scene(json, "test"))); }

const Simulation& reach_goal(Timeline& timeline) {
  while (timeline.busy()) timeline.work();
  return timeline.simulation();
}

// The first disk reaches the row at time 2. The last one leaves at once, and is at the wall at time 6.5.
constexpr std::string_view cradle = R"({"box": {"min": [-9, -1], "max": [10, 1]}, "disks": [
  {"position": [0, 0], "velocity": [1, 0]}, {"position": [3, 0]}, {"position": [4, 0]}, {"position": [5, 0]}]})";

TEST(Timeline, EveryTimeHasThePlainRunsBitsInWhateverOrderItIsVisited) {
  Timeline timeline = timeline_of(R"({"box": {}, "gas": {"disks": 100, "packing": 0.4, "seed": 1}})");
  for (const double time : {400.0, 1.0, 350.0, 350.0, 450.0, 0.5}) {
    timeline.seek(Moment::at(time));
    Simulation plain(timeline.simulation().scene());
    plain.run({.until = time});
    EXPECT_EQ(reach_goal(timeline).fingerprint(), plain.fingerprint()) << time;
  }
  EXPECT_EQ(timeline.furthest(), 450);
  EXPECT_GT(timeline.replay_before(450).time(), 0) << "no keyframe was put to the test";
}

TEST(Timeline, AStepTakesAllTheContactsOfOneTime) {
  Timeline timeline = timeline_of(cradle);
  const auto expect_at = [&](double time, std::size_t contacts) {
    EXPECT_EQ(reach_goal(timeline).time(), time);
    EXPECT_EQ(timeline.instant().size(), contacts);
  };
  timeline.next_instant(StopAt::any_contact);
  expect_at(2, 3);
  EXPECT_EQ(timeline.gap(), 4.5);
  timeline.next_instant(StopAt::any_contact);
  expect_at(6.5, 1);
  timeline.next_instant(StopAt::two_disks);
  expect_at(11, 3);
  timeline.previous_instant(StopAt::two_disks);
  expect_at(2, 3);
  timeline.previous_instant(StopAt::any_contact);
  expect_at(0, 0);
}

TEST(Timeline, LookingForAContactThatNeverComesLeavesTheClockAlone) {
  Timeline timeline = timeline_of(R"({"disks": [{"position": [0, 0], "velocity": [1, 0]}]})");
  timeline.seek(Moment::at(3));
  reach_goal(timeline);
  timeline.next_instant(StopAt::any_contact);
  EXPECT_EQ(reach_goal(timeline).time(), 3);
  EXPECT_TRUE(timeline.found_nothing());
}

TEST(Timeline, NoGoalLeadsPastTheLimit) {
  Timeline timeline = timeline_of(cradle);
  timeline.seek(Moment::at(5));
  reach_goal(timeline);
  timeline.limit_to(1.5);
  EXPECT_EQ(reach_goal(timeline).time(), 1.5);
  timeline.next_instant(StopAt::any_contact);
  EXPECT_EQ(reach_goal(timeline).totals().contacts(), 0U);
  EXPECT_TRUE(timeline.is_at_limit());
}

TEST(Trails, HaveTheCornerOfABounceAfterAJump) {
  Timeline timeline = timeline_of(cradle);
  timeline.seek(Moment::at(7.001));
  reach_goal(timeline);
  Trails trails;
  trails.follow(timeline, {3}, 3, 0);
  double rightmost = 0;
  for (const Trails::Point& point : trails.paths().at(3)) rightmost = std::max(rightmost, point.position.x);
  EXPECT_EQ(rightmost, 9.5);
}

}  // namespace
}  // namespace carom::editing
