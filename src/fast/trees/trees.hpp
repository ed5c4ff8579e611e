// Neighbours from trees of whole flights, for the open plane that sources fill with disks which mostly never
// meet again. A disk costs nothing between its events, where it would renew its list again and again.
//
// The start of a round puts all disks in one tree. One that comes or changes is entered anew, in trees of 1,
// 2, 4, … disks that are merged as in counting in binary, so each is moved about log N times.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fast/loop/predictor.hpp"
#include "fast/trees/kinetic_tree.hpp"

namespace carom {

class Trees final : public Neighbourhood {
 public:
  explicit Trees(Predictor& predictor);

  void predict_all();
  // For a disk that has come or changed. Each of several that change at once needs a call.
  void after_own_event(std::uint32_t disk, bool jumped);
  // The other disk's flight may not have been entered when the first one asked, so the second asks again.
  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk) {
    predictor_.asked_already = no_link;
    after_own_event(disk, false);
  }

  // What the loop asks of lists too. Nothing is left or fetched ahead here, and searches skip vacant places.
  template <class Kernels, bool falling>
  void exit(std::uint32_t /*disk*/, std::uint32_t /*side*/) {}
  void drop(std::uint32_t /*disk*/) {}
  void prefetch_disk(std::uint32_t /*disk*/) const {}
  template <class Kernels>
  void prefetch_neighbours(std::uint32_t /*disk*/) const {}
  void prefetch_exit(std::uint32_t /*disk*/, std::uint32_t /*side*/) const {}
  template <class Kernels>
  void prefetch_candidates(const Event& /*event*/) const {}

  std::span<const Link> disks_near(Vec2 center, double reach) override;
  std::span<const Link> neighbours_of(std::uint32_t disk) override;

 private:
  struct Level {
    KineticTree tree;
    double time = 0;  // the tree's own
  };

  void enter(std::uint32_t disk);
  void build(std::size_t level, const std::vector<std::uint32_t>& disks);
  void predict(std::uint32_t disk, std::uint32_t lowest_other);
  [[nodiscard]] KineticBounds bounds_at(Motion now, double reach, double time) const;
  [[nodiscard]] double reach_of(std::uint32_t disk) const;
  [[nodiscard]] Motion motion_now(std::uint32_t disk) const;
  std::size_t find(Motion now, double reach, double until, std::uint32_t lowest);

  Predictor& predictor_;
  const World& world_;
  std::vector<Level> levels_;           // the last is that of the round's start
  std::vector<std::uint8_t> level_of_;  // each disk's entries in other trees are stale
  std::vector<std::uint32_t> disks_;
  LinkBuffer found_;
};

// The general loop, which is the only one that a scene with sources takes.
const Loop<Trees>& trees_loop();

}  // namespace carom
