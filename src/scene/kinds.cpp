#include "scene/kinds.hpp"

#include <algorithm>
#include <set>

namespace carom {
namespace {

std::string_view product_of(const Obstacle& obstacle) {
  const std::optional<std::string>& kind = traits_of(obstacle).becomes;
  return kind ? *kind : std::string_view();
}

bool has_rules_for_kinds(const Scene& scene) {
  const auto transforms = [](const Obstacle& obstacle) { return traits_of(obstacle).becomes.has_value(); };
  const auto changes_kinds = [](const Change& change) {
    return !std::holds_alternative<Change::AddDisk>(change.action) && !kind_given_by(change.action).empty();
  };
  return !scene.kinds.empty() || !scene.pairs.empty() || !scene.reactions.empty() ||
         std::any_of(scene.obstacles.begin(), scene.obstacles.end(), transforms) ||
         std::any_of(scene.changes.begin(), scene.changes.end(), changes_kinds);
}

}  // namespace

std::string_view kind_given_by(const Change::Action& action) {
  if (const auto* add = std::get_if<Change::AddDisk>(&action)) return add->disk.appearance.kind;
  if (const auto* add = std::get_if<Change::AddObstacle>(&action)) return product_of(add->obstacle);
  const auto* set = std::get_if<Change::SetVelocity>(&action);
  return set != nullptr && set->values && set->values->kind ? *set->values->kind : std::string_view();
}

std::vector<Appearance> kinds_of(const Scene& scene) {
  if (!has_rules_for_kinds(scene)) return {};
  std::vector<Appearance> kinds;
  std::set<std::string_view> known{""};
  const auto note = [&](std::string_view name, const std::string& color = {}) {
    if (known.insert(name).second) kinds.push_back({std::string(name), color});
  };
  for (const Appearance& listed : scene.kinds) note(listed.kind, listed.color);
  for (const Disk& disk : scene.disks) note(disk.appearance.kind, disk.appearance.color);
  for (const Gas& gas : scene.gases) note(gas.appearance.kind, gas.appearance.color);
  for (const Reaction& reaction : scene.reactions) {
    for (const std::string& product : reaction.to) note(product);
  }
  for (const Obstacle& obstacle : scene.obstacles) note(product_of(obstacle));
  for (const Change& change : scene.changes) note(kind_given_by(change.action));
  return kinds;
}

KindIndex kind_index(const Scene& scene, std::string_view name) {
  const auto found = std::find_if(scene.kinds.begin(), scene.kinds.end(),
                                  [&](const Appearance& listed) { return listed.kind == name; });
  return found == scene.kinds.end() ? 0 : KindIndex(found - scene.kinds.begin() + 1);
}

bool collides_elastically(const Scene& scene) {
  const auto loses = [](const PairRule& pair) { return pair.restitution.value_or(1) < 1; };
  const auto releases = [](const Reaction& reaction) { return reaction.release != 0; };
  return scene.restitution == 1 && std::none_of(scene.pairs.begin(), scene.pairs.end(), loses) &&
         std::none_of(scene.reactions.begin(), scene.reactions.end(), releases);
}

bool has_thermal_obstacles(const Scene& scene) {
  return std::any_of(scene.obstacles.begin(), scene.obstacles.end(),
                     [](const Obstacle& obstacle) { return traits_of(obstacle).temperature.has_value(); });
}

double strongest_source(const Scene& scene) {
  double energy = scene.thermostat ? scene.thermostat->temperature : 0;
  for (const Obstacle& obstacle : scene.obstacles)
    energy = std::max(energy, traits_of(obstacle).temperature.value_or(0));
  for (const Reaction& reaction : scene.reactions) energy = std::max(energy, reaction.release);
  return energy;
}

std::string equation_of(const Reaction& reaction) {
  const auto side = [](const std::vector<std::string>& kinds) {
    return kinds.size() == 2 ? kinds[0] + " + " + kinds[1] : kinds.at(0);
  };
  return side(reaction.from) + " → " + side(reaction.to);
}

}  // namespace carom
