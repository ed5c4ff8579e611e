#include "carom/snapshot.hpp"

#include <gtest/gtest.h>

#include "carom/scene_json.hpp"

namespace carom {
namespace {

Scene gas_with(const std::string& changes) {
  return parse_scene(R"({"gas": {"disks": 50, "packing": 0.05}, "density": 3, "changes": [)" + changes + "]}",
                     "gas");
}

TEST(Snapshot, GoesOnAsIfTheOtherFutureHadBeenPlannedFromTheStart) {
  const std::string past = R"({"time": 1, "remove_disk": 4},)";
  Simulation first(gas_with(past + R"({"time": 9, "scale_velocities": 2})"));
  first.run({.until = 5});
  const Snapshot snapshot(first);
  first.run({.until = 20});
  EXPECT_EQ(snapshot.time(), 5);
  EXPECT_EQ(snapshot.size(), 49U);
  EXPECT_GT(snapshot.bytes(), 49 * 4 * sizeof(double));

  Simulation planned(gas_with(past + R"({"time": 7, "add_disk": {"position": [9, 9], "radius": 0.01}})"));
  Simulation resumed = snapshot.resume(shared_scene(planned));
  EXPECT_EQ(inventory(resumed).changes_made, 1U);
  for (Simulation* each : {&planned, &resumed}) EXPECT_EQ(each->run({.until = 20}), Outcome::reached_time);
  EXPECT_EQ(resumed.fingerprint(), planned.fingerprint());
  EXPECT_NE(resumed.fingerprint(), first.fingerprint());
  EXPECT_EQ(resumed.disk(49).mass, planned.disk(49).mass);
  EXPECT_EQ(inventory(resumed).next_disk_number, 51U);
}

}  // namespace
}  // namespace carom
