// A kinetic bounding volume hierarchy: a tree over the places and velocities of disks in free flight. Gravity
// bends all flights alike, so any two move apart in a straight line, and the bounds of a node at a later time
// follow from those of its places and its velocities.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "geometry/shapes.hpp"

namespace carom {

// Bounds on some disks at the time when their tree was built: on all that they cover, and on their
// velocities.
struct KineticBounds {
  Bounds places;
  Bounds velocities;
};

// Along each axis, each one's upper edge must be past the other's lower one: gap + rate × t ≥ 0. Each of
// these four conditions cuts the stretch of time from one end.
inline bool may_touch_within(const KineticBounds& one, const KineticBounds& two, double from, double until) {
  const auto holds = [&](double gap, double rate) {
    const bool holds_first = gap + rate * from >= 0;
    const bool holds_last = gap + rate * until >= 0;
    if (holds_first != holds_last) (holds_first ? until : from) = -gap / rate;
    return holds_first || holds_last;
  };
  for (int axis = 0; axis < 2; ++axis) {
    if (!holds(one.places.max[axis] - two.places.min[axis],
               one.velocities.max[axis] - two.velocities.min[axis]) ||
        !holds(two.places.max[axis] - one.places.min[axis],
               two.velocities.max[axis] - one.velocities.min[axis]))
      return false;
  }
  return true;
}

class KineticTree {
 public:
  struct Item {
    KineticBounds bounds;
    std::uint32_t disk = 0;
  };

  KineticTree() = default;
  // `span` is how far ahead it will be searched.
  KineticTree(std::vector<Item> items, double span) : items_(std::move(items)) {
    if (items_.empty()) return;
    nodes_.resize(2 * std::bit_ceil((items_.size() - 1) / flights_per_leaf + 1));
    build(1, 0, items_.size(), span);
  }

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  // Appends the disks that may touch a flight between two times, which count from the tree's own. Returns how
  // many bounds it tested.
  std::size_t find(const KineticBounds& flight, double from, double until,
                   std::vector<std::uint32_t>& found) const {
    Search search{*this, flight, from, until, found};
    if (!items_.empty()) search.visit(1, 0, items_.size());
    return search.tested;
  }

 private:
  static constexpr std::size_t flights_per_leaf = 8;

  // The arguments of one find(), which would cost more to pass down the recursion.
  struct Search {
    const KineticTree& tree;
    const KineticBounds& flight;
    double from;
    double until;
    std::vector<std::uint32_t>& found;
    std::size_t tested = 0;

    void visit(std::size_t node, std::size_t begin, std::size_t end) {
      ++tested;
      if (!may_touch_within(flight, tree.nodes_[node], from, until)) return;
      if (end - begin > flights_per_leaf) {
        visit(2 * node, begin, (begin + end) / 2);
        visit(2 * node + 1, (begin + end) / 2, end);
        return;
      }
      tested += end - begin;
      for (std::size_t index = begin; index < end; ++index) {
        const Item& item = tree.items_[index];
        if (may_touch_within(flight, item.bounds, from, until)) found.push_back(item.disk);
      }
    }
  };

  // Node n covers a range of items; nodes 2n and 2n + 1 cover its halves.
  // A node is halved along the place or the velocity that will spread it most within the span.
  void build(std::size_t node, std::size_t begin, std::size_t end, double span) {
    KineticBounds all = items_[begin].bounds;
    KineticBounds keys{empty_bounds, empty_bounds};  // the lower corners, by which items are sorted
    for (std::size_t index = begin; index < end; ++index) {
      const auto& [places, velocities] = items_[index].bounds;
      all = {merged(all.places, places), merged(all.velocities, velocities)};
      keys = {merged(keys.places, {places.min, places.min}),
              merged(keys.velocities, {velocities.min, velocities.min})};
    }
    nodes_[node] = all;
    if (end - begin <= flights_per_leaf) return;
    const double width = largest_coordinate(keys.places.max - keys.places.min);
    const double spreading = largest_coordinate(keys.velocities.max - keys.velocities.min);
    // However long the span is, the tree must tell places apart too.
    if (node == 1 && spreading * span > width) span = width / spreading;
    const auto part = spreading * span > width ? &KineticBounds::velocities : &KineticBounds::places;
    const Vec2 sides = (keys.*part).max - (keys.*part).min;
    const int axis = sides.x >= sides.y ? 0 : 1;
    const std::size_t middle = (begin + end) / 2;
    const auto key = [&](const Item& item) { return (item.bounds.*part).min[axis]; };
    std::nth_element(items_.data() + begin, items_.data() + middle, items_.data() + end,
                     [&](const Item& a, const Item& b) { return key(a) < key(b); });
    build(2 * node, begin, middle, span);
    build(2 * node + 1, middle, end, span);
  }

  std::vector<Item> items_;
  std::vector<KineticBounds> nodes_;
};

}  // namespace carom
