#include "carom/parts/event_choice.hpp"

#include <fmt/ranges.h>

#include "base/any_of.hpp"
#include "scene/actions.hpp"
#include "scene/walls.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

void require_among(const std::vector<std::string>& wanted, const std::set<std::string>& known,
                   std::string_view noun) {
  for (const std::string& name : wanted) {
    if (!known.contains(name))
      refuse({"no_such_events", "the scene has no {} \"{}\". It has: {}.", noun, name,
              known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))});
  }
}

}  // namespace

// Where kinds never change, the log does not name them, so the disks that have them are listed here.
EventFilter::EventFilter(EventChoice choice, const Simulation& simulation)
    : choice_(std::move(choice)),
      simulation_(simulation),
      disks_(choice_.disks.begin(), choice_.disks.end()),
      surfaces_(choice_.surfaces.begin(), choice_.surfaces.end()) {
  if (choice_.is_empty()) return;
  const State& state = state_of(simulation);
  const Scene& scene = simulation.given_scene();
  std::set<std::string> kinds;
  std::set<std::string> names{"walls"};
  const auto note_disk = [&](std::uint32_t number, const std::string& kind) {
    if (!kind.empty()) kinds.insert(kind);
    if (state.surroundings.kinds.empty() && contains(choice_.kinds, kind)) disks_.insert(number);
  };
  const auto note_obstacle = [&](std::uint32_t number, const Obstacle& obstacle) {
    const std::string& name = obstacle.traits.name;
    obstacle_names_.resize(number + 1, std::string(unnamed_surface));
    if (!name.empty()) obstacle_names_[number] = name;
    names.insert(obstacle_names_[number]);
  };
  for (const Appearance& kind : state.surroundings.kinds) kinds.insert(kind.kind);
  for (std::size_t index = 0; index < simulation.size() && !choice_.kinds.empty(); ++index)
    note_disk(simulation.disk(index).number, simulation.appearance(index).kind);
  for (std::size_t index = 0; index < state.obstacle_numbers.size(); ++index)
    note_obstacle(state.obstacle_numbers[index], state.surroundings.obstacles[index]);
  std::uint32_t next_disk = state.next_disk_number;
  std::uint32_t next_obstacle = state.next_obstacle_number;
  bool has_repeats = false;
  for (const Change& change : state.surroundings.changes) {
    const Disk* disk = effects_of(change.action).added_disk;
    const Obstacle* obstacle = effects_of(change.action).added_obstacle;
    has_repeats =
        has_repeats ||
        (change.every && ((disk != nullptr && !choice_.kinds.empty() && state.surroundings.kinds.empty()) ||
                          (obstacle != nullptr && !surfaces_.empty())));
    if (&change < state.surroundings.changes.data() + state.changes_made) continue;
    if (disk != nullptr) note_disk(next_disk++, disk->appearance.kind);
    if (obstacle != nullptr) note_obstacle(next_obstacle++, *obstacle);
  }
  if (has_repeats)
    refuse({"events_of_repeats", "events cannot be chosen by the names of what a repeated change adds."});
  for (std::uint32_t wall = 0; scene.box && wall < wall_count + scene.box->dividers.size(); ++wall)
    names.insert(wall_name(wall));
  require_among(choice_.kinds, kinds, "kind");
  require_among(choice_.surfaces, names, "surface");
}

bool EventFilter::has_disk(std::uint32_t number, std::uint8_t kind) const {
  if (disks_.contains(number)) return true;
  const std::vector<Appearance>& kinds = parts_of(simulation_).trajectory.globals().surroundings.kinds;
  return kind != 0 && contains(choice_.kinds, kinds[kind - 1].kind);
}

bool EventFilter::is_at_surface(const Collision& event) const {
  using enum Collision::With;
  if (event.with == wall) return surfaces_.contains("walls") || surfaces_.contains(second_name(event));
  return (event.with == obstacle || event.with == absorber) && event.second.number < obstacle_names_.size() &&
         surfaces_.contains(obstacle_names_[event.second.number]);
}

std::span<const Collision> EventFilter::kept(std::span<const Collision> events) {
  if (choice_.is_empty()) return events;
  kept_.clear();
  for (const Collision& event : events) {
    if (!surfaces_.empty() && !is_at_surface(event)) continue;
    if ((choice_.disks.empty() && choice_.kinds.empty()) || has_disk(event.first.number, event.kind) ||
        (event.has_two_disks() && has_disk(event.second.number, event.second_kind)))
      kept_.push_back(event);
  }
  return kept_;
}

}  // namespace carom
