// Contacts of one instant, taken together (docs/spin.md). together.cpp finds which, round by round, and
// group_bounce.cpp gives them their impulses.
#pragma once

#include <span>
#include <vector>

#include "dynamics/ties/cluster.hpp"
#include "physics/impulses.hpp"

namespace carom {

class World::Group {
 public:
  Group(World& world, const Event& event);

  // Returns false if the event is to go alone. The engine comes back for whatever is left closing.
  bool resolve();
  [[nodiscard]] const Cluster& cluster() const { return cluster_; }

 private:
  using Places = std::vector<std::uint32_t>;  // among the cluster's touches

  [[nodiscard]] const Touch& touch(std::uint32_t place) const { return cluster_.touches()[place]; }
  [[nodiscard]] double closing_speed(const Touch& touch) const;
  [[nodiscard]] double due_time(const Touch& touch) const;
  [[nodiscard]] bool has_another_due(double until) const;
  [[nodiscard]] bool is_tied();
  [[nodiscard]] bool is_held_by_a_row();
  [[nodiscard]] Places first_round(Places& waiting) const;
  [[nodiscard]] Places still_closing(Places candidates) const;
  [[nodiscard]] std::vector<Places> split(const Places& round) const;
  [[nodiscard]] bool goes_alone(const Touch& touch) const;
  [[nodiscard]] bool may_release(const Touch& touch) const;
  void take_round(const Places& round, Places& candidates);
  void apply_in_turn(const Touch& touch);
  void note_changed(const Touch& touch);

  // In group_bounce.cpp.
  struct Problem;
  [[nodiscard]] Material material_of(const Touch& touch) const;
  [[nodiscard]] bool sticks(const Touch& touch) const;
  [[nodiscard]] Circumstances circumstances_of(const Touch& touch, const Past& past) const;
  [[nodiscard]] Past arrive(const Places& places);
  [[nodiscard]] Problem pose(const Places& places, const Past& past) const;
  using Reactions = std::vector<std::optional<Collision::Reacted>>;
  Reactions react(const Places& places, std::span<const GroupImpulse> impulses);
  bool apply_at_once(const Places& places);
  void push(const Touch& touch, const GroupImpulse& impulse);
  void count(const Touch& touch, const GroupImpulse& impulse, Vec2 offset);
  [[nodiscard]] GroupContact entry_for(const Touch& touch, const GroupImpulse& impulse) const;

  World& world_;
  State& state_;
  double time_;
  Cluster cluster_;
  double least_closing_ = 0;  // a slower contact is left to the engine
};

}  // namespace carom
