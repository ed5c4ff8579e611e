// What a Simulation is made of, and how it picks its engine.
#pragma once

#include <memory>
#include <mutex>

#include "carom/simulation.hpp"
#include "dynamics/run/trajectory.hpp"
#include "fast/tuning/method.hpp"
#include "fast/waves/settings.hpp"
#include "simulation/change_record.hpp"

namespace carom {

class Enclosure;

struct SimulationParts {
  // Throws InputError for an instruction set that the machine lacks, or too many threads.
  SimulationParts(ChangeRecord so_far, State state, Options wanted);

  static const SimulationParts& of(const Simulation& simulation) { return *simulation.parts_; }
  static SimulationParts& of(Simulation& simulation) { return *simulation.parts_; }
  static Simulation assemble(std::unique_ptr<SimulationParts> parts) { return Simulation(std::move(parts)); }

  // Throws InputError if the record is not whole.
  [[nodiscard]] const std::shared_ptr<const Scene>& merged_scene() const;
  void note_change(double time, const Change::Action& action);

  ChangeRecord record;
  Options options;
  std::string instruction_set;
  std::string engine;            // as in EngineChoice
  std::optional<Method> method;  // of the fast engine, if that runs the whole scene
  QueueTurns queue_turns;
  Teamwork teamwork;
  Trajectory trajectory;
  // A cache for the measurements: the space that the gas has seldom changes, and takes long to find.
  mutable std::shared_ptr<const Enclosure> enclosure;
  mutable std::mutex enclosure_lock;

 private:
  std::unique_ptr<Engine> choose_engine(State& state, std::optional<World>& world, bool may_split);

  mutable std::shared_ptr<const Scene> merged_;  // null until it is asked for
  mutable std::mutex merging_lock_;
};

inline const SimulationParts& parts_of(const Simulation& simulation) {
  return SimulationParts::of(simulation);
}
inline const State& state_of(const Simulation& simulation) { return parts_of(simulation).trajectory.state(); }

// These two take no longer as changes are made by hand, and do not need their record.
Features features_ever(const Simulation& simulation);
// Whether any change has been made, or is to come.
bool has_changes(const Simulation& simulation);

}  // namespace carom
