// Which means of release 0.1 can go on. Its temperatures and free paths were joined by straight lines between
// readings, and counted local flow as heat. It also had pressures, collisions and spins that have no meaning.
// A mean that none of this can have touched goes on, and any other begins anew.
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "base/any_of.hpp"
#include "base/text.hpp"
#include "base/tolerances.hpp"
#include "dynamics/changes/schedule.hpp"
#include "formats/checkpoint/earlier_formats.hpp"
#include "measure/flow/flow.hpp"
#include "measure/means/omissions.hpp"
#include "measure/reading/reading.hpp"
#include "scene/actions.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

std::span<const Change> changes_so_far(const Simulation& simulation) {
  const GlobalState& globals = parts_of(simulation).trajectory.globals();
  return std::span(globals.surroundings.changes).first(globals.changes_made);
}

// Whether a gas that was left alone can never have had a local flow. Generating a gas again could take long.
bool began_at_rest(const Simulation& simulation, const Reading& now) {
  if (now.sums.finite_disks < fewest_that_flow) return true;
  if (!changes_so_far(simulation).empty() || now.survey.has_flow()) return false;
  const Scene& scene = simulation.scene();
  if (scene.gases.empty()) {
    const Reading start = take_reading(Simulation(scene));
    return !start.survey.has_flow() && !start.survey.may_spread;
  }
  const bool may_drift = scene.gases.size() == 1 && now.keeps_momentum == std::array{true, true};
  return scene.disks.size() < fewest_that_flow && !any_of(scene.gases, [&](const Gas& gas) {
           return (gas.drift != Vec2{} && !may_drift) || gas.region;
         });
}

// Whether every block has the temperature that the disks have now.
bool stayed_level(std::span<const Block> blocks, const Reading& now) {
  const double present = temperature_of(now).value_or(0);
  return !any_of(blocks, [&](const Block& block) {
    const double sum = block[Quantity::temperature].numerator;
    return std::abs(sum - present * block[Quantity::temperature].denominator) >
           tolerance::level_temperature * sum;
  });
}

bool alters_the_setting(const Change& change) {
  const ActionEffects effects = effects_of(change.action);
  return std::holds_alternative<Change::SetGravity>(change.action) || effects.added_obstacle != nullptr ||
         effects.removes || effects.switches_rules;
}

// Of a list that has two means for each item, the second. Returns whether any block had one.
bool clear_temperatures(std::span<Block> blocks, std::vector<Ratio> Block::*list) {
  bool had_any = false;
  for (Block& block : blocks) {
    for (std::size_t place = 1; place < (block.*list).size(); place += 2)
      had_any = std::exchange((block.*list)[place], {}).denominator != 0 || had_any;
  }
  return had_any;
}

// The blocks are all of the run up to `now`.
std::vector<Quantity> wrongly_taken(const Simulation& simulation, const Reading& now,
                                    std::span<const Block> blocks) {
  const bool is_unaltered = !any_of(changes_so_far(simulation), alters_the_setting);
  // Only a temperature that stood still was right, or that of a gas in a ring, whose turning is still
  // sampled.
  const bool has_temperature = began_at_rest(simulation, now) && !now.has(Feature::gravity) &&
                               !now.disks_come_or_go() &&
                               (stayed_level(blocks, now) || (now.is_isolated && flow_of(now).turns));
  const bool has_pressure = is_unaltered && !why_no_pressure(now) && (has_temperature || !takes_virial(now));
  const bool has_rate = is_unaltered && !now.disks_come_or_go() && !has_bonds(simulation.scene()) &&
                        now.totals.pressed_contacts + now.totals.deep_pile_contacts == 0;
  std::vector<Quantity> wrong;
  if (!has_temperature) wrong.push_back(Quantity::temperature);
  if (!has_pressure) wrong.push_back(Quantity::pressure);
  if (!has_pressure || !has_temperature) wrong.push_back(Quantity::compressibility);
  if (!has_rate) wrong.push_back(Quantity::collision_rate);
  // The speeds of a steady gas were sampled fairly, if often enough for the error to show their noise.
  if (!has_rate || !has_temperature || blocks.size() <= fewest_blocks)
    wrong.push_back(Quantity::mean_free_path);
  return wrong;
}

// Clears the sums of those quantities, and of the temperatures of kinds and of spin. Returns the names of the
// means that so begin anew.
std::vector<std::string> forget_means(std::span<Block> blocks, const std::vector<Quantity>& wrong,
                                      const Reading& now) {
  std::vector<std::string> names;
  for (const Quantity quantity : std::set(wrong.begin(), wrong.end())) {
    bool had_it = false;
    for (Block& block : blocks) had_it = std::exchange(block[quantity], {}).denominator != 0 || had_it;
    const bool is_over =
        why_no_pressure(now) && (quantity == Quantity::pressure || quantity == Quantity::compressibility);
    if (had_it && !is_over) names.emplace_back(quantity_names[std::size_t(quantity)]);
  }
  if (clear_temperatures(blocks, &Block::kinds)) names.emplace_back("temperatures by kind");
  if (clear_temperatures(blocks, &Block::others)) names.emplace_back(other_means[1]);
  for (Block& block : blocks) block.pooled = {};
  return names;
}

}  // namespace

void EarlierFormats::carry_over(Meter& meter, const Simulation& simulation, std::uint32_t format) {
  if (!meter.last_) return;
  Reading& last = *meter.last_;
  const Reading now = take_reading(simulation);
  if (format == 1) {
    meter.due_ = last.time + meter.interval_;
    meter.events_at_due_ = last.totals.events();
    last.changes_made = now.changes_made;
    last.next_change = now.next_change;
  }
  meter.last_change_ = meter.start_time_;
  std::vector<Block> all = meter.blocks_;
  all.insert(all.end(), {meter.open_, block_between(last, now)});
  std::vector<Quantity> wrong = wrongly_taken(simulation, now, all);
  if (format == 1 && is_obstructed(now)) {  // it took its pressures over the whole box
    wrong.insert(wrong.end(), {Quantity::pressure, Quantity::compressibility});
    for (std::size_t index = main_quantity_count; index < quantity_count; ++index)
      wrong.push_back(Quantity(index));
  }
  // A reading that the unbroken run does not have would move the last bits of a gas whose means all go on.
  if (!wrong.empty() || !now.kinds.empty()) meter.record(now);

  meter.blocks_.push_back(meter.open_);
  std::vector<std::string> restarted = forget_means(meter.blocks_, wrong, now);
  meter.open_ = meter.blocks_.back();
  meter.blocks_.pop_back();
  if (format == 1 && !now.room.surfaces.empty()) restarted.emplace_back("surfaces");
  meter.restarted_ = spaced(fmt::to_string(fmt::join(restarted, ", ")));
  meter.restart_time_ = now.time;
}

}  // namespace carom
