#include "carom/simulation.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/floating_point.hpp"
#include "dynamics/changes/changes.hpp"
#include "dynamics/epochs/epochs.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/flights.hpp"
#include "dynamics/state/observe.hpp"
#include "recipes/expand.hpp"
#include "scene/ranges.hpp"
#include "scene/walls.hpp"
#include "simulation/parts.hpp"

namespace carom {

Simulation::Simulation(Scene scene, const Options& options) {
  const StandardArithmetic arithmetic;
  std::optional<State> spread = options.ranks != nullptr ? options.ranks->generate(scene) : std::nullopt;
  State state = spread ? std::move(*spread) : initial_state(expand(scene), scene.disks);
  parts_ = std::make_unique<SimulationParts>(ChangeRecord(std::make_shared<const Scene>(std::move(scene))),
                                             std::move(state), options);
}

Simulation::Simulation(std::unique_ptr<SimulationParts> parts) : parts_(std::move(parts)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation::Simulation(const Simulation& other) {
  State state = state_of(other);
  gather_disks(state);  // or the two would share their disks
  parts_ = std::make_unique<SimulationParts>(other.parts_->record, std::move(state), other.parts_->options);
  parts_->trajectory.unreported = other.parts_->trajectory.unreported;
}

Simulation& Simulation::operator=(const Simulation& other) {
  if (this != &other) *this = Simulation(other);
  return *this;
}

Outcome Simulation::run(const Stop& stop, std::vector<Collision>* log) {
  const StandardArithmetic arithmetic;
  return parts_->trajectory.run(stop, log);
}

Outcome Simulation::advance(double duration, std::vector<Collision>* log) {
  check_duration(duration);
  const StandardArithmetic arithmetic;
  return run({.until = time() + duration}, log);
}

void Simulation::change(const Change::Action& action) {
  const StandardArithmetic arithmetic;
  // Events of this instant come first, and might let it pass after all. If not, they must be left as they
  // are.
  if (!parts_->trajectory.has_arrived() && !can_be_made(state_of(*this), action))
    Simulation(*this).parts_->trajectory.change(action);
  parts_->note_change(parts_->trajectory.change(action), action);
}

void Simulation::change_all(const std::vector<Change::Action>& actions) {
  if (actions.empty()) return;
  if (actions.size() == 1) return change(actions.front());
  const StandardArithmetic arithmetic;
  Simulation changed = *this;
  changed.change(actions.front());
  std::vector<Change> rest;
  for (const Change::Action& action : std::span(actions).subspan(1)) rest.push_back({changed.time(), action});
  changed.parts_->trajectory.change_too(rest);
  for (const Change& change : rest) changed.parts_->note_change(change.time, change.action);
  *this = std::move(changed);
}

const Message& Simulation::trouble_message() const { return parts_->trajectory.trouble(); }
double Simulation::time() const { return parts_->trajectory.globals().time(); }
const Totals& Simulation::totals() const { return parts_->trajectory.globals().totals; }
std::size_t Simulation::size() const { return parts_->trajectory.size(); }
DiskState Simulation::disk(std::size_t index) const { return observe_disk(state_of(*this), index); }
double Simulation::kinetic_energy() const { return mechanical_sums(state_of(*this)).kinetic_energy; }
double Simulation::potential_energy() const { return sums_with_wells(state_of(*this)).potential_energy; }
Vec2 Simulation::momentum() const { return mechanical_sums(state_of(*this)).momentum; }
const Scene& Simulation::scene() const { return *parts_->merged_scene(); }
const Scene& Simulation::given_scene() const { return parts_->record.given(); }
bool Simulation::has_recorded_changes() const {
  return parts_->record.is_whole(parts_->trajectory.globals());
}
Scene Simulation::surroundings() const { return observe_surroundings(state_of(*this)); }
std::vector<std::uint32_t> Simulation::obstacle_numbers() const { return state_of(*this).obstacle_numbers; }
std::string Simulation::instruction_set() const { return parts_->instruction_set; }
const Teamwork& Simulation::teamwork() const { return parts_->teamwork; }

const Appearance& Simulation::appearance(std::size_t index) const {
  return observe_appearance(state_of(*this), index);
}

Ledger Simulation::ledger() const {
  const GlobalState& globals = parts_->trajectory.globals();
  Ledger ledger = globals.totals.ledger;
  if (are_flights_damped(globals.surroundings)) ledger.lost_to_table += unbooked_loss(state_of(*this));
  if (const double work = unbooked_work(globals, globals.clock.now); work != 0) ledger.work += work;
  return ledger;
}

Disk Simulation::listed_disk(std::size_t index) const {
  const DiskState now = disk(index);
  Disk listed{now.position, now.velocity, now.radius, now.mass, appearance(index)};
  observe_columns(state_of(*this), index, listed);
  return listed;
}

std::string Simulation::fingerprint() const {
  const StandardArithmetic arithmetic;
  return fmt::format("{:016x}", carom::fingerprint(state_of(*this)));
}

std::string second_name(const GroupContact& contact) {
  Collision collision;
  collision.with = contact.with;
  collision.second.number = contact.second;
  return second_name(collision);
}

std::string second_name(const Collision& collision) {
  using enum Collision::With;
  const std::uint32_t number = collision.second.number;
  if (collision.has_two_disks()) return std::to_string(number);
  if (collision.with == wall) return wall_name(number);
  if (collision.with == obstacle || collision.with == absorber) return fmt::format("obstacle {}", number);
  return collision.with == source ? fmt::format("source {}", number) : std::string(name_of(collision.with));
}

}  // namespace carom
