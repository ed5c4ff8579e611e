#include "measure/sampled/needs.hpp"

#include "base/any_of.hpp"
#include "dynamics/state/observe.hpp"
#include "measure/reading/reading.hpp"
#include "scene/actions.hpp"
#include "scene/features.hpp"
#include "scene/kinds.hpp"
#include "scene/spin.hpp"
#include "scene/walls.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

using Flaws = std::initializer_list<std::pair<bool, std::string_view>>;

std::string_view first_of(Flaws flaws) {
  for (const auto& [is_there, flaw] : flaws) {
    if (is_there) return flaw;
  }
  return {};
}

bool moves_boundary(const Change& change) { return effects_of(change.action).moves_boundary; }

std::string_view flaw_of(Needs needs, const Simulation& simulation) {
  if (needs < Needs::equilibrium) return {};
  const State& state = state_of(simulation);
  const Scene& scene = state.surroundings;
  const Reading reading = take_reading_without_survey(simulation);
  const bool will_change = reading.next_change != never;
  const bool is_torus = reading.periodic[0] && reading.periodic[1];
  const bool is_random = reading.has_thermal_walls || has_thermal_obstacles(scene) || scene.thermostat;
  if (needs == Needs::equilibrium) {
    return first_of(
        {{!is_torus || reading.has_obstacles, "it needs periodic edges all round, and no obstacles"},
         {!has_colliders(state) || has_infinite_masses(reading),
          "it needs disks of finite mass that collide"},
         {reading.has_gravity || will_change || is_random || scene.table || disks_come_or_go(scene),
          "it needs a gas that is left alone, with no gravity, table, thermostat, source or changes"},
         {!collides_elastically(scene) || !has_hard_disks_only(scene) || has_friction(scene) ||
              !scene.reactions.empty(),
          "Helfand's moments are kept only for smooth, elastic, hard disks that do not react"}});
  }
  if (needs == Needs::tangent_map) {
    return first_of({{is_random || !scene.reactions.empty(),
                      "thermal surfaces, thermostats and reactions have no tangent map, since chance or a "
                      "threshold acts in them"},
                     {will_change || disks_come_or_go(scene),
                      "carom has no tangent map for changes, or for disks that come or go"},
                     {has_friction(scene) || scene.table, "carom has no tangent map for friction or a table"},
                     {has_wells(scene) || has_bonds(scene), "carom has no tangent map for wells or bonds"},
                     {has_free_walls(scene) || scene.simultaneous == Simultaneous::together,
                      "carom has no tangent map for free walls, or for contacts that are taken together"}});
  }
  if (needs == Needs::fixed_boundary) {
    const auto repeats_a_move = [&](const Repeat& repeat) {
      return moves_boundary(scene.changes[repeat.change]);
    };
    return first_of({{(scene.box && walls_move(*scene.box)) || any_of(state.repeats, repeats_a_move) ||
                          any_of(std::span(scene.changes).subspan(state.changes_made), moves_boundary),
                      "it needs walls and obstacles that stay as they are"}});
  }
  return first_of({{needs == Needs::torus && !is_torus, "its wave vectors need periodic edges all round"},
                   {needs == Needs::finite_masses && has_infinite_masses(reading),
                    "it has no meaning among infinite masses"}});
}

}  // namespace

std::optional<Message> objection_to(std::string_view name, Needs needs, const Simulation& simulation) {
  const Scene& scene = simulation.scene();
  if (needs == Needs::binding && !features_ever(scene).has_any({Feature::wells, Feature::bonds}))
    return Message{"measurement_needs_binding", "{} needs wells, bonds or disks that stick.", name};
  if (needs == Needs::absorber && !features_ever(scene).has(Feature::absorbers))
    return Message{"measurement_needs_absorber", "{} needs an obstacle that absorbs.", name};
  if (const std::string_view flaw = flaw_of(needs, simulation); !flaw.empty())
    return Message{"measurement_not_possible", "{} cannot be measured here: {}.", name, flaw};
  if (!scene.box && (needs == Needs::box || ((needs == Needs::enclosure || needs == Needs::finite_masses) &&
                                             !is_contained(take_reading_without_survey(simulation)))))
    return Message{"measurement_needs_box", "{} has no meaning in the open plane: it needs a box.", name};
  return std::nullopt;
}

}  // namespace carom
