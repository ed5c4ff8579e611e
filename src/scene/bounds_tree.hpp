#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

// A balanced tree of rectangles. Unlike a grid, it is indifferent to their sizes and to clusters.
class BoundsTree {
 public:
  struct Item {
    Bounds bounds;
    std::uint32_t index = 0;
  };

  BoundsTree() = default;
  explicit BoundsTree(std::vector<Item> items);

  // In an order in which neighbours are mostly close together. The order may differ between machines.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  // Calls visit(index) for each item whose bounds are wanted(bounds). A rectangle that holds a wanted one
  // must be wanted too.
  template <class Wanted, class Visit>
  void search(const Wanted& wanted, const Visit& visit) const {
    if (!items_.empty()) search(1, 0, items_.size(), wanted, visit);
  }

 private:
  static constexpr std::size_t leaf_size = 8;

  // Node n covers a range of items; nodes 2n and 2n + 1 cover its halves.
  Bounds build(std::size_t node, std::size_t begin, std::size_t end);

  template <class Wanted, class Visit>
  void search(std::size_t node, std::size_t begin, std::size_t end, const Wanted& wanted,
              const Visit& visit) const {
    if (!wanted(nodes_[node])) return;
    if (end - begin <= leaf_size) {
      for (std::size_t i = begin; i < end; ++i) {
        if (wanted(items_[i].bounds)) visit(items_[i].index);
      }
      return;
    }
    const std::size_t middle = (begin + end) / 2;
    search(2 * node, begin, middle, wanted, visit);
    search(2 * node + 1, middle, end, wanted, visit);
  }

  std::vector<Item> items_;
  std::vector<Bounds> nodes_;
};

}  // namespace carom
