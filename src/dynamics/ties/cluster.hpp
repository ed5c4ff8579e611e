// The disks, surfaces and strings that touching links to a contact, at one instant.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "dynamics/ties/contact.hpp"

namespace carom {

class Cluster {
 public:
  // Disks are named by their index, and free walls by their number after those.
  using Member = std::uint32_t;

  // It begins with the given contact, and the others of that one's own bodies.
  Cluster(const World& world, const Contact& contact);

  // Follows the contacts to their end.
  void complete();

  [[nodiscard]] const std::vector<Contact>& contacts() const { return contacts_; }
  // Their places among the contacts.
  [[nodiscard]] std::span<const std::uint32_t> contacts_of(Member member) const { return links_.at(member); }
  [[nodiscard]] std::span<const Member> members() const { return members_; }
  [[nodiscard]] bool is_disk(Member member) const { return member < world_.state().size(); }
  // That of the first body, if the second is a surface that does not give way.
  [[nodiscard]] Member second_of(const Contact& contact) const {
    return contact.is_free_wall() ? world_.state().size() + contact.event.which() : contact.other();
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
    return motion_of(world_.state(), disk, time_).position;
  }
  [[nodiscard]] double touching_gap(double reach, Vec2 one, Vec2 two = {}) const;

  const World& world_;
  double time_;
  double least_coordinate_ = 0;
  std::vector<Member> members_;
  std::size_t explored_ = 0;
  std::vector<Contact> contacts_;
  std::unordered_map<Member, std::vector<std::uint32_t>> links_;
};

}  // namespace carom
