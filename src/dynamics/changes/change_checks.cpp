#include "dynamics/changes/change_checks.hpp"

#include <algorithm>

#include "dynamics/epochs/epochs.hpp"
#include "dynamics/state/observe.hpp"
#include "scene/validate/reach.hpp"
#include "scene/validate/validate.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

// The present as a scene, to try a change on.
struct Trial {
  explicit Trial(const State& state)
      : scene(observe_surroundings(state)), numbers{{}, state.obstacle_numbers} {
    for (std::size_t index = 0; index < state.total_size(); ++index) {
      const DiskState disk = observe_disk(state, index);
      particles.push_back({disk.position, disk.velocity, disk.radius, disk.mass});
      kinds.emplace_back(observe_appearance(state, index).kind);
      numbers.disks.push_back(disk.number);
    }
    numbers.disks.push_back(state.next_disk_number);
    numbers.obstacles.push_back(state.next_obstacle_number);
  }

  void check_reach() const {
    check_bonds_hold(scene, particles, kind_of, numbers);
    if (scene.pairs.empty() && !scene.stick) return;
    Radii radii = radii_of(scene);
    for (std::size_t index = 0; index < particles.size(); ++index)
      radii.note(std::string(kinds[index]), particles[index].radius);
    check_ranges(scene, radii);
  }
  void check() const {
    check_fit(scene, particles, kind_of, numbers);
    check_reach();
  }

  Scene scene;
  Numbering numbers;
  std::vector<Particle> particles;
  std::vector<std::string_view> kinds;
  KindOf kind_of = [this](std::size_t index) { return kinds[index]; };
};

struct Check {
  const State& state;

  void refuse_to_fall(std::optional<double> mass) const {
    if (mass == infinite_mass && state.surroundings.gravity != Vec2{})
      refuse({"infinite_mass_would_fall", "an infinite mass would fall. For a fixed peg use a circle."});
  }

  void check_walls_after(const Change::Rules& rules) const {
    Scene walls;
    walls.box = box_at(state, state.clock.now);
    set_walls(*walls.box, rules);
    check_walls(walls, whole_scene);
    if (!rules.dividers) return;
    check_dividers_fit(*walls.box, whole_scene);
    Trial trial(state);
    trial.scene.box = walls.box;
    trial.check();
  }

  void operator()(const Change::RemoveObstacle& change) const { find_obstacle(state, change.number); }
  void operator()(const Change::RemoveDisk& change) const { find_disk(state, change.number); }

  void operator()(const Change::SetVelocity& change) const {
    const std::uint32_t index = find_disk(state, change.number);
    const Change::DiskValues values = values_of(change);
    refuse_to_fall(values.mass);
    if (values.spin)
      check_spin(*values.spin, values.radius.value_or(state.bodies[index].radius), state.surroundings,
                 whole_scene["spin"]);
    const bool moves = values.position || values.radius;
    if (!moves && (!values.kind || has_hard_disks_only(state.surroundings))) return;
    Trial trial(state);
    Particle& disk = trial.particles[index];
    disk.position = values.position.value_or(disk.position);
    disk.radius = values.radius.value_or(disk.radius);
    if (values.kind) trial.kinds[index] = *values.kind;
    moves ? trial.check() : trial.check_reach();
  }

  void operator()(const Change::ScaleVelocities& change) const {
    if (fastest_speed(state) * std::abs(change.factor) > largest_quantity) {
      refuse({"scaled_too_fast", "it would make a disk faster than {}.", largest_quantity});
    }
  }

  void operator()(const Change::SetGravity& change) const {
    for (std::size_t index = 0; index < state.total_size() && change.gravity != Vec2{}; ++index) {
      const DiskState disk = observe_disk(state, index);
      if (disk.mass != infinite_mass) continue;
      refuse({"infinite_disk_would_fall",
              "disk {} has an infinite mass, and would fall. For a fixed peg use a circle.", disk.number});
    }
  }

  void operator()(const Change::AddDisk& change) const {
    if (state.total_size() >= most_disks) refuse({"disk_limit", "the limit is {} disks.", most_disks});
    refuse_to_fall(change.disk.mass);
    Trial trial(state);
    trial.particles.push_back({change.disk.position, {}, change.disk.radius});
    trial.kinds.emplace_back(change.disk.appearance.kind);
    trial.check();
  }

  void operator()(Change::AddObstacle& change) const {
    Trial trial(state);
    if (std::holds_alternative<Segment>(change.obstacle) && is_solid(change.obstacle)) {
      const std::vector<Obstacle> images = images_of(change.obstacle, trial.scene);
      const auto is_under = [&](const Particle& disk) {
        return any_of(images,
                      [&](const Obstacle& image) { return blocks(image, disk.position, disk.radius); });
      };
      // A disk at rest would never get clear, so there the overlap is taken for a mistake.
      const auto stays_under = [&](const Particle& disk) {
        return disk.velocity == Vec2{} && is_under(disk);
      };
      if (any_of(trial.particles, is_under) && !any_of(trial.particles, stays_under))
        traits_of(change.obstacle).passes.emplace();
    }
    trial.scene.obstacles.push_back(change.obstacle);
    trial.check();
  }

  void operator()(const Change::SetRestitution& change) const {
    if (!change.rules) return;
    const Change::Rules& rules = *change.rules;
    for (const std::uint32_t number : rules.remove_bonds.value_or(std::vector<std::uint32_t>()))
      find_disk(state, number);
    if (state.surroundings.box) check_walls_after(rules);
    if (!rules.add_bond && !rules.pairs && !rules.stick) return;
    Trial trial(state);
    trial.scene.stick = rules.stick.value_or(trial.scene.stick);
    trial.scene.pairs = rules.pairs.value_or(trial.scene.pairs);
    if (rules.add_bond) {
      Bond& bond = trial.scene.bonds.emplace_back(*rules.add_bond);
      bond.disk = find_disk(state, bond.disk);
      if (bond.other) bond.other = find_disk(state, *bond.other);
    }
    trial.check_reach();
  }

  void operator()(const auto& /*change*/) const {}
};

}  // namespace

std::uint32_t find_disk(const State& state, std::uint32_t number) {
  const std::optional<std::uint32_t> index = index_of_number(state, number);
  if (!index) refuse({"no_such_disk", "there is no disk {} at this time.", number});
  return *index;
}

std::uint32_t find_obstacle(const State& state, std::uint32_t number) {
  const auto& numbers = state.obstacle_numbers;
  const auto found = std::lower_bound(numbers.begin(), numbers.end(), number);
  if (found == numbers.end() || *found != number)
    refuse({"no_such_obstacle", "there is no obstacle {} at this time.", number});
  return std::uint32_t(found - numbers.begin());
}

Change::Action checked_now(const State& state, Change::Action action) {
  std::visit(Check{state}, action);
  return action;
}

}  // namespace carom
