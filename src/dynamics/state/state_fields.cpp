#include "dynamics/state/state_fields.hpp"

#include "base/archive.hpp"
#include "scene/json/from_json.hpp"
#include "scene/json/to_json.hpp"

namespace carom {

// clang-format off
template <> constexpr auto fields_of<Ledger> = std::tuple{
    Key{"initial", &Ledger::initial}, Key{"work", &Ledger::work}, Key{"heat", &Ledger::heat},
    Key{"lost", &Ledger::lost}, Key{"added_by_rules", &Ledger::added_by_rules},
    Key{"added_by_changes", &Ledger::added_by_changes}, Key{"released", &Ledger::released},
    Key{"carried", &Ledger::carried}, Key{"well_steps", &Ledger::well_steps},
    Key{"lost_to_table", &Ledger::lost_to_table}, Key{"added_by_scaling", &Ledger::added_by_scaling}};

template <> constexpr auto fields_of<SurfaceTotals> = std::tuple{
    Key{"hits", &SurfaceTotals::hits}, Key{"impulse", &SurfaceTotals::impulse}, Key{"heat", &SurfaceTotals::heat},
    Key{"left", &SurfaceTotals::left}, Key{"right", &SurfaceTotals::right}, Key{"inside", &SurfaceTotals::inside},
    Key{"outside", &SurfaceTotals::outside}};

template <> constexpr auto fields_of<FlightTotals> = std::tuple{
    Key{"disks", &FlightTotals::disks}, Key{"finite_disks", &FlightTotals::finite_disks},
    Key{"mass", &FlightTotals::mass}, Key{"kinetic_energy", &FlightTotals::kinetic_energy},
    Key{"momentum", &FlightTotals::momentum}, Key{"timed_momentum", &FlightTotals::timed_momentum},
    Key{"timed_mass", &FlightTotals::timed_mass}, Key{"twice_timed_mass", &FlightTotals::twice_timed_mass},
    Key{"rotational_energy", &FlightTotals::rotational_energy}, Key{"ways_to_spin", &FlightTotals::ways_to_spin}};

template <> constexpr auto fields_of<Totals> = std::tuple{
    Key{"collisions", &Totals::collisions}, Key{"wall_collisions", &Totals::wall_collisions},
    Key{"crossings", &Totals::crossings}, Key{"slow_contacts", &Totals::slow_contacts},
    Key{"pressed_contacts", &Totals::pressed_contacts}, Key{"deep_pile_contacts", &Totals::deep_pile_contacts},
    Key{"virial", &Totals::virial}, Key{"ledger", &Totals::ledger},
    Key{"surface_virial", &Totals::surface_virial}, Key{"surfaces", &Totals::surfaces},
    Key{"timer_events", &Totals::timer_events}, Key{"reactions", &Totals::reactions},
    Key{"kind_times", &Totals::kind_times}, Key{"well_events", &Totals::well_events},
    Key{"bond_events", &Totals::bond_events}, Key{"absorbed", &Totals::absorbed}, Key{"emitted", &Totals::emitted},
    Key{"skipped", &Totals::skipped}, Key{"well_energy", &Totals::well_energy},
    Key{"well_moment", &Totals::well_moment}, Key{"grouped_contacts", &Totals::grouped_contacts},
    Key{"oversized_groups", &Totals::oversized_groups}, Key{"wall_meetings", &Totals::wall_meetings},
    Key{"distance", &Totals::distance}, Key{"flights", &Totals::flights},
    Key{"inner_collisions", &Totals::inner_collisions}, Key{"lasting_collisions", &Totals::lasting_collisions},
    Key{"lasting_wall_collisions", &Totals::lasting_wall_collisions}, Key{"wedged_contacts", &Totals::wedged_contacts},
    Key{"wedged_well_events", &Totals::wedged_well_events}};

template <> constexpr auto fields_of<SourceClock> = std::tuple{
    Key{"attempts", &SourceClock::attempts}, Key{"emitted", &SourceClock::emitted}, Key{"due", &SourceClock::due}};

template <> constexpr auto fields_of<Repeat> = std::tuple{Key{"change", &Repeat::change}, Key{"made", &Repeat::made}};

template <> constexpr auto fields_of<Clock> = std::tuple{
    Key{"epoch_start", &Clock::epoch_start}, Key{"epoch_length", &Clock::epoch_length},
    Key{"events_before_epoch", &Clock::events_before_epoch}, Key{"now", &Clock::now},
    Key{"stopped", &Clock::stopped}};

template <> constexpr auto fields_of<Scales> = std::tuple{
    Key{"length", &Scales::length}, Key{"extent", &Scales::extent}, Key{"speed", &Scales::speed},
    Key{"rest_speed", &Scales::rest_speed}, Key{"has_piston", &Scales::has_piston}};

template <> constexpr auto fields_of<GlobalState> = std::tuple{
    Key{"surroundings", &GlobalState::surroundings}, Key{"obstacle_numbers", &GlobalState::obstacle_numbers},
    Key{"obstacle_names", &GlobalState::obstacle_names},
    Key{"changes_made", &GlobalState::changes_made}, Key{"changes_by_hand", &GlobalState::changes_by_hand},
    Key{"next_disk_number", &GlobalState::next_disk_number},
    Key{"next_obstacle_number", &GlobalState::next_obstacle_number}, Key{"columns", &GlobalState::columns},
    Key{"clock", &GlobalState::clock}, Key{"scales", &GlobalState::scales}, Key{"totals", &GlobalState::totals},
    Key{"jam_score", &GlobalState::jam_score}, Key{"jam_suspect", &GlobalState::jam_suspect},
    Key{"quiet_events", &GlobalState::quiet_events}, Key{"sources", &GlobalState::sources},
    Key{"repeats", &GlobalState::repeats}, Key{"wall_times", &GlobalState::wall_times},
    Key{"widened_range", &GlobalState::widened_range}};
// clang-format on

std::string encode(const ColumnSet& columns) {
  std::vector<std::string> keys;
  columns.for_each([&](auto column) { keys.emplace_back(column.key); });
  return encode(keys);
}

void decode(const JsonField& json, ColumnSet& columns) {
  for (std::size_t item = 0; item < json.size(); ++item)
    columns.bits |= 1U << json.at(item).choice(Columns::keys);
}

// Release 0.1 stored the impulse on each wall apart, and in format 1 had no totals of surfaces.
void take_wall_impulses(const std::array<double, wall_count>& impulses, Totals& totals) {
  for (std::size_t wall = 0; wall < wall_count; ++wall) {
    if (impulses[wall] == 0) continue;
    totals.surfaces.resize(std::max(totals.surfaces.size(), wall + 1));
    totals.surfaces[wall].inside = impulses[wall];
  }
}

void decode(const JsonField& json, Totals& totals) {
  std::vector<std::string_view> keys{"wall_impulse"};
  append_key_names<Totals>(keys);
  json.allow(keys);
  decode_members(json, totals);
  std::array<double, wall_count> impulses{};
  if (json["wall_impulse"]) decode(json["wall_impulse"], impulses);
  take_wall_impulses(impulses, totals);
}

namespace {

template <class Struct>
Struct parse(std::string_view json) {
  Struct parsed;
  try {
    const JsonValue tree = parse_json(json);
    decode(JsonField(&tree, whole_scene), parsed);
  } catch (const JsonSyntaxError&) {
    Archive("").require(false, "its state");
  }
  return parsed;
}

template <class Value>
Value& add(Value& sum, const Value& more) {
  if constexpr (Listed<Value>) {
    for_each_field<Value>([&](const auto& key) { add(sum.*key.member, more.*key.member); });
  } else if constexpr (requires { sum + more; }) {
    sum = sum + more;
  } else {
    if constexpr (requires { sum.resize(0); }) sum.resize(std::max(sum.size(), more.size()));
    for (std::size_t item = 0; item < more.size(); ++item) add(sum[item], more[item]);
  }
  return sum;
}

}  // namespace

std::string globals_json(GlobalState globals) {
  globals.surroundings.changes.clear();
  return encode(globals);
}

GlobalState parse_globals(std::string_view json) { return parse<GlobalState>(json); }

State empty_part_of(const State& state) {
  State part;
  static_cast<GlobalState&>(part) = state;
  part.surroundings.changes.clear();
  part.totals = {};
  part.jam_score = 0;
  return part;
}

Totals& operator+=(Totals& sum, const Totals& more) { return add(sum, more); }
FlightTotals& operator+=(FlightTotals& sum, const FlightTotals& more) { return add(sum, more); }
Ledger& operator+=(Ledger& sum, const Ledger& more) { return add(sum, more); }

// The mark tells them from the totals of checkpoint format 1, which began with a count.
void Archive::transfer(Totals& totals) {
  std::uint64_t mark = totals_mark;
  std::string json = reading_ ? "" : encode(totals);
  (*this)(mark, json);
  require(mark == totals_mark, "its totals");
  if (reading_) totals = parse<Totals>(json);
}

}  // namespace carom
