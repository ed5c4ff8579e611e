#include "carom/summary.hpp"

#include "base/text.hpp"
#include "dynamics/state/observe.hpp"
#include "dynamics/state/wells.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

// "the pressure and the collision rate": those of the five main quantities that have this status.
std::string listed(const Measurements& measurements, Estimate::Status status) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < main_quantity_count; ++index) {
    const std::optional<Estimate>& estimate = measurements.values[index];
    if (estimate && estimate->status == status) names.emplace_back(quantity_names[index]);
  }
  return names.empty() ? "" : "the " + spaced(in_a_sentence(names));
}

}  // namespace

double Summary::energy_drift() const { return energy() - ledger.balance(); }

double Summary::collisions_per_second() const {
  return run.seconds > 0 ? double(run.timed_collisions) / run.seconds : 0;
}

Summary summarize(const Simulation& simulation, const RunResult& result) {
  const Totals& now = simulation.totals();
  const Totals& skipped = result.baseline.totals;
  const MechanicalSums sums = mechanical_sums(state_of(simulation));  // in one pass over the disks
  return {.title = simulation.scene().title,
          .disks = simulation.size(),
          .time = simulation.time(),
          .collisions = now.collisions - skipped.collisions,
          .wall_collisions = now.wall_collisions - skipped.wall_collisions,
          .crossings = now.crossings - skipped.crossings,
          .slow_contacts = now.slow_contacts - skipped.slow_contacts,
          .pressed_contacts = now.pressed_contacts - skipped.pressed_contacts,
          .deep_pile_contacts = now.deep_pile_contacts - skipped.deep_pile_contacts,
          .kinetic_energy = sums.kinetic_energy,
          .potential_energy = sums.potential_energy + well_energy(state_of(simulation)),
          .momentum = sums.momentum,
          .ledger = simulation.ledger(),
          .fingerprint = simulation.fingerprint(),
          .instruction_set = simulation.instruction_set(),
          .teamwork = simulation.teamwork(),
          .run = result,
          .measurements = {},
          .tables = {},
          .engine_choice = simulation.engine_choice(),
          .well_events = now.well_events - skipped.well_events,
          .bond_events = now.bond_events - skipped.bond_events,
          .bonds = state_of(simulation).surroundings.bonds.size(),
          .absorbed = now.absorbed - skipped.absorbed,
          .emitted = now.emitted - skipped.emitted,
          .skipped = now.skipped - skipped.skipped,
          .grouped_contacts = now.grouped_contacts - skipped.grouped_contacts,
          .oversized_groups = now.oversized_groups - skipped.oversized_groups,
          .wedged_contacts = now.wedged_contacts - skipped.wedged_contacts,
          .timer_events = now.timer_events - skipped.timer_events};
}

std::vector<std::pair<std::string_view, std::uint64_t>> further_counts(const Summary& summary) {
  std::vector<std::pair<std::string_view, std::uint64_t>> counts;
  if (summary.well_events > 0) counts.emplace_back("well_events", summary.well_events);
  if (summary.timer_events > 0) counts.emplace_back("timer_events", summary.timer_events);
  if (summary.bonds + summary.bond_events > 0)
    counts.insert(counts.end(), {{"bonds", summary.bonds}, {"bond_events", summary.bond_events}});
  if (summary.emitted + summary.skipped > 0)
    counts.insert(counts.end(), {{"emitted", summary.emitted}, {"skipped", summary.skipped}});
  if (summary.absorbed > 0) counts.emplace_back("absorbed", summary.absorbed);
  if (summary.grouped_contacts + summary.oversized_groups > 0)
    counts.insert(counts.end(), {{"grouped_contacts", summary.grouped_contacts},
                                 {"oversized_groups", summary.oversized_groups}});
  return counts;
}

std::string_view name_of(Ending ending) {
  switch (ending) {
    case Ending::until:
      return "until";
    case Ending::collisions:
      return "collisions";
    case Ending::default_stop:
      return "default";
    case Ending::no_more_events:
      return "no_more_events";
    case Ending::no_collision:
      return "no_collision";
    case Ending::stuck:
      return "stuck";
    case Ending::cancelled:
      break;
  }
  return "interrupted";
}

Message ending_message(const RunResult& result) {
  Message note;
  if (result.failed()) note = result.trouble;
  if (result.ending == Ending::no_more_events)
    note = {"no_more_events", "No further event will ever happen, so the run ends here."};
  if (result.ending == Ending::cancelled) note = {"run_cancelled", "Interrupted before the stop."};
  if (result.ending == Ending::default_stop) {
    note = {"default_stop",
            "Stopped after {} events per disk, the default. Choose a stop with {@until} or {@collisions}.",
            default_events_per_disk};
  }
  if (!result.ended_in_warmup) return note;
  const Message uncounted{"ended_in_warmup", "The run ended during the warm-up, so nothing was counted."};
  return note.text.empty() ? uncounted : Message{"with_more", "{cause} {}", note, uncounted};
}

std::string caveat(const Measurements& measurements) {
  std::string text;
  const auto say = [&](Estimate::Status status, const char* before, const char* after) {
    const std::string names = listed(measurements, status);
    if (!names.empty()) text += (text.empty() ? "" : " ") + (before + names + after);
  };
  say(Estimate::Status::too_short, "The run is too short to give an error for ", ".");
  say(Estimate::Status::correlated, "The run is too short for the slow swings in ",
      ", so the errors are rough.");
  say(Estimate::Status::drifting, "Still drifting: ", ". For a steady state, warm up for longer.");
  return text;
}

}  // namespace carom
