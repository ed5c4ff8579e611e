#include "dynamics/state/kinds.hpp"

#include <utility>

namespace carom {
namespace {

// A wait that is lost in the rounding of the time could repeat without end, like the contacts of a jam.
double time_after(State& state, std::uint32_t disk, double wait) {
  const double time = state.clock.now + wait;
  if (time == state.clock.now) {
    ++state.jam_score;
    state.jam_suspect = state.tags[disk].number;
  }
  return time;
}

}  // namespace

KindRules::KindRules(const Scene& scene)
    : size_(scene.kinds.size() + 1),
      meetings_(size_ * size_,
                {scene.restitution, true, scene.stick, scene.friction, scene.tangential_restitution}),
      ways_alone_(size_) {
  const auto range_of = [&](const std::string& name) {
    const std::size_t kind = kind_index(scene, name);
    return name == any_kind ? std::pair(std::size_t{0}, size_) : std::pair(kind, kind + 1);
  };
  for (const PairRule& pair : scene.pairs) {
    const auto [first_other, last_other] = range_of(pair.kinds[1]);
    for (auto [one, last] = range_of(pair.kinds[0]); one < last; ++one) {
      for (std::size_t other = first_other; other < last_other; ++other) {
        Meeting& meeting = meetings_[one * size_ + other];
        meeting = {pair.restitution.value_or(meeting.restitution),
                   pair.collide.value_or(meeting.collides),
                   pair.stick.value_or(meeting.sticks),
                   pair.friction.value_or(meeting.friction),
                   pair.tangential_restitution.value_or(meeting.tangential_restitution),
                   pair.well.value_or(meeting.well)};
        meetings_[other * size_ + one] = meeting;
      }
    }
  }
  for (std::size_t index = 0; index < scene.reactions.size(); ++index) {
    const Reaction& reaction = scene.reactions[index];
    const std::size_t one = kind_index(scene, reaction.from.front());
    const std::size_t other = kind_index(scene, reaction.from.back());
    Way way{std::uint16_t(index)};
    if (!reaction.to.empty())
      way.to = {kind_index(scene, reaction.to.front()), kind_index(scene, reaction.to.back())};
    products_.push_back(way.to[0]);
    (reaction.from.size() == 1 ? ways_alone_[one] : meetings_[one * size_ + other].ways).push_back(way);
    if (one != other) meetings_[other * size_ + one].ways.push_back({way.reaction, {way.to[1], way.to[0]}});
  }
  for (Meeting& meeting : meetings_) {
    meeting.radii = {meeting.collides ? 1.0 : 0.0, meeting.well.depth != 0 ? meeting.well.range : 0};
    meeting.plain_below = meeting.restitution == 1 && meeting.friction == 0 ? never : 0;
    for (const Way& way : meeting.ways)
      meeting.plain_below = std::min(meeting.plain_below, scene.reactions[way.reaction].activation);
  }
}

void KindRules::give_kind(State& state, std::uint32_t disk, KindIndex kind) const {
  const KindIndex old = std::exchange(state.column<DiskKind>()[disk].value, kind);
  if (old == kind) return;
  count_kind(state, old, -1);
  count_kind(state, kind, 1);
  if (!state.column<KindAge>().empty()) state.column<KindAge>()[disk] = {};
  if (!state.column<ReactionTimer>().empty()) set_reaction_timer(state, disk);
}

// The ways compete: each has its own wait, and the shortest wins. The age that a new disk brings shortens
// a fixed wait, but not a random one, which has no memory.
void KindRules::set_reaction_timer(State& state, std::uint32_t disk) const {
  Random random = random_for(state, disk, Random::Purpose::lifetime);
  LargeVector<KindAge>& ages = state.column<KindAge>();
  const double age = ages.empty() ? 0 : std::exchange(ages[disk].value, KindAge::not_counted);
  double shortest = never;
  for (const Way& way : ways_alone(kind_of(state, disk))) {
    const Reaction& reaction = state.surroundings.reactions[way.reaction];
    const double wait = reaction.rate ? random.wait(*reaction.rate) : std::max(*reaction.after - age, 0.0);
    if (reaction.after) ages[disk].value = age - (state.clock.epoch_start + state.clock.now);
    if (wait >= shortest) continue;
    shortest = wait;
    state.column<DueReaction>()[disk].value = way.reaction;
  }
  state.column<ReactionTimer>()[disk].value = time_after(state, disk, shortest);
}

void count_kind(State& state, KindIndex kind, double more) {
  std::vector<double>& times = state.totals.kind_times;
  times.resize(state.surroundings.kinds.size() + 1);
  times[kind] -= more * (state.clock.epoch_start + state.clock.now);
}

void count_reaction(Totals& totals, std::uint32_t reaction) {
  if (reaction >= totals.reactions.size()) totals.reactions.resize(reaction + 1);
  ++totals.reactions[reaction];
}

void set_thermostat_timer(State& state, std::uint32_t disk) {
  Random random = random_for(state, disk, Random::Purpose::thermostat_wait);
  state.column<ThermostatTimer>()[disk].value =
      time_after(state, disk, random.wait(state.surroundings.thermostat->rate));
}

void settle_kinds_and_timers(State& state) {
  for (std::uint32_t disk = 0; disk < state.column<ThermostatTimer>().size(); ++disk) {
    if (state.column<ThermostatTimer>()[disk].value == unset_timer) set_thermostat_timer(state, disk);
  }
  if (state.column<DiskKind>().empty()) return;
  std::vector<KindIndex> first_kinds;
  first_kinds.reserve(state.appearances.size());
  for (const Appearance& appearance : state.appearances)
    first_kinds.push_back(kind_index(state.surroundings, appearance.kind));
  const KindRules rules(state.surroundings);
  const LargeVector<ReactionTimer>& timers = state.column<ReactionTimer>();
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    KindIndex& kind = state.column<DiskKind>()[disk].value;
    if (kind == 0) kind = first_kinds[state.tags[disk].appearance];
    if (!timers.empty() && timers[disk].value == unset_timer) rules.set_reaction_timer(state, disk);
  }
}

}  // namespace carom
