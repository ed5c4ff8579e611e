// The disks, surfaces and strings that touching links to a contact, at one instant.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "dynamics/world/world.hpp"

namespace carom {

class World::Cluster {
 public:
  // Disks are named by their index, and free walls by their number after those.
  using Member = std::uint32_t;

  // It begins with the touches of the contact's own bodies. That of the contact itself is the first.
  Cluster(World& world, const Touch& contact);

  // Follows the touches to their end.
  void complete();

  [[nodiscard]] const std::vector<Touch>& touches() const { return touches_; }
  // Their places among the touches.
  [[nodiscard]] std::span<const std::uint32_t> touches_of(Member member) const { return links_.at(member); }
  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] bool is_disk(Member member) const { return member < world_.state_->size(); }
  // That of the first body, if the second is a surface that does not give way.
  [[nodiscard]] Member second_of(const Touch& touch) const {
    return touch.is_free_wall() ? world_.state_->size() + touch.event.which() : touch.other();
  }

 private:
  void add_member(Member member);
  void add(const Event& event);
  void explore_up_to(std::size_t count);
  void add_pairs_of(std::uint32_t disk);
  void add_strings_of(std::uint32_t disk);
  void add_walls_of(std::uint32_t disk);
  void add_obstacles_of(std::uint32_t disk);
  [[nodiscard]] bool touches_wall(std::uint32_t disk, std::uint32_t wall) const;
  [[nodiscard]] bool touches_piece(std::uint32_t disk, std::uint32_t piece) const;
  [[nodiscard]] Vec2 position(std::uint32_t disk) const {
    return world_.state_->flight(disk).at(time_).position;
  }
  [[nodiscard]] double tolerance(double reach, Vec2 one, Vec2 two = {}) const;

  World& world_;
  double time_;
  double least_coordinate_ = 0;
  std::vector<Member> members_;
  std::size_t explored_ = 0;
  std::vector<Touch> touches_;
  std::unordered_map<Member, std::vector<std::uint32_t>> links_;
};

}  // namespace carom
