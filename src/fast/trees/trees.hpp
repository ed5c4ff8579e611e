// Neighbours from kinetic trees, which bound the disks' whole flights. They suit the open plane that sources
// fill with disks which mostly never meet again. Such a disk costs nothing here between its events, whereas
// with lists it would need one new shell after another.
//
// The start of a round puts all disks in one tree. A disk that is added or changes is entered anew, in trees
// of 1, 2, 4, … disks that are merged like the digits of a binary counter. So each is moved about log N
// times.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "fast/loop/predictor.hpp"
#include "fast/trees/kinetic_tree.hpp"

namespace carom {

class Trees final : public NeighbourSearch {
 public:
  explicit Trees(Predictor& predictor)
      : predictor_(predictor), levels_(std::bit_width(predictor.disks) + 1), level_of_(predictor.disks) {}

  void predict_all();
  // If several disks change at once, each needs a call.
  void after_own_event(std::uint32_t disk, bool jumped) override;
  // When the first disk of a collision was tested, the second one's new flight was not yet in a tree. So the
  // second must test that pair again.
  template <class Kernels, bool falling>
  void after_collision(std::uint32_t disk) {
    predictor_.already_tested = no_link;
    after_own_event(disk, false);
  }

  // The loop calls these too. Trees have no exits and nothing to prefetch, and a search skips absorbed disks.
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
  std::span<Link> find(Motion now, double reach, double until, std::uint32_t lowest);

  Predictor& predictor_;
  const World& world_ = predictor_.world;
  std::vector<Level> levels_;           // the last is that of the round's start
  std::vector<std::uint8_t> level_of_;  // each disk's entries in other trees are stale
  std::vector<std::uint32_t> disks_;
  LinkBuffer found_;
};

}  // namespace carom
