// A BoundsTree with eight branches at each node, for a search that wants few items. The eight are tested in
// one loop that runs in vectors, and nothing branches on what is wanted.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/tolerances.hpp"
#include "geometry/bounds_tree.hpp"

namespace carom {

class WideTree {
 public:
  explicit WideTree(const BoundsTree& tree) : found_(tree.items().size() + 1) {
    add_node(tree.items());
    open_.resize(nodes_.size() + 1);
  }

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

  Bounds add_node(std::span<const BoundsTree::Item> items) {
    const std::size_t index = nodes_.size();
    Node node{};
    node.is_leaf = items.size() <= width;
    node.half_x.fill(-largest_quantity * largest_quantity);  // a lane without a branch is never wanted
    nodes_.emplace_back();

    // The items are in order for halving. The root takes the odd halvings, so that all other nodes are full.
    std::size_t per_branch = 1;
    while (per_branch * width < items.size()) per_branch *= width;
    std::size_t lanes = 1;
    while (lanes * per_branch < items.size()) lanes *= 2;
    std::array<std::size_t, width + 1> cuts{};
    cuts[lanes] = items.size();
    for (std::size_t step = lanes / 2; step > 0; step /= 2) {
      for (std::size_t cut = step; cut < lanes; cut += 2 * step)
        cuts[cut] = (cuts[cut - step] + cuts[cut + step]) / 2;
    }

    Bounds all = empty_bounds;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const auto branch = items.subspan(cuts[lane], cuts[lane + 1] - cuts[lane]);
      if (branch.empty()) continue;
      node.branches[lane] = node.is_leaf ? branch[0].index : static_cast<std::uint32_t>(nodes_.size());
      const Bounds bounds = node.is_leaf ? branch[0].bounds : add_node(branch);
      const Vec2 half = (bounds.max - bounds.min) / 2;
      node.x[lane] = bounds.min.x + half.x;
      node.y[lane] = bounds.min.y + half.y;
      const double rounding = tolerance::centred_bounds_rounding * largest_coordinate(bounds);
      node.half_x[lane] = half.x + rounding;
      node.half_y[lane] = half.y + rounding;
      all = merged(all, bounds);
    }
    nodes_[index] = node;
    return all;
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> open_;  // starts with the root
  std::vector<std::uint32_t> found_;
};

}  // namespace carom
