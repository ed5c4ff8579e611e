#include "geometry/bounds_tree.hpp"

#include <algorithm>
#include <utility>

namespace carom {

BoundsTree::BoundsTree(std::vector<Item> items) : items_(std::move(items)) {
  if (items_.empty()) return;
  std::size_t leaves = 1;
  while (leaves * leaf_size < items_.size()) leaves *= 2;
  nodes_.resize(2 * leaves);
  build(1, 0, items_.size());
}

Bounds BoundsTree::build(std::size_t node, std::size_t begin, std::size_t end) {
  if (end - begin <= leaf_size) {
    Bounds all = items_[begin].bounds;
    for (std::size_t i = begin; i < end; ++i) all = merged(all, items_[i].bounds);
    return nodes_[node] = all;
  }
  const auto twice_center = [](const Item& item) { return item.bounds.min + item.bounds.max; };
  Bounds centers = square_around(twice_center(items_[begin]), 0);
  for (std::size_t i = begin; i < end; ++i)
    centers = merged(centers, square_around(twice_center(items_[i]), 0));
  const Vec2 spread = centers.max - centers.min;
  const int axis = spread.x >= spread.y ? 0 : 1;
  const std::size_t middle = (begin + end) / 2;
  std::nth_element(
      items_.data() + begin, items_.data() + middle, items_.data() + end,
      [&](const Item& a, const Item& b) { return twice_center(a)[axis] < twice_center(b)[axis]; });
  return nodes_[node] = merged(build(2 * node, begin, middle), build(2 * node + 1, middle, end));
}

}  // namespace carom
