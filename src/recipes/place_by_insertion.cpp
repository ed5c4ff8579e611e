// Random sequential addition: each disk tries random places until one is free.
#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "base/interruption.hpp"
#include "base/tolerances.hpp"
#include "geometry/shapes.hpp"
#include "physics/random.hpp"
#include "recipes/area.hpp"

namespace carom {
namespace {

// Disks of about one size that are placed so far, in cells at least as wide as the largest of them.
class Grid {
 public:
  Grid(const Area& area, double largest_radius, std::size_t disks) : area_(area) {
    const Vec2 size = area.size();
    const auto count = static_cast<double>(disks);
    const double width =
        std::max(tolerance::cell_in_radii * largest_radius, std::sqrt(size.x * size.y / count));
    for (int axis = 0; axis < 2; ++axis)
      cells_[axis] = static_cast<int>(std::clamp(size[axis] / width, 1.0, count));
    heads_.assign(static_cast<std::size_t>(cells_[0]) * cells_[1], none);
    next_.reserve(disks);
    particles_.reserve(disks);
  }

  void add(const Particle& disk) {
    std::uint32_t& head = heads_[index(cell(disk.position, 0), cell(disk.position, 1))];
    particles_.push_back(&disk);
    next_.push_back(head);
    head = static_cast<std::uint32_t>(next_.size() - 1);
  }

  // Whether a disk overlaps none in the grid.
  [[nodiscard]] bool leaves_room(Vec2 position, double radius) const {
    const Vec2 period = area_.period();
    const auto overlaps = [&](const Particle* other) {
      const Vec2 offset = nearest_image(other->position - position, period);
      const double reach = radius + other->radius;
      return dot(offset, offset) < reach * reach;
    };
    if (particles_.size() <= few) return std::count_if(particles_.begin(), particles_.end(), overlaps) == 0;
    const int column = cell(position, 0);
    const int row = cell(position, 1);
    for (const int up : {0, -1, 1}) {
      for (const int across : {0, -1, 1}) {
        const std::size_t near = index(wrapped(column + across, 0), wrapped(row + up, 1));
        for (std::uint32_t i = heads_[near]; i != none; i = next_[i]) {
          if (overlaps(particles_[i])) return false;
        }
      }
    }
    return true;
  }

 private:
  static constexpr std::uint32_t none = ~0U;
  static constexpr std::size_t few = 12;  // asking them all is quicker than visiting nine cells

  [[nodiscard]] int cell(Vec2 position, int axis) const {
    const double share = (position[axis] - area_.bounds.min[axis]) / area_.size()[axis];
    return std::clamp(static_cast<int>(share * cells_[axis]), 0, cells_[axis] - 1);
  }
  [[nodiscard]] int wrapped(int cell, int axis) const {
    if (cell < 0) return cells_[axis] - 1;
    return cell == cells_[axis] ? 0 : cell;
  }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * cells_[0] + column;
  }

  Area area_;
  std::vector<const Particle*> particles_;
  std::array<int, 2> cells_{};
  std::vector<std::uint32_t> heads_;
  std::vector<std::uint32_t> next_;
};

Vec2 random_place(const Area& area, double radius, Random& random) {
  const Vec2 share = random.uniform();
  Vec2 place;
  for (int axis = 0; axis < 2; ++axis) {
    const double margin = area.wraps[axis] ? 0 : radius;
    place[axis] = area.bounds.min[axis] + margin + share[axis] * (area.size()[axis] - 2 * margin);
  }
  return place;
}

}  // namespace

bool place_by_insertion(const Mixture& mixture, const Occupants& occupants) {
  // Each disk earns some tries and may use those that others left, up to a limit. So the time is O(N), and
  // a hopeless gas is given up soon after it stops making progress.
  constexpr std::uint64_t tries_per_disk = 300;
  constexpr std::uint64_t most_tries_saved = 1'000'000;
  std::uint64_t tries = 200'000;

  // Batches come largest first. A grid finds every overlap with a disk no larger than its own largest.
  std::vector<Grid> grids;
  auto without_grid = mixture.batches.begin();
  for (const GasBatch& batch : mixture.batches) {
    if (&batch == std::to_address(without_grid)) {
      const double largest = batch.particles[0].radius;
      std::size_t disks = 0;
      for (; without_grid != mixture.batches.end() && 2 * without_grid->particles[0].radius >= largest;
           ++without_grid)
        disks += without_grid->particles.size();
      grids.emplace_back(mixture.area, largest, disks);
    }
    std::uint32_t number = batch.first;
    for (Particle& disk : batch.particles) {
      if (number % 1024 == 0) Interruption::allow();
      Random random(batch.gas->seed, Random::Purpose::position, number++);
      const auto leaves_room = [&](const Grid& grid) { return grid.leaves_room(disk.position, disk.radius); };
      tries = std::min(tries + tries_per_disk, most_tries_saved);
      do {
        if (tries-- == 0) return false;
        disk.position = random_place(mixture.area, disk.radius, random);
      } while (!all_of(grids, leaves_room) || !occupants.leave_room(disk.position, disk.radius));
      grids.back().add(disk);
    }
  }
  return true;
}

}  // namespace carom
