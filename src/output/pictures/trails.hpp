// The paths of the recent past, kept as the flights between collisions, so that every corner is exact.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "carom/run.hpp"

namespace carom {

class Trails : public Observer {
 public:
  struct Flight {
    std::uint32_t number = 0;
    double begin = 0;
    double end = never;
    Vec2 position;  // at the beginning
    Vec2 velocity;
    Vec2 acceleration;

    // It runs on through periodic edges.
    [[nodiscard]] Vec2 position_at(double time) const {
      return position + (velocity + acceleration * ((time - begin) / 2)) * (time - begin);
    }
  };

  // Follows the disks of these numbers, or all if there are none.
  Trails(double duration, std::vector<std::uint32_t> traced);

  [[nodiscard]] bool wants_collisions() const override { return true; }
  [[nodiscard]] double next_time() const override { return next_change_; }
  void start(const Simulation& simulation, const Baseline& baseline) override;
  void after_slice(const Simulation& simulation, std::span<const Collision> collisions) override;
  void at_time(const Simulation& simulation) override;

  [[nodiscard]] bool of_all() const { return traced_.empty(); }
  [[nodiscard]] double duration() const { return duration_; }
  [[nodiscard]] double now() const { return now_; }
  // Oldest first. Those under way have no end.
  void for_each(const std::function<void(const Flight&)>& visit) const;

 private:
  void land(std::uint32_t number, double time);
  void take_off(std::uint32_t number, double time, Vec2 position, Vec2 velocity, Vec2 acceleration);

  double duration_;
  std::vector<std::uint32_t> traced_;  // sorted
  double now_ = 0;
  double next_change_ = 0;
  Vec2 gravity_;
  std::deque<Flight> finished_;
  std::vector<std::optional<Flight>> under_way_;  // by number
};

}  // namespace carom
