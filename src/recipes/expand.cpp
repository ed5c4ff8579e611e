#include "recipes/expand.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "recipes/place.hpp"
#include "recipes/velocities.hpp"
#include "scene/fit.hpp"
#include "scene/validate.hpp"

namespace carom {
namespace {

// Numbers each distinct appearance once.
class Palette {
 public:
  explicit Palette(std::vector<Appearance>& appearances) : appearances_(appearances) {}

  std::uint32_t number(const Appearance& appearance) {
    const auto [entry, is_new] = numbers_.try_emplace({appearance.kind, appearance.color},
                                                      static_cast<std::uint32_t>(appearances_.size()));
    if (is_new) appearances_.push_back(appearance);
    return entry->second;
  }

 private:
  std::vector<Appearance>& appearances_;
  std::map<std::pair<std::string_view, std::string_view>, std::uint32_t> numbers_;
};

// A centre may be a rounding error past a periodic edge, but stored positions stay in the box.
void bring_inside(const Box& box, std::vector<Particle>& particles) {
  for (int axis = 0; axis < 2; ++axis) {
    if (!box.bounds || !box.periodic[axis]) continue;
    for (Particle& disk : particles) {
      disk.position[axis] = std::clamp(disk.position[axis], box.bounds->min[axis], box.bounds->max[axis]);
    }
  }
}

// Radii are evenly spaced, not drawn, so the area they cover is known and the packing is exact.
void add_disks(const Gas& gas, const Scene& scene, std::uint32_t appearance,
               std::vector<Particle>& particles) {
  const double largest = gas.max_radius.value_or(gas.radius);
  const double step = (largest - gas.radius) / static_cast<double>(gas.disks);
  for (std::uint64_t i = 0; i < gas.disks; ++i) {
    const double radius = largest - (static_cast<double>(i) + 0.5) * step;
    particles.push_back({{}, {}, radius, mass_of(gas.mass, radius, scene), appearance});
  }
}

}  // namespace

// Field by field, so that a million listed disks are not copied.
Scene surroundings_of(const Scene& scene) {
  Scene surroundings{.title = scene.title,
                     .description = scene.description,
                     .box = scene.box,
                     .disks = {},
                     .gases = {},
                     .density = scene.density,
                     .obstacles = scene.obstacles,
                     .gravity = scene.gravity,
                     .restitution = scene.restitution,
                     .wall_restitution = scene.wall_restitution,
                     .rest_speed = scene.rest_speed,
                     .seed = scene.seed,
                     .changes = scene.changes,
                     .until = scene.until};
  if (surroundings.box && !surroundings.box->bounds) {
    surroundings.box->bounds = bounds_from_packing(scene);
    check_obstacles(surroundings);
  }
  sort_changes(surroundings.changes);
  for (Change& change : surroundings.changes) {
    if (auto* add = std::get_if<Change::AddDisk>(&change.action)) add->disk.mass = mass_of(add->disk, scene);
  }
  return surroundings;
}

Start expand(const Scene& scene) {
  validate(scene);
  Start start{surroundings_of(scene), {}, {}};
  const auto& box = start.surroundings.box;
  Palette palette(start.appearances);
  std::vector<Particle>& particles = start.particles;
  particles.reserve(count_disks(scene));  // so the spans below stay valid

  for (const Disk& disk : scene.disks) {
    particles.push_back(
        {disk.position, disk.velocity, disk.radius, mass_of(disk, scene), palette.number(disk.appearance)});
  }
  check_fit(start.surroundings, particles);
  if (box) bring_inside(*box, particles);

  const std::span<const Particle> listed(particles.data(), particles.size());
  std::vector<Batch> batches;
  for (const Gas& gas : scene.gases) {
    const std::size_t begin = particles.size();
    add_disks(gas, scene, palette.number(gas.appearance), particles);
    batches.push_back({&gas, std::span(particles.data() + begin, particles.size() - begin),
                       static_cast<std::uint32_t>(begin - listed.size())});
  }
  place_gases(scene, start.surroundings, listed, batches);
  draw_velocities(batches, box ? box->periodic : std::array<bool, 2>{});
  return start;
}

}  // namespace carom
