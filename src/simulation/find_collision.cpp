#include "carom/run.hpp"

namespace carom {
namespace {

class LastCollision : public Observer {
 public:
  [[nodiscard]] bool wants_collisions() const override { return true; }

  void after_slice(const Simulation& /*simulation*/, std::span<const Collision> collisions) override {
    for (const Collision& collision : collisions) {
      if (collision.with == Collision::With::disk) found = collision;
    }
  }

  std::optional<Collision> found;
};

}  // namespace

FoundCollision find_collision(Simulation& simulation, std::uint64_t number,
                              const ProgressCallback& on_progress) {
  const std::uint64_t passed = simulation.totals().collisions;
  if (number <= passed) {
    refuse({"collision_unreachable", "the next collision is number {}, so {} cannot be reached.", passed + 1,
            number});
  }
  RunPlan plan;
  plan.warmup = number - 1;  // which spares the logging of all the others
  plan.collisions = 1;
  LastCollision last;
  const RunResult result = run(simulation, plan, {&last}, on_progress);
  return {last.found, result};
}

}  // namespace carom
