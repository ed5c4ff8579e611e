// Neighbour lists, for dense and uneven scenes and for everything that cells do not allow.
//
// Each disk, together with the range of its wells, stays inside a shell (shell.hpp). It lists the disks whose
// shells touch its own, and they list it. When it reaches the edge it gets a new shell, and only the lists
// that this affects are mended.
//
// If the whole gas drifts or falls through periodic edges, disks would soon leave shells that stand still.
// Then all shells are at rest in a frame that moves with the gas's median velocity.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fast/lists/list_table.hpp"
#include "fast/lists/shell_grid.hpp"
#include "fast/loop/predictor.hpp"
#include "fast/tuning/allowed.hpp"

namespace carom {

class Lists final : public NeighbourSearch {
 public:
  Lists(Predictor& predictor, const Method& method);

  template <class Kernels>
  void predict_all() {
    begin_round();
    for (std::uint32_t disk = 0; disk < lists_.size(); ++disk) {
      if (!is_listed(disk)) continue;
      // Each pair is tested once, by its lower disk.
      const bool at_surface = lists_[disk].at_surface != 0;
      Link* const higher = room_for(lists_[disk].count);
      predictor_.test_pairs<Kernels>(disk, higher, keep_higher(disk, padded_links(disk), higher), at_surface);
      if (at_surface) predict_surfaces(disk);
      add_exit(disk);
      predictor_.flush_if_full();
    }
  }

  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk) {
    if (lists_[disk].at_surface != 0) [[unlikely]]
      return after_own_event(disk, false);
    const Body& body = predictor_.bodies[disk];
    predictor_.add_exit(disk, exit_time<falling>(disk, {body.position, body.velocity}));
    test_list<Kernels>(disk);
  }
  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk, std::uint32_t other) {
    const List& one = lists_[disk];
    const List& two = lists_[other];
    if (falling || (one.at_surface | two.at_surface) != 0) [[unlikely]] {
      after_collision<Kernels, falling>(disk);
      return after_collision<Kernels, falling>(other);
    }
    const Body& first = predictor_.bodies[disk];
    const Body& second = predictor_.bodies[other];
    const Double2 exits = predictor_.now + times_to_leave({&one.shell, &two.shell}, {&first, &second});
    test_list<Kernels>(disk);
    test_list<Kernels>(other);
    predictor_.add_exit(disk, exits[0]);
    predictor_.add_exit(other, exits[1]);
  }
  template <class Kernels, bool falling>
  void after_obstacle(std::uint32_t disk) {
    after_own_event(disk, false);
  }
  void after_own_event(std::uint32_t disk, bool jumped) override;
  template <class Kernels, bool falling>
  void exit(std::uint32_t disk, std::uint32_t /*side*/) {
    leave_shell(disk);
  }

  void end_epoch() override;
  [[nodiscard]] bool is_outgrown() const override;
  void admit(std::uint32_t disk) override;
  // The disk has been absorbed.
  void drop(std::uint32_t disk);
  std::span<const Link> disks_near(Vec2 center, double reach) override;
  std::span<const Link> neighbours_of(std::uint32_t disk) override { return lists_.links(disk); }

  void prefetch_disk(std::uint32_t disk) const { fetch_early(&lists_[disk]); }
  template <class Kernels>
  void prefetch_neighbours(std::uint32_t disk) const {
    for (const Link link : lists_[disk].links) Kernels::prefetch_candidate(predictor_, link);
  }
  void prefetch_exit(std::uint32_t disk, std::uint32_t /*side*/) const {
    for (const Link link : lists_[disk].links) prefetch(&lists_[index_of(link)]);
    grid_.prefetch_around(lists_[disk].shell);
  }
  template <class Kernels>
  void prefetch_candidates(const Event& /*event*/) const {}  // they are the neighbours

 private:
  using List = ListTable::List;

  template <class Kernels>
  void test_list(std::uint32_t disk) {
    const std::span<const Link> links = lists_.links(disk);
    predictor_.test_padded<Kernels>(disk, links.data(), links.size(), false, predictor_.bodies[disk].partner);
  }

  template <bool falling>
  [[nodiscard]] double exit_time(std::uint32_t disk, Motion motion) const {
    const Shell& shell = lists_[disk].shell;
    const double skin = (shell.reach - radius_of(disk)) * usable_skin;
    const Vec2 offset = motion.position - shell.center;
    if constexpr (!falling) return predictor_.now + time_to_leave(offset, motion.velocity, skin);
    return predictor_.now +
           time_to_leave_falling(offset, motion.velocity, skin, half_over_acceleration(disk));
  }
  [[nodiscard]] double half_over_acceleration(std::uint32_t disk) const {
    return world_.features().has(Feature::table) ? 0.5 / length(acceleration_of(world_.state(), disk))
                                                 : half_over_gravity_;
  }

  void begin_round();
  [[nodiscard]] bool is_at_wall(const Shell& shell) const;
  [[nodiscard]] bool is_clear_of_the_box(const Shell& shell) const;
  [[nodiscard]] double exit_time(std::uint32_t disk) const;
  void add_exit(std::uint32_t disk) { predictor_.add_exit(disk, exit_time(disk)); }
  void leave_shell(std::uint32_t disk);
  void predict_surfaces(std::uint32_t disk);
  [[nodiscard]] Shell shell_for(std::uint32_t disk, double skin) const;
  [[nodiscard]] double next_skin(std::uint32_t disk) const;
  std::size_t renew(std::uint32_t disk);
  void enter_grid(std::uint32_t disk);
  void note_surfaces(std::uint32_t disk);
  std::size_t keep_touching(const Shell& shell, bool touching, std::span<const Link> links, bool has_images);
  std::size_t link_to_touching(std::uint32_t disk, const Shell* except_touching);
  void unlink(std::uint32_t disk, Link link);
  [[nodiscard]] Motion motion_now(std::uint32_t disk) const {
    const Motion own = predictor_.motion_now(disk);
    const Motion frame = frame_ ? frame_now() : Motion();
    return {own.position - frame.position, own.velocity - frame.velocity};
  }
  [[nodiscard]] Motion frame_now() const {
    return motion_after(*frame_, predictor_.now, frame_acceleration_);
  }
  [[nodiscard]] ShellGrid::Class class_of(std::uint32_t disk) const {
    return grid_.class_of(lists_[disk].shell, is_point(disk));
  }
  [[nodiscard]] bool is_listed(std::uint32_t disk) const { return lists_[disk].shell.reach > 0; }
  [[nodiscard]] double radius_of(std::uint32_t disk) const { return predictor_.bodies[disk].radius * range_; }
  [[nodiscard]] bool is_point(std::uint32_t disk) const { return predictor_.bodies[disk].radius == 0; }

  // The list with its padding. A loop over it nearly always has the same length, which the processor can
  // predict.
  [[nodiscard]] std::span<const Link> padded_links(std::uint32_t disk) const {
    const List& list = lists_[disk];
    return list.count <= ListTable::slots ? list.links : lists_.links(disk);
  }
  Link* room_for(std::size_t count) {
    if (found_.size() < count + widest_vector) [[unlikely]]
      found_.resize(2 * count);
    return found_.data();
  }

  Predictor& predictor_;
  const World& world_ = predictor_.world;
  bool is_general_ = needs_general_loop(world_);
  bool accelerates_ = disks_accelerate(world_);
  double skin_;
  double range_ = world_.range();
  std::optional<Motion> frame_;  // in which the shells are at rest, at time 0
  Vec2 frame_acceleration_;
  double half_over_gravity_ = 0.5 / length(world_.gravity() - frame_acceleration_);
  Bounds clear_of_walls_{{-never, -never}, {never, never}};  // throughout the round
  ListTable lists_{predictor_.disks};
  std::vector<std::vector<std::uint32_t>> pieces_;  // of obstacles, per disk; empty without obstacles
  ShellGrid grid_;
  LinkBuffer found_ = LinkBuffer(64);
};

}  // namespace carom
