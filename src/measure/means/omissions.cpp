#include "measure/means/omissions.hpp"

#include <algorithm>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"
#include "measure/flow/flow.hpp"
#include "measure/reading/reading.hpp"

namespace carom {
namespace {

bool was_measured(const Block& total, Quantity quantity) { return total[quantity].denominator > 0; }

// `reason` is the code, the text and the arguments of a Message.
void omit(std::vector<Omission>& omissions, std::vector<Quantity> quantities, auto... reason) {
  omissions.push_back({std::move(quantities), Message(reason...)});
}

bool has_walls_in_reach(const Reading& reading) {
  for (std::size_t wall = 0; wall < wall_count; ++wall) {
    if (length_of(reading, wall, Side::inside) > 0.0) return true;
  }
  return false;
}

// If the gas were everywhere, each side would have about its share of the hits by length. A wall of the box
// must have had one, and so must half of all the length. Another side may be small or lie in a corner, so it
// is missed only once its share is large.
bool misses_part_of_its_room(const Block& total, const Reading& now) {
  constexpr double least_share = 0.02;
  constexpr double least_hits = 200;
  double hits = 0;
  double all_lengths = 0;
  double all_missed = 0;
  double longest_missed = 0;
  double longest_missed_wall = 0;
  for (std::size_t surface = 0; surface < now.room.surfaces.size(); ++surface) {
    const std::size_t place = first_mean_of_surface(surface);
    if (place >= total.flow_and_surfaces.size()) break;
    hits += total.flow_and_surfaces[place].numerator;
    const auto& lengths = now.room.surfaces[surface];
    for (std::size_t side = 0; side < lengths.size(); ++side) {
      const std::size_t pressure = place + surface_means.size() - lengths.size() + side;
      if (!(lengths[side] > 0.0) || pressure >= total.flow_and_surfaces.size()) continue;
      all_lengths += *lengths[side];
      const auto [impulse, duration] = total.flow_and_surfaces[pressure];
      if (impulse != 0 || duration < total.duration * (1 - tolerance::whole_duration)) continue;
      all_missed += *lengths[side];
      longest_missed = std::max(longest_missed, *lengths[side]);
      if (surface < wall_count) longest_missed_wall = std::max(longest_missed_wall, *lengths[side]);
    }
  }
  return longest_missed_wall > (now.has(Feature::obstacles) ? least_share * all_lengths : 0) ||
         all_missed > all_lengths / 2 ||
         (longest_missed > least_share * all_lengths && hits * longest_missed > least_hits * all_lengths);
}

// How often resting disks hop follows from the rest speed, and so do many of their other contacts.
void omit_for_resting(std::vector<Omission>& omissions, const Block& total) {
  using enum Quantity;
  const double between_disks = 2 * total.lasting_collisions;
  if (between_disks > total[collision_rate].numerator) {
    omit(omissions, {collision_rate, mean_free_path}, "disks_rest_on_each_other",
         "No collision rate or free path: the disks mostly rest on each other.");
  } else if (between_disks + total.lasting_wall_collisions > total[mean_free_path].denominator) {
    omit(omissions, {mean_free_path}, "disks_rest_on_surfaces",
         "No free path: most contacts are those of disks that rest or slide on a surface.");
  }
}

// The distance is summed as the surroundings see it, so a flow lengthens it: by 0.4% at a tenth of the mean
// speed. Where disks come and go, a flow shows only in the readings that happen to have enough of them.
void omit_for_flow(std::vector<Omission>& omissions, const Block& total, const Reading& now) {
  using enum Quantity;
  const auto [paths, disk_time] = total[collision_rate];
  const double disks = disk_time / total.duration;
  const double drift = length(flow_of(now).velocity) * disk_time;
  const bool drifts = disks >= fewest_that_flow && drift > 0.1 * total[mean_free_path].numerator;
  if ((drifts || total.flow_time > 0.5 * total.duration) && paths > 0) {
    omit(omissions, {mean_free_path}, "free_path_with_flow",
         "No free path: the gas flows, and its disks cover part of their way with the flow.");
  }
  if (now.disks_come_or_go() && disks < 2 * fewest_that_flow && total.flow_time > 0.01 * total.duration) {
    omit(omissions, {temperature}, "too_few_for_flow",
         "No temperature: the disks flow, and are often too few to tell their flow from their heat.");
  }
}

// What the pressure is a mean over.
void qualify_pressure(std::vector<Message>& notes, const Block& total, const Reading& now) {
  const double measured = total[Quantity::pressure].denominator;
  if (measured < total.duration * (1 - tolerance::whole_duration)) {
    notes.emplace_back(
        "pressure_in_part",
        "The pressure could be measured for only {:.3g}% of the time, and is the mean over that.",
        100 * measured / total.duration);
  }
  if (now.room.chambers > 1) {
    notes.emplace_back("several_chambers",
                       "The disks are in {} separate chambers, and the means are over them all.",
                       now.room.chambers);
  }
  if (was_measured(total, Quantity::compressibility) || !was_measured(total, Quantity::temperature)) return;
  if (const std::optional<Message> reason = why_no_compressibility(now)) notes.push_back(*reason);
}

}  // namespace

bool takes_virial(const Reading& reading) {
  return !has_infinite_masses(reading) && (reading.has(Feature::obstacles) || !has_walls_in_reach(reading));
}

std::optional<Message> why_no_pressure(const Reading& reading) {
  if (!reading.room.is_known && is_obstructed(reading))
    return Message{"too_intricate",
                   "No pressure or area: the obstacles are too many or too tangled to measure."};
  if (area_of(reading) == 0)
    return Message{"not_enclosed", "No pressure or area: nothing encloses the disks."};
  if (reading.features.has_any(feature_sets::outside_forces))
    return Message{"anchors_pull", "No pressure: anchors or the table act on the disks. See the surfaces."};
  if (reading.settles)
    return Message{"pressure_under_gravity",
                   "No pressure: under gravity it changes with height. See the surfaces."};
  if (reading.has(Feature::membranes)) {
    return Message{
        "pressure_across_membranes",
        "No pressure: a membrane holds some disks back, so each side has its own. See the surfaces."};
  }
  if (has_infinite_masses(reading) && !has_walls_in_reach(reading)) {
    return Message{
        "no_wall_reached",
        "No pressure: among infinite masses it is taken on the box's walls, and the disks reach none."};
  }
  return std::nullopt;
}

std::optional<Message> why_no_compressibility(const Reading& reading) {
  if (has_infinite_masses(reading))
    return Message{"z_with_infinite_masses", "No compressibility: it has no meaning among infinite masses."};
  if (reading.has(Feature::sliding_walls) || reading.has(Feature::vibrating_walls) ||
      (reading.has(Feature::gravity) && !reading.room.surfaces.empty())) {
    return Message{
        "z_when_driven",
        "No compressibility: a gas that is sheared, shaken or driven along is not in equilibrium."};
  }
  return std::nullopt;
}

std::vector<Omission> omissions_from(const Block& total, const Reading& now) {
  constexpr double brief_share = 0.1;
  using enum Quantity;
  std::vector<Omission> omissions;
  // The other quantities only count events and impulses, and so allow any feature.
  if (const std::optional<Feature> feature = now.features.first_outside(feature_sets::known_to_readings)) {
    omit(omissions, {temperature, pressure, compressibility, mean_free_path}, "means_not_taught",
         "No temperature, pressure or free path: carom cannot take them in a scene with {}.",
         name_of(*feature));
  }
  if (was_measured(total, pressure) && misses_part_of_its_room(total, now)) {
    omit(omissions, {pressure, compressibility}, "room_not_filled",
         "No pressure: the disks have not reached all of the surfaces that are open to them.");
  } else if (was_measured(total, compressibility) && total.flow_time > brief_share * total.duration) {
    omit(omissions, {compressibility}, "z_with_flow",
         "No compressibility: a gas that flows is not in equilibrium.");
  }
  omit_for_resting(omissions, total);
  omit_for_flow(omissions, total, now);
  if (total[collision_rate].numerator == 0 && !has_colliders(now)) omit(omissions, {collision_rate});
  return omissions;
}

std::vector<Message> notes_on(const Block& total, const Reading& now) {
  std::vector<Message> notes;
  if (total.duration == 0 ||
      (!is_contained(now) && now.sums.finite_disks < 2 && !was_measured(total, Quantity::pressure)))
    return notes;
  bool has_pressure = was_measured(total, Quantity::pressure);
  if (const std::optional<Message> reason = why_no_pressure(now); reason && !has_pressure)
    notes.push_back(*reason);
  for (const auto& [quantities, reason] : omissions_from(total, now)) {
    if (!reason.text.empty()) notes.push_back(reason);
    if (std::count(quantities.begin(), quantities.end(), Quantity::pressure) > 0) has_pressure = false;
  }
  const auto is_shared = [](const auto& lengths) {
    return std::count(lengths.begin(), lengths.end(), shared_length) > 0;
  };
  if (any_of(now.room.surfaces, is_shared)) {
    notes.emplace_back(
        "surfaces_coincide",
        "Surfaces that lie on each other have no pressure of their own: a hit may go to either.");
  }
  if (has_pressure) qualify_pressure(notes, total, now);
  return notes;
}

}  // namespace carom
