#include "measure/point_tree.hpp"

#include <utility>

namespace carom {

PointTree::PointTree(const std::vector<Vec2>& positions, Vec2 period) : period_(period) {
  points_.reserve(positions.size());
  for (const Vec2 position : positions) points_.push_back({position, std::uint32_t(points_.size())});
  build(0, 0, points_.size());
}

// Ties go by index and leaves are sorted, so the order, and any sum in it, is the same in every library.
void PointTree::build(std::size_t node, std::size_t begin, std::size_t end) {
  const auto at = [&](std::size_t place) { return points_.begin() + std::ptrdiff_t(place); };
  Bounds bounds = empty_bounds;
  for (std::size_t place = begin; place < end; ++place) {
    bounds = merged(bounds, {points_[place].position, points_[place].position});
  }
  if (node >= bounds_.size()) bounds_.resize(2 * node + 1);
  bounds_[node] = bounds;
  if (end - begin <= leaf_size) {
    std::sort(at(begin), at(end), [](const Point& a, const Point& b) { return a.index < b.index; });
    return;
  }
  const int axis = longer_axis(bounds);
  const std::size_t middle = (begin + end) / 2;
  std::nth_element(at(begin), at(middle), at(end), [axis](const Point& a, const Point& b) {
    return std::pair(a.position[axis], a.index) < std::pair(b.position[axis], b.index);
  });
  build(2 * node + 1, begin, middle);
  build(2 * node + 2, middle, end);
}

}  // namespace carom
