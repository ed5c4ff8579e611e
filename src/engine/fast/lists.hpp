// Neighbours from lists, for dense and uneven scenes and for everything that cells cannot do.
//
// Each disk stays wholly inside a ball a little larger than itself, by its skin. It lists the disks whose
// balls touch its own, and they list it. When it reaches the edge it gets a new ball, alone.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/fast/ball_grid.hpp"
#include "engine/fast/predictor.hpp"

namespace carom {

class Lists {
 public:
  Lists(Predictor& predictor, double skin, double typical_radius);

  template <class Kernels>
  void predict_all() {
    begin_round();
    for (std::uint32_t disk = 0; disk < lists_.size(); ++disk) {
      // Each pair is asked once, by its lower disk.
      const bool at_surface = lists_[disk].at_surface != 0;
      const std::size_t count = copy_links(disk, links_);
      predictor_.ask<Kernels>(disk, links_.data(), keep_higher(disk, links_.data(), count), at_surface);
      if (at_surface) predict_surfaces(disk);
      add_exit(disk);
      predictor_.file_if_crowded();
    }
  }

  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk) {
    const List& list = lists_[disk];
    const Body& body = predictor_.bodies[disk];
    if (list.count <= inline_links && list.at_surface == 0) [[likely]] {
      predictor_.ask_batch<Kernels>(disk, list.links.data(), list.count, false, body.partner);
    } else {
      predict_in_full(disk);
    }
    add_exit<falling>(disk, {body.position, body.velocity});
  }
  void after_own_event(std::uint32_t disk, bool jumped);
  template <class Kernels>
  void exit(std::uint32_t disk, std::uint32_t /*side*/) {
    leave_ball(disk);
  }

  void prefetch_disk(std::uint32_t disk) const { prefetch(&lists_[disk]); }
  template <class Kernels>
  void prefetch_neighbours(std::uint32_t disk) const {
    for (const Link link : lists_[disk].links) Kernels::prefetch_candidate(predictor_, link);
  }

  // What the tuner weighs: new balls, and the balls that they touch.
  std::uint64_t renewals = 0;
  std::uint64_t relisted = 0;

  static constexpr std::uint32_t inline_links = 8;

 private:
  static constexpr std::uint32_t no_spill = ~0U;

  struct alignas(64) List {
    Ball ball;
    std::uint32_t count : 31;
    std::uint32_t at_surface : 1;  // a wall, a periodic image or an obstacle may be in reach
    std::uint32_t spill;
    std::array<Link, inline_links> links;  // unused ones name the disk itself
  };

  // Under gravity a quarter of the skin is set aside for the fall g t² / 2.
  template <bool falling>
  void add_exit(std::uint32_t disk, Motion motion) {
    const Ball& ball = lists_[disk].ball;
    const double skin = (ball.reach - predictor_.bodies[disk].radius) * usable_skin;
    const double room = falling ? 0.75 * skin : skin;
    const Vec2 offset = motion.position - ball.center;
    double delay = time_to_leave(offset, motion.velocity, room);
    if constexpr (falling)
      delay = dot(offset, offset) < room * room ? std::min(delay, std::sqrt(skin * half_over_gravity_)) : 0;
    predictor_.add_exit(disk, predictor_.now + delay);
  }

  void begin_round();
  void follow_walls(double until);
  [[nodiscard]] bool is_at_wall(const Ball& ball) const;
  void add_exit(std::uint32_t disk);
  void leave_ball(std::uint32_t disk);
  void predict_in_full(std::uint32_t disk);
  void predict_surfaces(std::uint32_t disk);
  [[nodiscard]] Ball ball_for(std::uint32_t disk, double skin) const;
  [[nodiscard]] double next_skin(std::uint32_t disk) const;
  std::size_t renew(std::uint32_t disk);
  void enter_grid(std::uint32_t disk);
  void note_surfaces(std::uint32_t disk);
  std::size_t find_touching(std::uint32_t disk, const Ball* except_touching);
  [[nodiscard]] bool touches(const Ball& ball, Link link) const;
  [[nodiscard]] bool is_point(std::uint32_t disk) const { return predictor_.bodies[disk].radius == 0; }

  std::size_t copy_links(std::uint32_t disk, std::vector<Link>& out) const;
  void add_link(std::uint32_t disk, Link link);
  void remove_link(std::uint32_t disk, Link link);

  Predictor& predictor_;
  const World& world_;
  double skin_;
  double half_over_gravity_;
  bool walls_move_;
  Bounds clear_of_walls_{{-never, -never}, {never, never}};  // throughout the round
  LargeVector<List> lists_;
  std::vector<std::vector<Link>> spills_;
  std::vector<std::uint32_t> free_spills_;
  std::vector<std::vector<std::uint32_t>> pieces_;  // of obstacles, per disk; empty without obstacles
  BallGrid grid_;
  std::vector<Link> found_ = std::vector<Link>(64);
  std::vector<Link> links_ = std::vector<Link>(64);
};

}  // namespace carom
