// A BoundsTree with eight branches at each node, for a search that wants few items. The eight are tested in
// one loop that runs in vectors, and nothing branches on what is wanted.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/bounds_tree.hpp"

namespace carom {

class WideTree {
 public:
  explicit WideTree(const BoundsTree& tree);

  // The indices of the items whose distance(center, half the sides) is not positive. A rectangle may be no
  // more distant than one that it holds.
  template <class Distance>
  std::span<const std::uint32_t> collect(const Distance& distance) {
    std::size_t opened = 1;
    std::size_t kept = 0;
    for (std::size_t next = 0; next < opened; ++next) {
      const Node& node = nodes_[open_[next]];
      std::array<double, width> distances;
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < width; ++lane)
        distances[lane] =
            distance(Vec2{node.x[lane], node.y[lane]}, Vec2{node.half_x[lane], node.half_y[lane]});
      std::uint32_t* const wanted = node.is_leaf ? &found_[kept] : &open_[opened];
      std::size_t count = 0;
      for (std::size_t lane = 0; lane < width; ++lane) {
        wanted[count] = node.branches[lane];
        count += distances[lane] <= 0 ? 1 : 0;
      }
      kept += node.is_leaf ? count : 0;
      opened += node.is_leaf ? 0 : count;
    }
    return {found_.data(), kept};
  }

 private:
  static constexpr std::size_t width = 8;

  struct Node {
    std::array<double, width> x, y, half_x, half_y;
    std::array<std::uint32_t, width> branches;  // nodes, or in a leaf the items' indices
    bool is_leaf;
  };

  Bounds add_node(std::span<const BoundsTree::Item> items);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> open_;  // starts with the root
  std::vector<std::uint32_t> found_;
};

}  // namespace carom
