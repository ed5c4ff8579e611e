#include "carom/run.hpp"

#include <gtest/gtest.h>

#include "carom/load.hpp"

namespace carom {
namespace {

class EvenSampler : public Observer {
 public:
  explicit EvenSampler(double interval) : interval_(interval) {}

  [[nodiscard]] double next_time() const override { return interval_ * double(times.size()); }
  void at_time(const Simulation& simulation) override { times.push_back(simulation.time()); }

  std::vector<double> times;

 private:
  double interval_;
};

RunPlan plan_for(std::uint64_t collisions, std::uint64_t warmup = 0) {
  RunPlan plan;
  plan.collisions = collisions;
  plan.warmup = warmup;
  return plan;
}

TEST(PlannedRun, ObserversAreCalledAtTheirTimesAndLeaveTheBitsAlone) {
  Simulation observed = open_simulation("brownian");
  Simulation plain = observed;
  EvenSampler halves(0.5);
  EvenSampler ones(1);
  RunPlan plan;
  plan.until = 2;
  EXPECT_EQ(run(observed, plan, {&halves, &ones}).ending, Ending::until);
  EXPECT_EQ(halves.times, (std::vector<double>{0, 0.5, 1, 1.5, 2}));
  EXPECT_EQ(ones.times, (std::vector<double>{0, 1, 2}));
  plain.run({.until = 2});
  EXPECT_EQ(observed.fingerprint(), plain.fingerprint());
}

TEST(PlannedRun, AnObserverDoesNotKeepAFinishedSceneRunning) {
  Simulation simulation(parse_scene(R"({"format": 1, "disks": [{"position": [0, 0]}]})", "alone"));
  EvenSampler sampler(1);
  EXPECT_EQ(run(simulation, plan_for(1), {&sampler}).ending, Ending::no_more_events);
}

TEST(PlannedRun, ACancelledRunGoesOnFromItsBaseline) {
  Simulation broken = open_simulation("brownian");
  Simulation whole = broken;
  RunPlan plan = plan_for(5000, 100);
  const RunResult first = run(broken, plan, {}, [](const Progress& progress) {
    return progress.warming_up || progress.collisions == 0;
  });
  ASSERT_EQ(first.ending, Ending::cancelled);
  plan.baseline = first.baseline;
  EXPECT_EQ(first.timed_collisions + run(broken, plan).timed_collisions, 5000U);
  whole.run({.collisions = 5100});
  EXPECT_EQ(broken.fingerprint(), whole.fingerprint());
}

}  // namespace
}  // namespace carom
