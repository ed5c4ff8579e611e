#include "scene/validate/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"
#include "carom/error.hpp"
#include "geometry/shapes.hpp"
#include "scene/field.hpp"
#include "scene/keys.hpp"
#include "scene/kinds.hpp"
#include "scene/validate/checks.hpp"
#include "scene/validate/overlaps.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

[[noreturn]] void refuse_disk(std::size_t disk, const Message& message) {
  throw InputError(message, fmt::format("disks.{}", disk));
}

void check_in_box(const Bounds& bounds, std::array<bool, 2> periodic, const Particle& disk,
                  std::size_t index) {
  for (int axis = 0; axis < 2; ++axis) {
    const double size = bounds.max[axis] - bounds.min[axis];
    if (periodic[axis] && 2 * disk.radius > size) {
      refuse_disk(index, {"overlaps_itself",
                          "disk {} is {:g} across and overlaps itself in a periodic box {:g} long.", index,
                          2 * disk.radius, size});
    }
    const double reach = periodic[axis] ? 0 : disk.radius;
    const double coordinate = std::max(std::abs(bounds.min[axis]), std::abs(bounds.max[axis]));
    for (int side = 0; side < 2; ++side) {
      const double wall = side == 0 ? bounds.min[axis] : bounds.max[axis];
      const double depth = reach + (side == 0 ? wall - disk.position[axis] : disk.position[axis] - wall);
      if (depth <= touching_tolerance(reach, coordinate)) continue;
      refuse_disk(index, {"past_wall",
                          "disk {0} is {1:g} past the {2} {3} (centre at {4} = {5:g}, radius {6:g}, {3} at "
                          "{7:g}). Move it inside the box.",
                          index, depth, wall_names[2 * axis + side], periodic[axis] ? "edge" : "wall",
                          axis == 0 ? "x" : "y", disk.position[axis], disk.radius, wall});
    }
  }
}

// The lowest index among the disks that a shape blocks.
std::optional<std::uint32_t> first_blocked(const ObstacleShape& shape, const std::vector<Particle>& particles,
                                           const BoundsTree& tree) {
  std::optional<std::uint32_t> lowest;
  tree.search_along(shape, [&](std::uint32_t i) {
    if (blocks(shape, particles[i].position, particles[i].radius)) lowest = std::min(i, lowest.value_or(i));
  });
  return lowest;
}

void check_clear_of(const ObstacleShape& obstacle, std::string_view shape, std::size_t number,
                    const std::vector<Particle>& particles, const BoundsTree& tree,
                    const Numbering& numbers) {
  const std::optional<std::uint32_t> lowest = first_blocked(obstacle, particles, tree);
  if (!lowest) return;
  const Particle& disk = particles[*lowest];
  const std::size_t culprit = numbers.of_disk(*lowest);
  const double depth = disk.radius - clearance(disk.position, obstacle);
  if (std::holds_alternative<Ring>(obstacle)) {
    refuse_disk(culprit, {"outside_ring",
                          "disk {} reaches {:g} outside obstacle {}, a ring. Every disk must be inside every "
                          "ring; disks stay outside a \"circle\".",
                          culprit, depth, number});
  }
  const std::string_view article = shape == "arc" || shape == "ellipse" ? "an" : "a";
  if (depth == 0) {
    refuse_disk(culprit,
                {"point_on_segment", "disk {} is a point exactly on obstacle {}, {} {}. Move it to one side.",
                 culprit, number, article, shape});
  }
  refuse_disk(culprit,
              {"overlaps_obstacle", "disk {0} overlaps obstacle {1}, {4} {2}, by {3:g}. Move one of them.",
               culprit, number, shape, depth, article});
}

