#include "carom/snapshot.hpp"

#include "dynamics/state/distributed.hpp"
#include "scene/validate/validate.hpp"
#include "simulation/parts.hpp"

namespace carom {

Snapshot::Snapshot(const Simulation& simulation) {
  auto state = std::make_shared<State>(state_of(simulation));
  gather_disks(*state);  // or the two would share their disks
  parts_of(simulation).record.renumber_for_merged(*state);
  state_ = std::move(state);
}

// A state does not depend on the changes that are still to come, so it can go on under other ones.
Simulation Snapshot::resume(std::shared_ptr<const Scene> scene, const Options& options) const {
  State state = *state_;
  state.surroundings.changes = scene->changes;
  for (Change& change : state.surroundings.changes) {
    if (auto* add = std::get_if<Change::AddDisk>(&change.action)) add->disk.mass = mass_of(add->disk, *scene);
  }
  return SimulationParts::assemble(
      std::make_unique<SimulationParts>(ChangeRecord(std::move(scene)), std::move(state), options));
}

double Snapshot::time() const { return state_->time(); }
const Totals& Snapshot::totals() const { return state_->totals; }
std::size_t Snapshot::size() const { return state_->size(); }

std::size_t Snapshot::bytes() const {
  const Scene& rest = state_->surroundings;
  return sizeof(State) + size() * (sizeof(Body) + sizeof(Tag) + 1) +
         rest.obstacles.size() * sizeof(Obstacle) + rest.changes.size() * sizeof(Change);
}

std::shared_ptr<const Scene> shared_scene(const Simulation& simulation) {
  return parts_of(simulation).merged_scene();
}

Inventory inventory(const Simulation& simulation) {
  const State& state = state_of(simulation);
  return {static_cast<std::size_t>(state.changes_made + state.changes_by_hand),
          state.next_disk_number,
          state.next_obstacle_number,
          state.scales.length,
          state.appearances,
          state.scales.speed};
}

}  // namespace carom
