// Finds the points near a point. A k-d tree, since a grid would be slow where disks cluster.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "geometry/shapes.hpp"

namespace carom {

class PointTree {
 public:
  struct Point {
    Vec2 position;
    std::uint32_t index = 0;
  };

  PointTree(const std::vector<Vec2>& positions, Vec2 period) : period_(period) {
    points_.reserve(positions.size());
    for (const Vec2 position : positions) points_.push_back({position, std::uint32_t(points_.size())});
    build(0, 0, points_.size());
  }

  // Points that are near in this order are near in space.
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }

  // Calls visit(index, offset, squared distance) for each other point, and each image of it up to a period
  // away, that is nearer than √squared_reach. The visitor may lower squared_reach as it goes.
  template <class Visit>
  void for_each_near(const Point& from, const double& squared_reach, Visit visit) const {
    descend(0, 0, points_.size(), from, squared_reach, visit);
    for_each_image(period_, 1, [&](Vec2 shift) {
      if (shift == Vec2{}) return;
      descend(0, 0, points_.size(), {from.position + shift, from.index}, squared_reach, visit);
    });
  }

 private:
  static constexpr std::size_t leaf_size = 12;

  // Ties go by index and leaves are sorted, so the order, and any sum in it, is the same in every library.
  void build(std::size_t node, std::size_t begin, std::size_t end) {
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

  template <class Visit>
  void descend(std::size_t node, std::size_t begin, std::size_t end, const Point& from,
               const double& squared_reach, Visit& visit) const {
    if (squared_distance(from.position, bounds_[node]) >= squared_reach) return;
    if (end - begin <= leaf_size) {
      for (std::size_t place = begin; place < end; ++place) {
        const Point& other = points_[place];
        const Vec2 offset = other.position - from.position;
        const double squared = dot(offset, offset);
        if (squared < squared_reach && other.index != from.index) visit(other.index, offset, squared);
      }
      return;
    }
    const std::size_t middle = (begin + end) / 2;
    const int axis = longer_axis(bounds_[node]);
    const bool lower_first = from.position[axis] <= bounds_[2 * node + 1].max[axis];
    if (lower_first) descend(2 * node + 1, begin, middle, from, squared_reach, visit);
    descend(2 * node + 2, middle, end, from, squared_reach, visit);
    if (!lower_first) descend(2 * node + 1, begin, middle, from, squared_reach, visit);
  }

  static int longer_axis(const Bounds& bounds) {
    return bounds.max.y - bounds.min.y > bounds.max.x - bounds.min.x ? 1 : 0;
  }

  std::vector<Point> points_;
  std::vector<Bounds> bounds_;  // node n holds the halves 2n + 1 and 2n + 2
  Vec2 period_;
};

}  // namespace carom
