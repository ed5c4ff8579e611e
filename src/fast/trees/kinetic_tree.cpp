#include "fast/trees/kinetic_tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "geometry/shapes.hpp"

namespace carom {
namespace {

constexpr std::size_t flights_per_leaf = 8;

// Along each axis, each one's upper edge must be past the other's lower one: gap + rate × t ≥ 0. Each of
// these four conditions cuts the stretch of time from one end.
bool may_touch_within(const KineticBounds& one, const KineticBounds& two, double from, double until) {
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

}  // namespace

// The arguments of one find(), which would cost more to pass down the recursion.
struct KineticTree::Search {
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

KineticTree::KineticTree(std::vector<Item> items, double span) : items_(std::move(items)) {
  if (items_.empty()) return;
  nodes_.resize(2 * std::bit_ceil((items_.size() - 1) / flights_per_leaf + 1));
  build(1, 0, items_.size(), span);
}

// A node is halved along the place or the velocity that will spread it most within the span.
void KineticTree::build(std::size_t node, std::size_t begin, std::size_t end, double span) {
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
  std::nth_element(
      items_.data() + begin, items_.data() + middle, items_.data() + end,
      [&](const Item& a, const Item& b) { return (a.bounds.*part).min[axis] < (b.bounds.*part).min[axis]; });
  build(2 * node, begin, middle, span);
  build(2 * node + 1, middle, end, span);
}

std::size_t KineticTree::find(const KineticBounds& flight, double from, double until,
                              std::vector<std::uint32_t>& found) const {
  Search search{*this, flight, from, until, found};
  if (!items_.empty()) search.visit(1, 0, items_.size());
  return search.tested;
}

}  // namespace carom
