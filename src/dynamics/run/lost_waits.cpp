#include "dynamics/run/future.hpp"

#include "scene/field.hpp"

namespace carom {
namespace {

// Over 10¹⁵ such waits lead up to the horizon.
bool is_lost(double wait, double horizon) { return wait < tolerance::lost_wait * horizon; }

Message lost_wait(const Field& field, double wait, double horizon) {
  return {"wait_lost_in_rounding",
          "{} gives a wait of {:g}, which is lost in the rounding of the time {:g}, so the run would never "
          "end. Make the wait longer, or the run shorter.",
          field.path(), wait, horizon};
}

std::optional<Message> lost_wait_of_sources(const GlobalState& globals, double begun, double horizon) {
  // A source with a count may add all its disks at one instant, and is endless only if they find no room.
  constexpr std::uint64_t most_skipped = 1U << 22U;
  for (std::size_t index = 0; index < globals.sources.size(); ++index) {
    const Source& source = globals.surroundings.sources[index];
    const SourceClock& clock = globals.sources[index];
    const bool may_end =
        source.count && (clock.emitted >= *source.count || clock.attempts - clock.emitted < most_skipped);
    const double wait = source.every ? *source.every : 1 / *source.rate;
    if (!may_end && source.start <= begun && is_lost(wait, horizon))
      return lost_wait(whole_scene["sources"][index][source.every ? "every" : "rate"], wait, horizon);
  }
  return std::nullopt;
}

std::optional<Message> lost_wait_of_changes(const GlobalState& globals, double begun, double horizon) {
  const std::vector<Change>& changes = globals.surroundings.changes;
  std::vector<std::size_t> places;
  for (const Repeat& repeat : globals.repeats) places.push_back(repeat.change);
  for (std::size_t next = globals.changes_made; next < changes.size() && changes[next].time <= begun; ++next)
    places.push_back(next);
  for (const std::size_t place : places) {
    const double wait = changes[place].every.value_or(never);
    if (is_lost(wait, horizon)) return lost_wait(whole_scene["changes"][place]["every"], wait, horizon);
  }
  return std::nullopt;
}

double mean_wait(const Reaction& reaction) {
  return reaction.rate ? 1 / *reaction.rate : reaction.after.value_or(never);
}

// A short wait for a reaction is harmless, unless such reactions lead a disk back to a kind that it had.
std::optional<Message> lost_wait_of_reactions(const Scene& scene, double horizon) {
  const std::vector<Reaction>& reactions = scene.reactions;
  std::vector<std::optional<std::size_t>> quickest(scene.kinds.size() + 1);  // by kind, among the lost
  for (std::size_t index = 0; index < reactions.size(); ++index) {
    if (!is_lost(mean_wait(reactions[index]), horizon)) continue;
    std::optional<std::size_t>& best = quickest[kind_index(scene, reactions[index].from.front())];
    if (!best || mean_wait(reactions[index]) < mean_wait(reactions[*best])) best = index;
  }
  for (std::optional<std::size_t> next : quickest) {
    // A chain that is longer than there are kinds has come round.
    for (std::size_t steps = 0; next && steps < quickest.size(); ++steps) {
      const std::vector<std::string>& to = reactions[*next].to;
      next = to.empty() ? std::nullopt : quickest[kind_index(scene, to.front())];
    }
    if (!next) continue;
    const Reaction& reaction = reactions[*next];
    return lost_wait(whole_scene["reactions"][*next][reaction.rate ? "rate" : "after"], mean_wait(reaction),
                     horizon);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Message> find_lost_wait(const GlobalState& globals, double begun, double horizon) {
  const Scene& scene = globals.surroundings;
  if (scene.thermostat && is_lost(1 / scene.thermostat->rate, horizon))
    return lost_wait(whole_scene["thermostat"]["rate"], 1 / scene.thermostat->rate, horizon);
  if (auto found = lost_wait_of_sources(globals, begun, horizon)) return found;
  if (auto found = lost_wait_of_changes(globals, begun, horizon)) return found;
  return lost_wait_of_reactions(scene, horizon);
}

}  // namespace carom
