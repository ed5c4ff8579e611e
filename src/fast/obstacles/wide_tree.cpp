#include "fast/obstacles/wide_tree.hpp"

#include "base/tolerances.hpp"
#include "geometry/shapes.hpp"

namespace carom {

WideTree::WideTree(const BoundsTree& tree) : found_(tree.items().size() + 1) {
  add_node(tree.items());
  open_.resize(nodes_.size() + 1);
}

Bounds WideTree::add_node(std::span<const BoundsTree::Item> items) {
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

}  // namespace carom
