// Each overlap is undone along its normal, one after another, until none is left. This is the relaxation
// method for inequalities: a step of exactly the depth moves disks least, but in a crowd it only approaches
// the answer, whereas a step of nearly twice the depth gets there. So the steps start exact and grow.
#include "carom/separate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <span>

#include "base/interruption.hpp"
#include "base/text.hpp"
#include "base/tolerances.hpp"
#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"
#include "scene/validate/fit.hpp"
#include "scene/validate/overlaps.hpp"
#include "scene/validate/validate.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

[[noreturn]] void refuse_separation(const Message& cause, const std::string& field = {}) {
  refuse({"cannot_separate", "the disks cannot be separated: {cause} Check the radii and the box.", cause},
         field);
}

// For centres that coincide. Spread by the golden ratio, so that a heap opens in all directions.
Vec2 any_direction(std::uint32_t index) {
  const double t = double((index * 2654435769U) >> 8) * 0x1p-23 - 1;
  return Vec2{1 - t * t, 2 * t} / (index % 2 == 0 ? 1 + t * t : -1 - t * t);
}

Vec2 unit_or(Vec2 offset, Vec2 otherwise) { return length(offset) > 0 ? offset / length(offset) : otherwise; }

// The direction in which clearance grows.
Vec2 way_out(Vec2 point, const Circle& circle, std::uint32_t index) {
  return unit_or(point - circle.center, any_direction(index));
}
Vec2 way_out(Vec2 point, const Ring& ring, std::uint32_t /*index*/) {
  return unit_or(ring.center - point, {});
}
Vec2 way_out(Vec2 point, const auto& curve, std::uint32_t index) {
  return unit_or(point - nearest_point(curve, point), any_direction(index));
}
Vec2 way_out(Vec2 point, const Segment& segment, std::uint32_t /*index*/) {
  const Vec2 span = segment.to - segment.from;
  const double along = dot(point - segment.from, span);
  const Vec2 normal = Vec2{-span.y, span.x} / length(span);
  if (along <= 0 || along >= dot(span, span))
    return unit_or(point - (along <= 0 ? segment.from : segment.to), normal);
  return cross(span, point - segment.from) < 0 ? -normal : normal;
}

// Verlet lists: for each disk, the others that it could touch while all stay near where they were, in order
// of index.
class NeighbourLists {
 public:
  explicit NeighbourLists(Vec2 period) : period_(period) {}

  // False if the disks are so heaped that the lists would not be short.
  bool find(const std::vector<Particle>& disks) {
    reach_ = disks;
    for (Particle& disk : reach_) disk.radius /= 1 - margin_share;
    const std::size_t most = 1'000'000 + 32 * disks.size();
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for_each_overlap(reach_, tree_of(reach_), period_, [&](const Overlap& pair) {
      pairs.emplace_back(pair.first, pair.second);
      pairs.emplace_back(pair.second, pair.first);
      return pairs.size() < most;
    });
    if (pairs.size() >= most) return false;

    std::sort(pairs.begin(), pairs.end());
    starts_.assign(disks.size() + 1, 0);
    others_.clear();
    for (const auto& [disk, other] : pairs) {
      ++starts_[disk + 1];
      others_.push_back(other);
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    return true;
  }

  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t disk) const {
    return {others_.data() + starts_[disk], starts_[disk + 1] - starts_[disk]};
  }

  // Whether the lists still hold for that disk at that place.
  [[nodiscard]] bool covers(std::uint32_t disk, Vec2 position) const {
    return length(nearest_image(position - reach_[disk].position, period_)) <=
           0.9 * margin_share * reach_[disk].radius;
  }

  [[nodiscard]] std::size_t size() const { return others_.size(); }

 private:
  // The margin around a disk, as a share of its grown radius. A disk may use most of it before the lists
  // fail.
  static constexpr double margin_share = 0.25;

  Vec2 period_;
  std::vector<Particle> reach_;  // each disk as it was, grown by its margin
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> others_;
};

class Relaxation {
 public:
  explicit Relaxation(const Scene& scene)
      : disks_(particles_of(scene.disks)),
        period_(periods(scene)),
        obstacles_(solid_shapes_of(scene)),
        woken_(disks_.size()) {
    if (scene.box) bounds_ = scene.box->bounds;
  }

