#include "dynamics/changes/changes.hpp"

#include <algorithm>
#include <set>

#include "base/tolerances.hpp"
#include "dynamics/state/distributed.hpp"
#include "geometry/shapes.hpp"
#include "scene/actions.hpp"
#include "scene/validate/overlaps.hpp"

namespace carom {
namespace {

bool concerns_one_thing(const Change::Action& action) {
  using enum ActionEffects::Subject;
  const ActionEffects::Subject subject = effects_of(action).subject;
  return subject == one_disk || subject == obstacle;
}

bool brings_no_kind(const Scene& scene, const Change::Action& action) {
  const ActionEffects effects = effects_of(action);
  if (effects.added_obstacle != nullptr && effects.asks_for_kinds) return false;
  return effects.given_kind.empty() || kind_index(scene, effects.given_kind) != 0 ||
         (scene.kinds.empty() && effects.added_disk != nullptr);
}

// Says which disks and obstacles, among those that are there and those that the changes add, nearly touch
// another.
class Contacts {
 public:
  Contacts(const State& state, std::span<const Change> changes) : scene_(state.surroundings) {
    std::vector<Obstacle> obstacles = scene_.obstacles;
    for (const Body& body : state.bodies) disks_.push_back({body.position, {}, body.radius});
    for (const Change& change : changes) {
      const ActionEffects effects = effects_of(change.action);
      if (const Disk* disk = effects.added_disk) disks_.push_back({disk->position, {}, disk->radius});
      if (effects.added_obstacle != nullptr) obstacles.push_back(*effects.added_obstacle);
    }
    double extent = state.scales.extent;
    for (const Obstacle& obstacle : obstacles)
      extent = std::max(extent, largest_coordinate(bounds_of(obstacle.shape)));
    for (const Particle& disk : disks_) extent = std::max(extent, largest_coordinate(disk.position));
    for (Particle& disk : disks_)
      disk.radius += tolerance::clear_by_radius * disk.radius + tolerance::clear_by_extent * extent;
    tree_ = tree_of(disks_);
    touches_obstacle_.resize(disks_.size());
    for (const Obstacle& obstacle : obstacles) obstacle_touches_.push_back(mark_disks_at(obstacle));
  }

  [[nodiscard]] bool obstacle_is_clear(std::size_t index) const { return !obstacle_touches_[index]; }

  [[nodiscard]] bool disk_is_clear(std::size_t index) const {
    const Particle& disk = disks_[index];
    bool clear = !touches_obstacle_[index] && is_inside_the_box(disk);
    for_each_image(periods(scene_), 1, [&](Vec2 shift) {
      const Bounds square = square_around(disk.position + shift, disk.radius);
      tree_.search([&](const Bounds& bounds) { return clear && intersect(bounds, square); },
                   [&](std::uint32_t other) {
                     clear = (other == index && shift == Vec2{}) ||
                             length(disks_[other].position - (disk.position + shift)) >
                                 disk.radius + disks_[other].radius;
                   });
    });
    return clear;
  }

 private:
  [[nodiscard]] bool is_inside_the_box(const Particle& disk) const {
    for (int axis = 0; axis < 2 && scene_.box; ++axis) {
      const auto [min, max] = *scene_.box->bounds;
      const double reach = scene_.box->periodic[axis] ? 0 : disk.radius;
      if (disk.position[axis] - reach <= min[axis] || disk.position[axis] + reach >= max[axis]) return false;
    }
    return true;
  }

  // Returns whether the obstacle touches any disk.
  bool mark_disks_at(const Obstacle& obstacle) {
    bool touches = false;
    for (const ObstacleShape& image : images_of(obstacle.shape, scene_)) {
      tree_.search_along(image, [&](std::uint32_t index) {
        if (clearance(disks_[index].position, image) <= disks_[index].radius)
          touches_obstacle_[index] = touches = true;
      });
    }
    return touches;
  }

  const Scene& scene_;
  std::vector<Particle> disks_;  // a little enlarged
  BoundsTree tree_;
  std::vector<bool> touches_obstacle_;
  std::vector<bool> obstacle_touches_;
};

}  // namespace

// The scene's own check has seen to it that each change names something that exists, unless a change made by
// hand has removed it since.
std::size_t count_uneventful(State& state, std::span<const Change> due) {
  const auto ends_the_run = [&](const Change& change) {
    return change.time != due[0].time || change.every || !concerns_one_thing(change.action);
  };
  due = {due.begin(), std::find_if(due.begin(), due.end(), ends_the_run)};
  if (due.size() < 2 || state.total_size() + due.size() > most_disks ||
      features_of(state).has_any(feature_sets::pair_potentials))
    return 0;
  gather_disks(state);
  const Contacts contacts(state, due);

  std::vector<std::uint32_t> disks;  // their numbers
  for (const Tag& tag : state.tags) disks.push_back(tag.number);
  std::vector<std::uint32_t> obstacles = state.obstacle_numbers;
  std::set<std::uint32_t> removed_disks;
  std::set<std::uint32_t> removed_obstacles;
  const auto has = [](const auto& numbers, std::uint32_t number) {
    return std::binary_search(numbers.begin(), numbers.end(), number);
  };
  const auto is_uneventful =
      Overloaded{[&](const SetsOneDisk auto& action) {
                   const Change::SetDisk set = as_set_disk(action);
                   return !set.position && !set.radius && !set.spin && set.mass != infinite_mass &&
                          has(disks, set.number) && !removed_disks.contains(set.number) &&
                          contacts.disk_is_clear(std::lower_bound(disks.begin(), disks.end(), set.number) -
                                                 disks.begin());
                 },
                 [&](const Change::AddDisk& add) {
                   disks.push_back(state.next_disk_number + std::uint32_t(disks.size() - state.size()));
                   return (add.disk.mass != infinite_mass || state.surroundings.gravity == Vec2{}) &&
                          contacts.disk_is_clear(disks.size() - 1);
                 },
                 [&](const Change::AddObstacle& /*add*/) {
                   obstacles.push_back(state.next_obstacle_number +
                                       std::uint32_t(obstacles.size() - state.obstacle_numbers.size()));
                   return contacts.obstacle_is_clear(obstacles.size() - 1);
                 },
                 [&](const Change::RemoveDisk& remove) {
                   return has(disks, remove.number) && removed_disks.insert(remove.number).second;
                 },
                 [&](const Change::RemoveObstacle& remove) {
                   return has(obstacles, remove.number) && removed_obstacles.insert(remove.number).second;
                 },
                 [](const auto& /*other*/) { return false; }};
  return std::find_if_not(due.begin(), due.end(),
                          [&](const Change& change) {
                            return std::visit(is_uneventful, change.action) &&
                                   brings_no_kind(state.surroundings, change.action);
                          }) -
         due.begin();
}

}  // namespace carom
