// Runs in surroundings, and of scenes, that a plain gas never meets.
#include <gtest/gtest.h>

#include <cfenv>
#include <filesystem>
#include <fstream>
#include <random>

#include "base/limits.hpp"
#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "random_scenes.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace carom {
namespace {

Scene scene_from(const std::string& fields) {
  return parse_scene(R"({"format": 1, )" + fields + "}", "test");
}

std::string fingerprint_at(const Scene& scene, double time) {
  Simulation simulation(scene);
  EXPECT_EQ(simulation.run({.until = time}), Outcome::reached_time);
  return simulation.fingerprint();
}

TEST(Arithmetic, TheHostsRoundingLeavesTheBitsAloneAndIsPutBack) {
  const Scene scene = scene_from(R"("box": {}, "gas": {"disks": 30, "packing": 0.3})");
  const std::string usual = fingerprint_at(scene, 5);
  std::fesetround(FE_UPWARD);
  const std::string found = fingerprint_at(scene, 5);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(found, usual);
}

#ifdef __SSE2__
TEST(Arithmetic, FlushToZeroLeavesTheBitsAlone) {
  const Scene scene =
      scene_from(R"("disks": [{"position": [0, 0], "velocity": [1, 1e-310]}, {"position": [3, 0]}])");
  const std::string usual = fingerprint_at(scene, 5);
  const unsigned before = _mm_getcsr();
  _mm_setcsr(before | 0x8040U);  // flush results to zero, and take such operands for zero
  const std::string found = fingerprint_at(scene, 5);
  _mm_setcsr(before);
  EXPECT_EQ(found, usual);
}
#endif

// The bullet's bounces cut the slow disk's flight into many epochs.
TEST(RestSpeed, ABulletElsewhereInTheBoxLeavesACollisionInelastic) {
  Simulation simulation(scene_from(R"("restitution": 0, "box": {"min": [0, 0], "max": [8, 8]},
      "disks": [{"position": [1, 1], "velocity": [1, 0]}, {"position": [3, 1]}, {"position": [4, 6], "velocity": [1e5, 0]}])"));
  simulation.run({.until = 2});
  EXPECT_NEAR(simulation.disk(0).velocity.x, 0.5, 1e-12);
}

TEST(Changes, ADiskKeepsItsNumberAndWhatIsNotSet) {
  const Scene scene = scene_from(R"("disks": [{"position": [0, 0], "velocity": [1, 0]}, {"position": [9, 0]}],
      "changes": [{"time": 1, "set_disk": {"disk": 0, "mass": 3, "radius": 1.5}},
                  {"time": 2, "set_disk": {"disk": 1, "position": [6, 0]}}])");
  Simulation simulation(parse_scene(to_json(scene), "copy"));
  std::vector<Collision> log;
  simulation.run({.until = 5}, &log);
  ASSERT_EQ(log.size(), 1U);
  EXPECT_EQ(log[0].time, 4);
  EXPECT_EQ(log[0].first.number, 0U);
  EXPECT_EQ(log[0].second.velocity_after.x, 1.5);
  EXPECT_EQ(simulation.totals().ledger.added_by_changes, 1);
  EXPECT_THROW(simulation.change(Change::SetDisk{.number = 0, .radius = 4}), InputError);
  EXPECT_THROW(simulation.change(Change::SetDisk{.number = 0, .mass = 0}), InputError);
}

// Changes by hand are made one at a time.
TEST(Changes, ManyInOneInstantGiveTheBitsOfOneAfterAnother) {
  for (std::uint64_t seed = 0; seed < testing::trials(30); ++seed) {
    std::mt19937_64 bits(seed);
    const auto below = [&](std::uint32_t count) { return std::uint32_t(bits() % count); };
    Scene scene = scene_from(
        R"("box": {"min": [0, 0], "max": [40, 40], "periodic": [true, false]}, "restitution": 0.8)");
    for (int disk = 0; disk < 40; ++disk) {
      const int row = disk / 10;
      const int pitch = 1 + row / 2;
      scene.disks.push_back({{1.0 + disk % 10 * pitch, 0.5 + 2 * row}, {}, 0.5, {}, {}});
    }
    Simulation by_hand(scene);
    by_hand.run({.until = 1});
    for (int change = 0; change < 80; ++change) {
      const Vec2 place{double(below(40)), 10.0 + below(25)};
      const std::array<Change::Action, 6> actions{
          Change::SetVelocity{below(50), {below(9) - 4.0, below(9) - 4.0}},
          Change::SetVelocity{20 + below(20), {1, 0.3}},
          Change::AddDisk{{place, {0.7, -1}, 0.5, {}, {}}},
          Change::RemoveDisk{below(50)},
          Change::AddObstacle{Circle{place, 0.5}},
          Change::RemoveObstacle{below(10)}};
      try {
        by_hand.change(actions[below(6)]);
      } catch (const InputError&) {
        continue;  // it does not fit, or names what is not there
      }
    }
    ASSERT_GT(by_hand.scene().changes.size(), 40U);
    by_hand.run({.until = 20});
    EXPECT_EQ(fingerprint_at(by_hand.scene(), 20), by_hand.fingerprint()) << seed;
  }
}

TEST(Limits, AreTheTightestOfTheControlGroupsOfEitherVersion) {
  const std::filesystem::path root = std::filesystem::path(::testing::TempDir()) /
                                     ("carom-groups-" + std::to_string(std::random_device()()));
  const auto put = [&](const std::string& path, const char* text) {
    std::filesystem::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text;
  };
  put("proc/self/cgroup", "0::/job/step\n");
  put("sys/fs/cgroup/job/memory.max", "2000\n");
  put("sys/fs/cgroup/job/step/memory.max", "max\n");
  put("sys/fs/cgroup/job/cpu.max", "max 100000\n");
  put("sys/fs/cgroup/job/step/cpu.max", "250000 100000\n");
  EXPECT_EQ(group_limits(root).bytes, 2000);
  EXPECT_EQ(group_limits(root).cores, 2.5);

  put("proc/self/cgroup", "5:memory:/box\n3:cpu,cpuacct:/box\n");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "700\n");
  put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  put("sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_quota_us", "30000\n");
  put("sys/fs/cgroup/cpu,cpuacct/box/cpu.cfs_period_us", "10000\n");
  EXPECT_EQ(group_limits(root).bytes, 700);
  EXPECT_EQ(group_limits(root).cores, 3);
  std::filesystem::remove_all(root);
}

}  // namespace
}  // namespace carom