  std::vector<Particle> run() {
    const std::uint64_t count = disks_.size();
    const std::uint64_t budget = std::min<std::uint64_t>(200'000 * count, 100'000'000) + 2'000 * count;
    find_neighbours();
    for (std::uint64_t sweep = 0; !next_.empty(); ++sweep) {
      if (work_ > budget)
        refuse_separation({"disks_find_no_room", "{} of them find no room.", grouped(next_.size())});
      Interruption::allow();
      step_ = std::min(1 + double(sweep) / 16, 1.9);
      bool are_lists_stale = false;
      for (const std::uint32_t i : std::exchange(next_, {})) {
        woken_[i] = false;
        if (!neighbours_.covers(i, disks_[i].position)) are_lists_stale = true;
        relax(i);
      }
      if (are_lists_stale) find_neighbours();
    }
    return std::move(disks_);
  }

 private:
  // Disks that were at rest may overlap a newcomer, so all are looked at again.
  void find_neighbours() {
    if (!neighbours_.find(disks_)) refuse_separation({"disks_in_heap", "too many of them lie in one heap."});
    work_ += 4 * neighbours_.size() + 30 * disks_.size();
    for (std::uint32_t i = 0; i < disks_.size(); ++i) wake(i);
  }

  void wake(std::uint32_t i) {
    if (!woken_[i]) next_.push_back(i);
    woken_[i] = true;
  }

  void move(std::uint32_t i, Vec2 by) {
    Vec2& position = disks_[i].position;
    position = position + by;
    for (int axis = 0; bounds_ && axis < 2; ++axis) {
      if (period_[axis] == 0) continue;
      if (position[axis] < bounds_->min[axis]) position[axis] += period_[axis];
      if (position[axis] > bounds_->max[axis]) position[axis] -= period_[axis];
    }
    wake(i);
  }

  // Overshooting a deep overlap would kick the disks about, as if they were hot.
  [[nodiscard]] double overshot(double depth, double reach) const {
    return depth + (step_ - 1) * std::min(depth, reach / 32);
  }

  void relax(std::uint32_t i) {
    const Particle& disk = disks_[i];
    work_ += 1 + neighbours_.of(i).size() + obstacles_.size();
    for (const std::uint32_t j : neighbours_.of(i)) {
      const Vec2 offset = nearest_image(disks_[j].position - disk.position, period_);
      const double reach = disk.radius + disks_[j].radius;
      const double depth = reach - length(offset);
      const double coordinate =
          std::max(largest_coordinate(disk.position), largest_coordinate(disks_[j].position));
      if (depth <= touching_tolerance(reach, coordinate) / 2) continue;
      const Vec2 push = unit_or(offset, any_direction(i + j)) * (overshot(depth, reach) / 2);
      move(i, -push);
      move(j, push);
    }
    for (const ObstacleShape& obstacle : obstacles_) {
      if (!blocks(obstacle, disk.position, disk.radius)) continue;
      const double least = touching_tolerance(0, largest_coordinate(bounds_of(obstacle)));
      const double depth = std::max(disk.radius - clearance(disk.position, obstacle), least);
      const auto out = [&](const auto& shape) { return way_out(disk.position, shape, i); };
      move(i, std::visit(out, obstacle) * (step_ * depth));
    }
    for (int wall = 0; bounds_ && wall < wall_count; ++wall) {
      const int axis = wall / 2;
      const double room =
          wall % 2 == 0 ? disk.position[axis] - bounds_->min[axis] : bounds_->max[axis] - disk.position[axis];
      const Vec2 sides{bounds_->min[axis], bounds_->max[axis]};
      const double rounding = touching_tolerance(0, largest_coordinate(sides)) / 2;
      if (period_[axis] > 0 || disk.radius - room <= touching_tolerance(disk.radius, 0) / 2 + rounding)
        continue;
      Vec2 push;
      push[axis] = (wall % 2 == 0 ? step_ : -step_) * (disk.radius - room);
      move(i, push);
    }
  }

  std::vector<Particle> disks_;
  Vec2 period_;
  std::optional<Bounds> bounds_;
  std::vector<ObstacleShape> obstacles_;
  NeighbourLists neighbours_{period_};
  std::vector<bool> woken_;
  std::vector<std::uint32_t> next_;  // the disks that moved since they were last looked at
  std::uint64_t work_ = 0;
  double step_ = 1;
};

// What no small move can mend is more likely a wrong box.
void check_room(const Scene& scene) {
  if (!scene.box || !scene.box->bounds) return;
  const Bounds& box = *scene.box->bounds;
  const Vec2 size = box.max - box.min;
  double area = 0;
  for (std::size_t i = 0; i < scene.disks.size(); ++i) {
    const Disk& disk = scene.disks[i];
    area += std::numbers::pi * disk.radius * disk.radius;
    const double slack = disk.radius + tolerance::outside_the_box * std::min(size.x, size.y);
    if (intersect(square_around(disk.position, slack), box) && 2 * disk.radius <= std::min(size.x, size.y))
      continue;
    refuse_separation({"disk_outside_box", "disk {} lies outside the box, or is wider than it.", i},
                      fmt::format("disks.{}", i));
  }
  if (area >= size.x * size.y) {
    refuse_separation(
        {"disks_exceed_box", "together they cover {:.3g} times the box.", area / (size.x * size.y)});
  }
}

}  // namespace

Separation separate(Scene& scene) {
  validate(scene);
  try {
    check_fit(scene, scene.disks);
    return {};
  } catch (const InputError&) {
    check_room(scene);
  }
  const std::vector<Particle> disks = Relaxation(scene).run();
  check_fit(scene, disks,
            [&](std::size_t index) -> std::string_view { return scene.disks[index].appearance.kind; });

  Separation separation;
  const Vec2 period = periods(scene);
  for (std::size_t i = 0; i < disks.size(); ++i) {
    const Vec2 offset = disks[i].position - std::exchange(scene.disks[i].position, disks[i].position);
    const double distance = length(nearest_image(offset, period));
    if (offset != Vec2{}) ++separation.moved;
    if (distance > separation.largest_move) separation = {separation.moved, distance, i};
  }
  return separation;
}

Message to_message(const Separation& separation) {
  if (separation.moved == 0) return {"nothing_separated", "nothing overlaps, so no disk was moved."};
  const auto [moved, largest_move, disk] = separation;
  return {"disks_separated", "moved {} disk{} to mend overlaps. The largest move is {:.3g}, of disk {}.",
          grouped(moved),    moved == 1 ? "" : "s",
          largest_move,      disk};
}

}  // namespace carom
