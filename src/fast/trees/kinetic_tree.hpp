// A kinetic bounding volume hierarchy: a tree over the places and velocities of disks in free flight. Gravity
// bends all flights alike, so any two move apart in a straight line, and the bounds of a node at a later time
// follow from those of its places and its velocities.
#pragma once

#include <cstdint>
#include <vector>

#include "carom/scene.hpp"

namespace carom {

// Bounds on some disks at the time when their tree was built: on all that they cover, and on their
// velocities.
struct KineticBounds {
  Bounds places;
  Bounds velocities;
};

class KineticTree {
 public:
  struct Item {
    KineticBounds bounds;
    std::uint32_t disk = 0;
  };

  KineticTree() = default;
  // `span` is how far ahead it will be searched.
  KineticTree(std::vector<Item> items, double span);

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  // Appends the disks that may touch a flight between two times, which count from the tree's own. Returns how
  // many bounds it tested.
  std::size_t find(const KineticBounds& flight, double from, double until,
                   std::vector<std::uint32_t>& found) const;

 private:
  struct Search;

  // Node n covers a range of items; nodes 2n and 2n + 1 cover its halves.
  void build(std::size_t node, std::size_t begin, std::size_t end, double span);

  std::vector<Item> items_;
  std::vector<KineticBounds> nodes_;
};

}  // namespace carom
