// A bounding volume hierarchy, to find what is near a place.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/shapes.hpp"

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
  // Of the items 0 … count − 1, each within bounds_at(index).
  static BoundsTree of(std::size_t count, const auto& bounds_at) {
    std::vector<Item> items(count);
    for (std::uint32_t index = 0; index < count; ++index) items[index] = {bounds_at(index), index};
    return BoundsTree(std::move(items));
  }

  // In an order in which neighbours are mostly close together. The order may differ between machines.
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }

  // Calls visit(index) for each item whose bounds are wanted(bounds). A rectangle that holds a wanted one
  // must be wanted too.
  template <class Wanted, class Visit>
  void search(const Wanted& wanted, const Visit& visit) const {
    if (!items_.empty()) search(1, 0, items_.size(), wanted, visit, [](std::size_t) { return false; });
  }

  // The same for the items whose bounds meet an area.
  void search_within(const Bounds& area, const auto& visit) const {
    search([&](const Bounds& bounds) { return intersect(bounds, area); }, visit);
  }

  // The same for the items whose bounds may touch a shape. Clearance changes no faster than position, so a
  // rectangle whose centre is further from the shape than from its own corners is clear of it.
  void search_along(const ObstacleShape& shape, const auto& visit) const {
    const auto may_touch = [&](const Bounds& bounds) {
      return clearance((bounds.min + bounds.max) / 2, shape) <=
             tolerance::half_a_diagonal * length(bounds.max - bounds.min);
    };
    search(may_touch, visit);
  }

  // Like search(), taking the half of each node that is nearer to a point first. That pays if what is wanted
  // shrinks with each visit.
  template <class Wanted, class Visit>
  void search_from(Vec2 point, const Wanted& wanted, const Visit& visit) const {
    const auto second_is_nearer = [&](std::size_t node) {
      return squared_distance(point, nodes_[2 * node + 1]) < squared_distance(point, nodes_[2 * node]);
    };
    if (!items_.empty()) search(1, 0, items_.size(), wanted, visit, second_is_nearer);
  }

 private:
  static constexpr std::size_t leaf_size = 8;

  // Node n covers a range of items; nodes 2n and 2n + 1 cover its halves.
  Bounds build(std::size_t node, std::size_t begin, std::size_t end);

  template <class Wanted, class Visit, class Order>
  void search(std::size_t node, std::size_t begin, std::size_t end, const Wanted& wanted, const Visit& visit,
              const Order& starts_with_second) const {
    if (!wanted(nodes_[node])) return;
    if (end - begin <= leaf_size) {
      for (std::size_t i = begin; i < end; ++i) {
        if (wanted(items_[i].bounds)) visit(items_[i].index);
      }
      return;
    }
    const std::size_t middle = (begin + end) / 2;
    const bool is_reversed = starts_with_second(node);
    if (is_reversed) search(2 * node + 1, middle, end, wanted, visit, starts_with_second);
    search(2 * node, begin, middle, wanted, visit, starts_with_second);
    if (!is_reversed) search(2 * node + 1, middle, end, wanted, visit, starts_with_second);
  }

  std::vector<Item> items_;
  std::vector<Bounds> nodes_;
};

}  // namespace carom
