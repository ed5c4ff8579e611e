// What a Simulation is made of, and how it picks its engine.
#pragma once

#include <memory>
#include <mutex>

#include "carom/simulation.hpp"
#include "dynamics/run/trajectory.hpp"
#include "fast/tuning/method.hpp"
#include "fast/waves/settings.hpp"

namespace carom {

class Enclosure;

struct SimulationParts {
  // Throws InputError for an instruction set that the machine lacks, or too many threads.
  SimulationParts(std::shared_ptr<const Scene> given, State state, Options wanted);

  static const SimulationParts& of(const Simulation& simulation) { return *simulation.parts_; }
  static Simulation assemble(std::unique_ptr<SimulationParts> parts) { return Simulation(std::move(parts)); }

  std::shared_ptr<const Scene> scene;  // shared among snapshots: it may list a million disks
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
};

inline const SimulationParts& parts_of(const Simulation& simulation) {
  return SimulationParts::of(simulation);
}
inline const State& state_of(const Simulation& simulation) { return parts_of(simulation).trajectory.state(); }

}  // namespace carom
