#include "dynamics/state/wells.hpp"

#include <map>

#include "dynamics/state/distributed.hpp"
#include "dynamics/state/kinds.hpp"
#include "dynamics/state/observe.hpp"
#include "scene/validate/overlaps.hpp"

namespace carom {
namespace {

// An entry is this, plus 1 for the inside. 0 is an empty one.
std::uint32_t entry_for(std::uint32_t number) { return (number % 0x7fffffffU + 1) << 1U; }

auto find_entry(auto& entries, std::uint32_t number) {
  return std::find_if(entries.begin(), entries.end(),
                      [wanted = entry_for(number)](std::uint32_t entry) { return (entry & ~1U) == wanted; });
}

}  // namespace

std::optional<bool> remembered_side(const EdgeHistory& one, std::uint32_t one_number,
                                    const EdgeHistory& other, std::uint32_t other_number) {
  if (const auto* entry = find_entry(one.value, other_number); entry != one.value.end())
    return (*entry & 1U) != 0;
  if (const auto* entry = find_entry(other.value, one_number); entry != other.value.end())
    return (*entry & 1U) != 0;
  return std::nullopt;
}

// The new entry comes first, and the others move down as far as the pair's old one, or else out at the end.
void remember_side(EdgeHistory& history, std::uint32_t other_number, bool is_inside) {
  const std::uint32_t wanted = entry_for(other_number);
  std::uint32_t moved = wanted + (is_inside ? 1 : 0);
  for (std::uint32_t& entry : history.value) {
    std::swap(entry, moved);
    if ((moved & ~1U) == wanted) return;
  }
}

void for_each_pair_in_a_well(const State& state,
                             const std::function<void(std::uint32_t, std::uint32_t, double)>& visit) {
  const double range = widest_well(state.surroundings);
  if (range == 1) return;
  struct Member {
    double radius;
    std::uint32_t number;
    KindIndex kind;
    EdgeHistory history;
  };
  std::vector<Member> members;
  std::vector<Particle> zones;
  for (std::uint32_t index = 0; index < state.total_size(); ++index) {
    const auto [body, tag, same, columns] = record_at(state, index);
    const Vec2 position = observe_motion(state, index).position;
    members.push_back({body.radius, tag.number, columns.DiskKind::value, columns});
    const double margin = body.radius > 0 ? 4 * rounding_margin(state.scales, position, position) : 0;
    zones.push_back({position, {}, body.radius * range * (1 + tolerance::quick_test_margin) + margin});
  }
  const KindRules rules(state.surroundings);
  for_each_overlap(zones, tree_of(zones), periods(state.surroundings), [&](const Overlap& pair) {
    const Member& one = members[pair.first];
    const Member& two = members[pair.second];
    const Well& well = rules.between(one.kind, two.kind).well;
    const double margin =
        rounding_margin(state.scales, zones[pair.first].position, zones[pair.second].position);
    const auto remembered = [&] { return remembered_side(one.history, one.number, two.history, two.number); };
    if (well.depth != 0 &&
        is_in_well(dot(pair.offset, pair.offset), well.range * (one.radius + two.radius), margin, remembered))
      visit(pair.first, pair.second, well.depth);
    return true;
  });
}

// Pairs are found in no fixed order, so they are counted by depth.
double well_energy(const State& state) {
  std::map<double, double> counts;
  for_each_pair_in_a_well(
      state, [&](std::uint32_t /*one*/, std::uint32_t /*other*/, double depth) { ++counts[depth]; });
  double energy = 0;
  for (const auto& [depth, count] : counts) energy -= depth * count;
  return energy;
}

bool can_widen_wells(const GlobalState& globals) {
  return has_wells(globals.surroundings) && widest_well(globals.surroundings) != globals.widened_range;
}

void widen_wells(State& state) {
  for (PairRule& pair : state.surroundings.pairs) {
    if (pair.well) pair.well->range *= 1 + tolerance::widening_of_wells;
  }
  state.widened_range = widest_well(state.surroundings);
  Totals& totals = state.totals;
  const double step = well_energy(state) - totals.well_energy;
  add_well_energy(totals, step, state.time());
  totals.ledger.added_by_rules += step;
}

}  // namespace carom
