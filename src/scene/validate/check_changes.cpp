#include <algorithm>
#include <numeric>
#include <set>

#include "scene/keys.hpp"
#include "scene/spin.hpp"
#include "scene/validate/checks.hpp"
#include "scene/validate/reach.hpp"
#include "scene/validate/validate.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

struct ActionCheck {
  const Scene& scene;
  const Field& change;

  void operator()(const Change::SetWallVelocity& set) const {
    const Field field = change["wall_velocity"];
    check_wall_exists(set.wall, scene, field);
    check_number(set.velocity, field[wall_names[set.wall]]);
  }
  void operator()(const Change::SetWallTemperature& set) const {
    if (set.wall == Change::thermostat) {
      const Field field = change["thermostat"];
      if (!scene.thermostat) field.refuse({"no_thermostat", "needs a thermostat, but the scene has none."});
      return check_positive(set.temperature.value_or(0), field["temperature"]);
    }
    const Field field = change["wall_temperature"];
    check_wall_exists(set.wall, scene, field);
    if (set.temperature) check_positive(*set.temperature, field[wall_names[set.wall]]);
  }
  void operator()(const Change::AddObstacle& add) const {
    check_obstacle(add.obstacle, scene, change["add_obstacle"]);
  }
  void operator()(const Change::ScaleVelocities& scale) const {
    check_number(scale.factor, change["scale_velocities"]);
  }
  void operator()(const Change::AddDisk& add) const { check_disk(add.disk, scene, change["add_disk"]); }
  void operator()(const Change::SetVelocity& set) const {
    if (!set.values) return check_fields(set, change["set_velocity"]);
    const Field field = change[set.values->tip ? "strike" : "set_disk"];
    check_fields(*set.values, field);
    if (set.values->spin) check_spin(*set.values->spin, 1, scene, field["spin"]);
    if (set.values->tip) check_tip(*set.values, scene, field["tip"]);
    if (set.values->mass) check_mass(set.values->mass, 0, scene, field);
    if (set.values->kind) check_new_kind(*set.values->kind, field["kind"]);
  }
  void operator()(const Change::SetGravity& set) const {
    check_vector(set.gravity, change["gravity"]);
    check_no_table(set.gravity, scene, change["gravity"]);
  }
  void operator()(const Change::SetRestitution& set) const {
    if (!set.rules) return check_share(set.restitution, change["restitution"]);
    check_fields(*set.rules, change);
    check_named_walls(*set.rules, scene, change);
    if (set.rules->pairs) check_pairs(*set.rules->pairs, change["pairs"]);
    if (const auto& table = set.rules->table;
        table && (!scene.table || table->rolling.has_value() != has_balls(scene)))
      change["table"].refuse({"another_table", "can only change the coefficients of the scene's own table."});
    if (set.rules->add_bond) check_bond(*set.rules->add_bond, change["add_bond"]);
    if (const auto& disks = set.rules->remove_bonds; disks && (disks->empty() || disks->size() > 2))
      change["remove_bonds"].refuse({"one_or_two_disks", "must list the number of one disk, or of two."});
  }
  void operator()(const Change::SetWallRestitution& set) const {
    check_share(set.restitution, change["wall_restitution"]);
  }
  void operator()(const Change::RemoveObstacle& /*any number is in range*/) const {}
  void operator()(const Change::RemoveDisk& /*any number is in range*/) const {}
};

// Which disks, or which obstacles, exist as the changes go by.
struct Roll {
  std::string_view noun;
  std::uint64_t numbered = 0;
  std::set<std::uint64_t> removed;
  bool is_open = false;  // a source or a repeated change adds more, so only the run can tell

  void require(std::uint32_t number, const Field& field) const {
    if ((is_open || number < numbered) && !removed.contains(number)) return;
    field.refuse(
        number < numbered
            ? Message{"already_removed", "names {} {}, which has been removed by then.", noun, number}
            : Message{"not_yet_there", "names {} {}, which does not exist (numbers start at 0) by then.",
                      noun, number});
  }

  void remove(std::uint32_t number, const Field& field) {
    require(number, field);
    removed.insert(number);
  }
};

void check_sequence(const Scene& scene, const Field& changes) {
  std::vector<std::size_t> order(scene.changes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return scene.changes[a].time < scene.changes[b].time;
  });
  Roll disks{"disk", count_disks(scene), {}, !scene.sources.empty()};
  Roll obstacles{"obstacle", scene.obstacles.size(), {}};
  std::set<std::uint64_t> infinite;
  for (std::size_t i = 0; i < scene.disks.size(); ++i) {
    if (scene.disks[i].mass == infinite_mass) infinite.insert(i);
  }
  Vec2 gravity = scene.gravity;
  Scene walls;
  walls.box = scene.box;

  for (const std::size_t index : order) {
    const Field field = changes[index];
    const Change::Action& action = scene.changes[index].action;
    const bool repeats = scene.changes[index].every.has_value();
    if (const auto* add = std::get_if<Change::AddDisk>(&action)) {
      if (add->disk.mass == infinite_mass) infinite.insert(disks.numbered);
      ++disks.numbered;
      disks.is_open = disks.is_open || repeats;
    } else if (const auto* remove = std::get_if<Change::RemoveDisk>(&action)) {
      disks.remove(remove->number, field["remove_disk"]);
      infinite.erase(remove->number);
    } else if (const auto* push = std::get_if<Change::SetVelocity>(&action)) {
      disks.require(push->number, field[push->values ? "set_disk" : "set_velocity"]);
      const std::optional<double> mass = values_of(*push).mass;
      if (mass) infinite.erase(push->number);
      if (mass == infinite_mass) infinite.insert(push->number);
    } else if (std::holds_alternative<Change::AddObstacle>(action)) {
      ++obstacles.numbered;
      obstacles.is_open = obstacles.is_open || repeats;
    } else if (const auto* clear = std::get_if<Change::RemoveObstacle>(&action)) {
      obstacles.remove(clear->number, field["remove_obstacle"]);
    } else if (const auto* set = std::get_if<Change::SetGravity>(&action)) {
      gravity = set->gravity;
    } else if (const Change::Rules* rules = rules_of(action)) {
      if (walls.box) {
        set_walls(*walls.box, *rules);
        check_walls(walls, field);
      }
      for (const std::uint32_t number : rules->remove_bonds.value_or(std::vector<std::uint32_t>()))
        disks.require(number, field["remove_bonds"]);
      if (const std::optional<Bond>& bond = rules->add_bond) {
        for (const std::uint32_t end : {bond->disk, bond->other.value_or(bond->disk)})
          disks.require(end, field["add_bond"]);
      }
    }
    if (gravity != Vec2{} && !infinite.empty()) refuse_falling_infinite_mass(field);
  }
}

}  // namespace

void check_action(const Scene& surroundings, const Change::Action& action) {
  std::visit(ActionCheck{surroundings, whole_scene}, action);
}

void check_changes(const Scene& scene) {
  if (scene.changes.empty()) return;
  const Field changes = whole_scene["changes"];
  for (std::size_t i = 0; i < scene.changes.size(); ++i) {
    const Field field = changes[i];
    check_moment(scene.changes[i].time, field["time"]);
    if (const std::optional<double> every = scene.changes[i].every) check_positive(*every, field["every"]);
    std::visit(ActionCheck{scene, field}, scene.changes[i].action);
  }
  check_sequence(scene, changes);
}

void sort_changes(std::vector<Change>& changes) {
  std::stable_sort(changes.begin(), changes.end(),
                   [](const Change& a, const Change& b) { return a.time < b.time; });
}

}  // namespace carom
