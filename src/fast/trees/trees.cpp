#include "fast/trees/trees.hpp"

#include "geometry/shapes.hpp"

namespace carom {

void Trees::predict_all() {
  std::vector<std::uint32_t> all;
  for (std::uint32_t disk = 0; disk < predictor_.disks; ++disk) {
    if (!is_vacant(predictor_.bodies[disk])) all.push_back(disk);
  }
  for (Level& level : levels_) level = {};
  build(levels_.size() - 1, all);
  for (const std::uint32_t disk : all) predict(disk, disk + 1);  // each pair is tested by its lower disk
}

void Trees::after_own_event(std::uint32_t disk, bool /*jumped*/) {
  if (is_vacant(predictor_.bodies[disk])) return;
  enter(disk);
  predict(disk, 0);
}

// The disks of the smaller trees go into the first that has room for them all.
void Trees::enter(std::uint32_t disk) {
  disks_ = {disk};
  for (std::size_t level = 0;; ++level) {
    for (const KineticTree::Item& item : levels_[level].tree.items()) {
      if (level_of_[item.disk] == level && item.disk != disk && !is_vacant(predictor_.bodies[item.disk]))
        disks_.push_back(item.disk);
    }
    if (disks_.size() <= std::size_t{1} << level) return build(level, disks_);
    levels_[level] = {};
  }
}

void Trees::build(std::size_t level, const std::vector<std::uint32_t>& disks) {
  const double now = predictor_.now;
  std::vector<KineticTree::Item> items;
  items.reserve(disks.size());
  for (const std::uint32_t disk : disks) {
    items.push_back({bounds_at(predictor_.motion_now(disk), reach_of(disk), now), disk});
    level_of_[disk] = std::uint8_t(level);
  }
  predictor_.counts.candidates += disks.size() * std::bit_width(disks.size());
  levels_[level] = {KineticTree(std::move(items), predictor_.buffer.horizon - now), now};
}

void Trees::predict(std::uint32_t disk, std::uint32_t lowest_other) {
  const double horizon = std::max(predictor_.now, predictor_.buffer.horizon);
  const std::span<Link> found = find(predictor_.motion_now(disk), reach_of(disk), horizon, lowest_other);
  predictor_.test_pairs<AnyKernels>(disk, found.data(), found.size(), false);
  predictor_.add(box_event(world_, disk));
  predictor_.predict_bonds(disk);
  if (world_.obstacles().size() > 0)
    predictor_.add(predictor_.obstacle_search.first_ahead(disk, predictor_.now, horizon));
  predictor_.flush_if_full();
}

double Trees::reach_of(std::uint32_t disk) const { return predictor_.bodies[disk].radius * world_.range(); }

// The bounds of the flight that has this motion now, traced back to the time of a tree.
KineticBounds Trees::bounds_at(Motion now, double reach, double time) const {
  const Motion then = motion_after(now, time - predictor_.now, world_.gravity());
  const double speeds = taxicab_length(now.velocity) + taxicab_length(world_.gravity()) * predictor_.now;
  const double lengths =
      taxicab_length(now.position) + world_.state().scales.extent + speeds * predictor_.now;
  return {square_around(then.position,
                        reach * (1 + tolerance::touch_clearance) + tolerance::well_edge_clearance * lengths),
          square_around(then.velocity, tolerance::traced_flight_margin * speeds)};
}

// The links to the disks from `lowest` on that may touch the flight, with room after them for padding.
std::span<Link> Trees::find(Motion now, double reach, double until, std::uint32_t lowest) {
  found_.clear();
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    const auto& [tree, time] = levels_[level];
    if (tree.items().empty()) continue;
    disks_.clear();
    predictor_.counts.candidates +=
        tree.find(bounds_at(now, reach, time), predictor_.now - time, until - time, disks_);
    for (const std::uint32_t disk : disks_) {
      if (disk >= lowest && level_of_[disk] == level && !is_vacant(predictor_.bodies[disk]))
        found_.push_back(link_to(disk));
    }
  }
  const std::size_t count = found_.size();
  found_.resize(count + widest_vector);
  return {found_.data(), count};
}

std::span<const Link> Trees::disks_near(Vec2 center, double reach) {
  return find({center, {}}, reach, predictor_.now, 0);
}

std::span<const Link> Trees::neighbours_of(std::uint32_t disk) {
  return find(predictor_.motion_now(disk), reach_of(disk), predictor_.now, 0);
}

}  // namespace carom
