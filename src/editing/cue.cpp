#include "editing/cue.hpp"

#include <map>

#include "carom/snapshot.hpp"
#include "dynamics/changes/schedule.hpp"
#include "editing/edits.hpp"
#include "editing/present.hpp"
#include "simulation/parts.hpp"

namespace carom::editing {
namespace {

constexpr std::size_t most_disks_predicted = 200;
constexpr std::uint64_t most_events_predicted = 3000;
// A path is looked at so often in a second of play, and for so long.
constexpr int samples_in_a_second = 30;
constexpr int seconds_predicted = 40;

Change::Strike action_of(const Editor& editor, const JsonField& shot) {
  const std::uint32_t number =
      editor.timeline().simulation().disk(index_of_disk(editor, shot["disk"])).number;
  return {number, shot["velocity"].vector(), shot["tip"].vector()};
}

std::vector<Change> changes_after_a_shot(const Editor& editor) {
  std::vector<Change> later = editor.later_changes();
  std::erase_if(later,
                [](const Change& change) { return std::holds_alternative<Change::Strike>(change.action); });
  return later;
}

using Paths = std::map<std::uint32_t, std::vector<Vec2>>;  // by the disks' numbers

// Returns whether all came to rest.
bool follow(Simulation& simulation, double step, Paths& paths) {
  const auto note = [&](std::uint32_t number, Vec2 position) {
    if (std::vector<Vec2>& path = paths[number]; path.empty() || path.back() != position)
      path.push_back(position);
  };
  const std::uint64_t last = simulation.totals().events() + most_events_predicted;
  for (int sample = 0; sample < samples_in_a_second * seconds_predicted; ++sample) {
    for (std::size_t index = 0; index < simulation.size(); ++index)
      note(simulation.disk(index).number, simulation.disk(index).position);
    if (simulation.kinetic_energy() == 0) return true;
    std::vector<Collision> log;
    if (simulation.run({.until = simulation.time() + step, .events = last}, &log) != Outcome::reached_time)
      break;
    for (const Collision& event : log) {
      note(event.first.number, event.first.position);
      if (event.has_two_disks()) note(event.second.number, event.second.position);
    }
  }
  return false;
}

}  // namespace

void strike(Editor& editor, const JsonField& shot) {
  editor.change({action_of(editor, shot)}, changes_after_a_shot(editor));
}

// It plays the very edit on a copy, so that what is shown is what will happen, to the last bit.
std::string prediction_json(const Editor& editor, const JsonField& shot) {
  const Simulation& present = editor.timeline().simulation();
  if (present.size() > most_disks_predicted) return "[]";
  Editor trial = editor.without_history();
  try {
    strike(trial, shot);
  } catch (const InputError&) {
    return "[]";
  }
  Simulation simulation = trial.timeline().simulation();
  std::vector<std::uint32_t> numbers;
  for (std::size_t index = 0; index < simulation.size(); ++index)
    numbers.push_back(simulation.disk(index).number);
  const std::vector<std::uint32_t> names = disk_names(trial.timeline());
  Paths paths;
  const bool rests = follow(simulation, editor.guides().rate / samples_in_a_second, paths);
  std::vector<std::string> items;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::vector<Vec2>& path = paths[numbers[index]];
    if (path.size() < 2) continue;
    items.push_back(
        JsonObject()
            .add("disk", std::to_string(names[index]))
            .add("points", json_list(path, json_vector))
            .add("rests", json_truth(rests && index_of_number(state_of(simulation), numbers[index])))
            .str());
  }
  return json_list(items, [](const std::string& item) { return item; });
}

bool has_come_to_rest(const Simulation& simulation) {
  if (!state_of(simulation).surroundings.table || simulation.kinetic_energy() > 0) return false;
  return next_change(state_of(simulation)).time == never &&
         Simulation(simulation).run({.effort = 64}) == Outcome::no_more_events;
}

}  // namespace carom::editing