void check_overlaps(const std::vector<Particle>& particles, const BoundsTree& tree, const Scene& scene,
                    const KindOf& kind_of, const Numbering& numbers) {
  constexpr std::size_t shown = 3;
  // N disks in a heap make N² / 2 pairs, so counting must stop somewhere.
  const std::uint64_t enough = 1'000'000 + 4 * std::uint64_t{particles.size()};
  std::uint64_t count = 0;
  std::vector<Overlap> worst;
  const auto is_worse = [](const Overlap& a, const Overlap& b) {
    return std::tie(b.depth, a.first, a.second) < std::tie(a.depth, b.first, b.second);
  };
  const bool some_pass = has_passing_pairs(scene);
  for_each_overlap(particles, tree, periods(scene), [&](const Overlap& overlap) {
    if (some_pass && rule_between(scene, kind_of(overlap.first), kind_of(overlap.second)).collide == false)
      return true;
    worst.insert(std::upper_bound(worst.begin(), worst.end(), overlap, is_worse), overlap);
    if (worst.size() > shown) worst.pop_back();
    return ++count < enough;
  });
  if (count == 0) return;

  const auto describe = [&](const Overlap& pair) -> Message {
    return {"disks_overlap",
            "disks {} and {} overlap by {:g} (centres {:g} apart, radii {:g} and {:g}).",
            numbers.of_disk(pair.first),
            numbers.of_disk(pair.second),
            pair.depth,
            length(pair.offset),
            particles[pair.first].radius,
            particles[pair.second].radius};
  };
  if (count == 1)
    refuse_disk(worst[0].second,
                {"one_overlap", "{cause} Move one, or make it smaller.", describe(worst[0])});
  Message list = count < enough ? Message{"overlap_count", "{} pairs of disks overlap. The worst:", count}
                                : Message{"least_overlap_count",
                                          "at least {} pairs of disks overlap. The worst of those:", count};
  for (const Overlap& pair : worst) list = {"list_item", "{}\n  {}", list, describe(pair)};
  refuse_disk(worst[0].second, {"many_overlaps", "{}\nMove them apart, or make them smaller.", list});
}

}  // namespace

void check_fit(const Scene& surroundings, const std::vector<Particle>& particles, const KindOf& kind_of,
               const Numbering& numbers) {
  if (const auto& box = surroundings.box; box && box->bounds) {
    for (std::size_t i = 0; i < particles.size(); ++i)
      check_in_box(*box->bounds, box->periodic, particles[i], numbers.of_disk(i));
  }
  const BoundsTree tree = tree_of(particles);
  for (std::size_t number = 0; number < surroundings.obstacles.size(); ++number) {
    const ObstacleShape& shape = surroundings.obstacles[number].shape;
    if (std::holds_alternative<Ellipse>(shape) &&
        (any_of(particles, [](const Particle& disk) { return disk.radius > 0; }) ||
         any_of(surroundings.sources, [](const Source& source) { return source.disk.radius > 0; })))
      refuse_disks_at_ellipse(whole_scene["obstacles"][numbers.of_obstacle(number)]["ellipse"]);
    if (!is_solid(surroundings.obstacles[number])) continue;
    for (const ObstacleShape& image : images_of(shape, surroundings))
      check_clear_of(image, key_name(shape), numbers.of_obstacle(number), particles, tree, numbers);
  }
  std::uint32_t wall = wall_count;
  for (const Segment& divider : dividers_of(surroundings)) {
    if (const std::optional<std::uint32_t> disk = first_blocked(divider, particles, tree))
      refuse_disk(numbers.of_disk(*disk), {"on_divider", "disk {} is on {}. Move one of them.",
                                           numbers.of_disk(*disk), wall_name(wall)});
    ++wall;
  }
  if (!surroundings.allow_overlap) check_overlaps(particles, tree, surroundings, kind_of, numbers);
}

void check_fit(const Scene& surroundings, const std::vector<Disk>& disks) {
  check_fit(surroundings, particles_of(disks),
            [&](std::size_t index) -> std::string_view { return disks[index].appearance.kind; });
}

// Walls and obstacles that stand in the way may be moved later, so only a source that is outside a box for
// good is refused.
void check_sources_fit(const Scene& surroundings) {
  if (!surroundings.box) return;
  const Box& box = *surroundings.box;
  const bool may_grow = !surroundings.changes.empty() || walls_move(box);
  for (std::size_t i = 0; i < surroundings.sources.size(); ++i) {
    const Source& source = surroundings.sources[i];
    const Bounds region = region_of(source);
    for (int axis = 0; axis < 2; ++axis) {
      const double low = box.bounds->min[axis];
      const double high = box.bounds->max[axis];
      const double reach = source.disk.radius * (1 - tolerance::touching_share);
      const bool fits =
          box.periodic[axis]
              ? region.min[axis] >= low && region.max[axis] <= high && 2 * reach <= high - low
              : may_grow || (region.max[axis] - reach >= low && region.min[axis] + reach <= high);
      if (!fits)
        whole_scene["sources"][i].refuse(
            {"source_outside", "puts its disks outside the box. Move it inside."});
    }
  }
}

std::vector<Particle> particles_of(const std::vector<Disk>& disks) {
  std::vector<Particle> particles;
  particles.reserve(disks.size());
  for (const Disk& disk : disks) particles.push_back({disk.position, {}, disk.radius});
  return particles;
}

}  // namespace carom
