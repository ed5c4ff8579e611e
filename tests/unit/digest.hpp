// Hashes of all that a run reports besides its disks, so that a pin notices one changed bit in any of it.
#pragma once

#include <fmt/format.h>

#include <bit>
#include <span>

#include "carom/results.hpp"

namespace carom::testing {

// FNV-1a, over words in place of bytes, with the high half folded down at each step.
class Digest {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }
  [[nodiscard]] std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  void add(double value) {
    hash_ = (hash_ ^ std::bit_cast<std::uint64_t>(value + 0.0)) * 0x100000001b3;  // adding 0 turns −0 into 0
    hash_ ^= hash_ >> 32U;
  }
  void add(std::integral auto value) { add(double(value)); }
  void add(Vec2 value) { (*this)(value.x, value.y); }
  void add(Spin value) { (*this)(value.x, value.y, value.z); }
  void add(const Party& party) {
    (*this)(party.number, party.position, party.velocity_before, party.velocity_after, party.radius,
            party.mass);
  }

  std::uint64_t hash_ = 0xcbf29ce484222325;
};

inline std::string digest_of(const Totals& totals) {
  Digest digest;
  digest(totals.collisions, totals.wall_collisions, totals.crossings, totals.timer_events, totals.well_events,
         totals.bond_events, totals.absorbed, totals.emitted, totals.skipped, totals.wall_meetings);
  digest(totals.slow_contacts, totals.pressed_contacts, totals.deep_pile_contacts, totals.wedged_contacts,
         totals.wedged_well_events, totals.grouped_contacts, totals.oversized_groups, totals.inner_collisions,
         totals.lasting_collisions, totals.lasting_wall_collisions);
  digest(totals.virial, totals.surface_virial, totals.well_energy, totals.well_moment, totals.distance);
  const Ledger& ledger = totals.ledger;
  digest(ledger.initial, ledger.work, ledger.heat, ledger.lost, ledger.added_by_rules,
         ledger.added_by_changes, ledger.released, ledger.carried, ledger.well_steps, ledger.lost_to_table);
  for (const SurfaceTotals& surface : totals.surfaces)
    digest(surface.hits, surface.impulse, surface.heat, surface.left, surface.right, surface.inside,
           surface.outside);
  for (const FlightTotals& flights : totals.flights)
    digest(flights.disks, flights.kinetic_energy, flights.momentum, flights.timed_momentum,
           flights.rotational_energy);
  for (const std::uint64_t count : totals.reactions) digest(count);
  for (const double time : totals.kind_times) digest(time);
  return digest.text();
}

inline std::string digest_of(std::span<const Collision> log) {
  Digest digest;
  for (const Collision& entry : log) {
    digest(entry.time, int(entry.with), int(entry.rule), entry.first, entry.second, entry.offset,
           entry.restitution, entry.sticks, entry.removes, entry.kind, entry.second_kind, entry.curvature);
    if (entry.reaction) digest(entry.reaction->number, entry.reaction->activation, entry.reaction->release);
    if (!entry.details) continue;
    const auto& details = *entry.details;
    digest(details.spins_before[0], details.spins_before[1], details.spins_after[0], details.spins_after[1],
           details.inertia, details.group_number);
    if (details.friction)
      digest(details.friction->slip, details.friction->impulse, details.friction->to_grip);
    if (details.accelerations) digest((*details.accelerations)[0], (*details.accelerations)[1]);
    if (!details.group) continue;
    for (const GroupContact& contact : *details.group)
      digest(contact.first, contact.second, int(contact.with), contact.normal, contact.closing,
             contact.impulse, contact.friction);
  }
  return digest.text();
}

}  // namespace carom::testing
