#include "measure/means/flight_integrals.hpp"

#include "dynamics/state/state_fields.hpp"

namespace carom {
namespace {

FlightTotals flights_of(const Reading& reading, std::size_t part) {
  if (part > 0) return part < reading.flights.size() ? reading.flights[part] : FlightTotals();
  FlightTotals all;
  for (const FlightTotals& kind : reading.flights) all += kind;
  return all;
}

// What a turning of the whole takes from a part. It is spread over so many disks that it changes smoothly.
ThermalSums share_of_turning(const Reading& reading, std::size_t part) {
  const Flow flow = flow_of(reading);
  if (!flow.turns) return {};
  const Reading::Sums& sums = part == 0 ? reading.sums : reading.kinds[part - 1];
  const double turning = flow.angular_velocity;
  return {turning * (2 * sums.angular_momentum - turning * sums.moment_of_inertia),
          sums.moment_of_inertia / reading.sums.moment_of_inertia};
}

}  // namespace

bool are_integrated(const Reading& from, const Reading& to) {
  return from.has_integrals && !from.is_isolated && from.changes_made == to.changes_made &&
         to.time > from.time;
}

FlightTotals flights_between(const Reading& from, const Reading& to, std::size_t part) {
  const FlightTotals first = flights_of(from, part);
  const FlightTotals last = flights_of(to, part);
  return {last.disks - first.disks,
          last.finite_disks - first.finite_disks,
          last.mass - first.mass,
          last.kinetic_energy - first.kinetic_energy,
          last.momentum - first.momentum,
          last.timed_momentum - first.timed_momentum,
          last.timed_mass - first.timed_mass,
          last.twice_timed_mass - first.twice_timed_mass,
          last.rotational_energy - first.rotational_energy,
          last.ways_to_spin - first.ways_to_spin};
}

ThermalSums sampled_thermal_sums(const Reading& from, const Reading& to, std::size_t part) {
  const ThermalSums early = thermal_sums_of(from, part);
  const ThermalSums late = thermal_sums_of(to, part);
  const double duration = to.time - from.time;
  return {(early.heat + late.heat) / 2 * duration, (early.freedoms + late.freedoms) / 2 * duration};
}

// The flow of the whole stays, or grows evenly under gravity or a load: it is V + ΔV s, where s is the time
// from the middle in durations. With p the part's momentum, its heat is then
//
//   ∫ Σ m |v − V − ΔV s|² dt = ∫ (2 E − 2 V·p − 2 ΔV·p s + M (V² + 2 V·ΔV s + ΔV² s²)) dt.
//
// A local flow is known only at the readings. Its energy can be far larger and less steady than the heat, so
// there the heat itself is joined by straight lines.
std::optional<ThermalSums> integrated_thermal_sums(const Reading& from, const Reading& to, std::size_t part) {
  if (!are_integrated(from, to) || from.survey.has_flow() || to.survey.has_flow()) return std::nullopt;
  const FlightTotals flown = flights_between(from, to, part);
  // A gas that has cooled by very many decades adds nothing to the sums but rounding.
  if (flown.kinetic_energy < tolerance::energy_lost_in_sum * flights_of(to, part).kinetic_energy &&
      flown.kinetic_energy != 0)
    return std::nullopt;
  const double duration = to.time - from.time;
  const Flow first = flow_of(from);
  const Flow last = flow_of(to);
  const Vec2 middle = (first.velocity + last.velocity) / 2;
  const Vec2 growth = last.velocity - first.velocity;
  const double time = from.time + duration / 2;
  const Vec2 moment = (flown.timed_momentum - flown.momentum * time) / duration;
  const double mass_by_s = (flown.timed_mass - flown.mass * time) / duration;
  const double mass_by_s2 =
      (flown.twice_timed_mass - time * (2 * flown.timed_mass - flown.mass * time)) / duration / duration;
  const double of_growth =
      2 * (dot(middle, growth) * mass_by_s - dot(growth, moment)) + dot(growth, growth) * mass_by_s2;
  const ThermalSums early = share_of_turning(from, part);
  const ThermalSums late = share_of_turning(to, part);
  const double heat = 2 * (flown.kinetic_energy - dot(middle, flown.momentum)) +
                      flown.mass * dot(middle, middle) + (from.flow_may_grow ? of_growth : 0) -
                      (early.heat + late.heat) / 2 * duration;
  const double taken = (first.axes > 0 ? first.axes * flown.mass / from.sums.mass : 0) +
                       (early.freedoms + late.freedoms) / 2 * duration;
  const ThermalSums found{std::max(heat, 0.0), 2 * flown.finite_disks - taken};
  const ThermalSums sampled = sampled_thermal_sums(from, to, part);
  // A lone disk may have no freedom but rounding.
  if (found.freedoms <= tolerance::least_freedoms_per_disk * flown.finite_disks) return std::nullopt;
  const bool is_lost = flown.kinetic_energy == 0 && from.totals.events() != to.totals.events();
  if (!differs(found.freedoms, sampled.freedoms) && (is_lost || !differs(found.heat, sampled.heat)))
    return std::nullopt;
  return found;
}

}  // namespace carom
