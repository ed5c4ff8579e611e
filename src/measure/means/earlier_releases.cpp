// Going on with the Meter of a checkpoint of format 1 or 2. Its temperatures and free paths were joined by
// straight lines between readings, and counted local flow as heat. It also had pressures, collisions and
// spins that have no meaning. A mean that none of this can have touched goes on, and any other begins anew.
#include <algorithm>

#include "base/any_of.hpp"
#include "dynamics/changes/schedule.hpp"
#include "measure/flow/evidence.hpp"
#include "measure/means/block.hpp"
#include "measure/means/omissions.hpp"
#include "measure/means/wording.hpp"
#include "measure/reading/reading.hpp"
#include "scene/actions.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

std::span<const Change> changes_so_far(const Simulation& simulation) {
  const Setting& setting = parts_of(simulation).trajectory.setting();
  return std::span(setting.surroundings.changes).first(setting.changes_made);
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
bool stayed_level(std::span<const Meter::Block> blocks, const Reading& now) {
  const double present = temperature_of(now).value_or(0);
  return !any_of(blocks, [&](const Meter::Block& block) {
    const double sum = block.numerators[std::size_t(Quantity::temperature)];
    return std::abs(sum - present * block.denominators[std::size_t(Quantity::temperature)]) > 1e-9 * sum;
  });
}

bool alters_the_setting(const Change& change) {
  const ActionEffects effects = effects_of(change.action);
  return std::holds_alternative<Change::SetGravity>(change.action) || effects.added_obstacle != nullptr ||
         effects.removes || effects.switches_rules;
}

// For each quantity, whether its sums so far are right.
std::array<bool, quantity_count> sound_quantities(const Simulation& simulation, const Reading& now,
                                                  std::span<const Meter::Block> blocks) {
  const bool is_unaltered = !any_of(changes_so_far(simulation), alters_the_setting);
  // Only a temperature that stood still was right, or that of a gas in a ring, whose turning is still
  // sampled.
  const bool has_temperature = began_at_rest(simulation, now) && !now.has_gravity && !now.disks_come_or_go &&
                               (stayed_level(blocks, now) || (now.is_isolated && flow_of(now).turns));
  const bool has_pressure = is_unaltered && !why_no_pressure(now) && (has_temperature || !takes_virial(now));
  const bool has_rate = is_unaltered && !now.disks_come_or_go && !has_bonds(simulation.scene()) &&
                        now.totals.pressed_contacts + now.totals.deep_pile_contacts == 0;
  std::array<bool, quantity_count> is_sound{};
  is_sound.fill(true);
  is_sound[std::size_t(Quantity::temperature)] = has_temperature;
  is_sound[std::size_t(Quantity::pressure)] = has_pressure;
  is_sound[std::size_t(Quantity::compressibility)] = has_pressure && has_temperature;
  is_sound[std::size_t(Quantity::collision_rate)] = has_rate;
  // The speeds of a steady gas were sampled fairly, if often enough for the error to show their noise.
  is_sound[std::size_t(Quantity::mean_free_path)] =
      has_rate && has_temperature && blocks.size() > fewest_blocks;
  return is_sound;
}

// Clears a sum over all blocks, and returns whether any had it.
template <class Clear>
bool clear_all(std::span<Meter::Block> blocks, Clear clear) {
  bool had_it = false;
  for (Meter::Block& block : blocks) had_it = clear(block) || had_it;
  return had_it;
}

bool clear_quantity(std::span<Meter::Block> blocks, std::size_t index) {
  return clear_all(blocks, [&](Meter::Block& block) {
    block.numerators[index] = 0;
    return std::exchange(block.denominators[index], 0) != 0;
  });
}

// Of a list that has two means for each item, the second.
bool clear_temperatures(std::span<Meter::Block> blocks,
                        std::vector<std::array<double, 2>> Meter::Block::*list) {
  return clear_all(blocks, [&](Meter::Block& block) {
    bool had_any = false;
    for (std::size_t place = 1; place < (block.*list).size(); place += 2)
      had_any = std::exchange((block.*list)[place], {})[1] != 0 || had_any;
    return had_any;
  });
}

}  // namespace

void Meter::take_over(const Simulation& simulation) {
  if (!last_ || format_ == 3) return;
  const Reading now = take_reading(simulation);
  const bool is_first_format = std::exchange(format_, 3) == 1;
  if (is_first_format) {
    due_ = last_->time + interval_;
    events_at_due_ = last_->totals.events();
    last_->changes_made = now.changes_made;
    last_->next_change = now.next_change;
  }
  last_change_ = start_time_;
  std::vector<Block> all = blocks_;
  all.push_back(open_);
  all.push_back(block_between(*last_, now));
  std::array<bool, quantity_count> is_sound = sound_quantities(simulation, now, all);
  // Among obstacles, format 1 took its pressures over the whole box.
  for (std::size_t index = 0; index < quantity_count && is_first_format && is_obstructed(now); ++index) {
    const auto quantity = Quantity(index);
    if (quantity == Quantity::pressure || quantity == Quantity::compressibility ||
        index >= main_quantity_count)
      is_sound[index] = false;
  }
  // A reading that the unbroken run does not have would move the last bits of a gas whose means all go on.
  const bool goes_on = std::count(is_sound.begin(), is_sound.end(), false) == 0 && now.kinds.empty();
  if (!goes_on) record(now);

  blocks_.push_back(open_);
  const auto note = [&](bool was_cleared, std::string_view name) {
    if (was_cleared) restarted_ += (restarted_.empty() ? "" : ", ") + spaced(name);
  };
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const bool is_over = why_no_pressure(now) && (Quantity(index) == Quantity::pressure ||
                                                  Quantity(index) == Quantity::compressibility);
    if (!is_sound[index]) note(clear_quantity(blocks_, index) && !is_over, quantity_names[index]);
  }
  note(clear_temperatures(blocks_, &Block::kinds), "temperatures by kind");
  note(clear_temperatures(blocks_, &Block::others), other_means[1]);
  note(is_first_format && !now.room.surfaces.empty(), "surfaces");
  for (Block& block : blocks_) block.pooled = {};
  open_ = blocks_.back();
  blocks_.pop_back();
  restart_time_ = now.time;
}

}  // namespace carom
