// The engine that defines the trajectory: every disk asks every other disk, wall and obstacle.
#include <algorithm>
#include <vector>

#include "dynamics/predict/predict.hpp"
#include "dynamics/run/engine.hpp"
#include "dynamics/ties/ties.hpp"

namespace carom {
namespace {

// Each disk keeps its first event, found when it or its intended partner last changed. A pair's time is a
// function of the two stored states, so the disk that changed later knows of it, or of something earlier.
class ReferenceEngine final : public Engine {
 public:
  explicit ReferenceEngine(World& world) : world_(world), next_(world.state().size()) {}

  Progress advance(const Limits& limits) override {
    const std::uint64_t cost = 1 + (next_.size() * world_.images().size() + world_.obstacles().size()) / 8;
    const std::uint64_t steps = limits.steps(cost);
    for (std::uint64_t step = 0; step < steps; ++step) {
      if (predicted_ < next_.size()) {
        predict(predicted_++);
        continue;
      }
      const Event event = next_.empty() ? Event{} : *std::min_element(next_.begin(), next_.end());
      const WallMeeting meeting = next_wall_meeting(world_);
      if (std::min(event.time, meeting.time) > limits.until) return {step * cost, true};
      if (meeting.time < event.time) {
        apply_wall_meeting(world_, meeting);
        predicted_ = 0;
        continue;
      }
      apply_with_ties(world_, event);
      const GroupOutcome& group = world_.group();
      if (world_.hits_a_free_wall(event) || !group.free_walls.empty()) {
        predicted_ = 0;
      } else {
        predict_after(event, group.changed);
      }
      if (!group.changed.empty()) return {(step + 1) * cost, false};
    }
    return {steps * cost, false};
  }

  void begin_epoch() override { predicted_ = 0; }
  bool restart() override {
    begin_epoch();
    return true;
  }
  void notice_added(std::uint32_t disk) override { predict(disk); }

 private:
  void predict_after(const Event& event, std::span<const std::uint32_t> group) {
    const auto changed = [&](std::uint32_t disk) {
      return disk == event.disk || disk == event.other_disk() ||
             std::binary_search(group.begin(), group.end(), disk);
    };
    for (std::uint32_t disk = 0; disk < next_.size(); ++disk) {
      if (changed(disk) || changed(next_[disk].other_disk())) predict(disk);
    }
  }

  void predict(std::uint32_t disk) {
    const bool is_there = !is_vacant(world_.state().bodies[disk]);
    Event first = is_there ? own_event(world_, disk) : Event{never, link_to(disk), disk};
    for (std::uint32_t other = 0; is_there && other < next_.size() - world_.state().spares; ++other) {
      if (other == disk) continue;
      for (const PeriodicImage image : world_.images()) {
        const Event event = pair_event(world_, disk, link_to(other, image));
        if (event.time != never) first = std::min(first, event);
      }
    }
    next_[disk] = first;
  }

  World& world_;
  std::vector<Event> next_;
  std::uint32_t predicted_ = 0;  // the first predictions are steps too, so that a caller can interrupt them
};

}  // namespace

std::unique_ptr<Engine> make_reference_engine(World& world) {
  return std::make_unique<ReferenceEngine>(world);
}

}  // namespace carom
