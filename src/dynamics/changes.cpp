#include "dynamics/changes.hpp"

#include <algorithm>
#include <utility>

#include "carom/error.hpp"
#include "dynamics/distributed.hpp"
#include "dynamics/epochs.hpp"
#include "dynamics/kinds.hpp"
#include "dynamics/observe.hpp"
#include "dynamics/uneventful.hpp"
#include "scene/checks.hpp"
#include "scene/fit.hpp"
#include "scene/validate.hpp"

namespace carom {
namespace {

std::ptrdiff_t find_disk(const State& state, std::uint32_t number) {
  const auto found =
      std::lower_bound(state.tags.begin(), state.tags.end(), number,
                       [](const Tag& tag, std::uint32_t wanted) { return tag.number < wanted; });
  if (found == state.tags.end() || found->number != number) {
    refuse({"no_such_disk", "there is no disk {} at this time.", number});
  }
  return found - state.tags.begin();
}

std::ptrdiff_t find_obstacle(const State& state, std::uint32_t number) {
  const auto& numbers = state.obstacle_numbers;
  const auto found = std::lower_bound(numbers.begin(), numbers.end(), number);
  if (found == numbers.end() || *found != number)
    refuse({"no_such_obstacle", "there is no obstacle {} at this time.", number});
  return found - numbers.begin();
}

Particle particle_of(const Disk& disk, const State& state) {
  return {disk.position, disk.velocity, disk.radius, mass_of(disk, state.surroundings)};
}

std::vector<Particle> present_particles(const State& state) {
  std::vector<Particle> particles;
  particles.reserve(state.size() + 1);
  for (std::size_t index = 0; index < state.size(); ++index) {
    const DiskState disk = observe_disk(state, index);
    particles.push_back({disk.position, disk.velocity, disk.radius, disk.mass});
  }
  return particles;
}

// With the numbers that the next disk and the next obstacle will take.
Numbering numbering_of(const State& state) {
  Numbering numbers{{}, state.obstacle_numbers};
  for (const Tag& tag : state.tags) numbers.disks.push_back(tag.number);
  numbers.disks.push_back(state.next_disk_number);
  numbers.obstacles.push_back(state.next_obstacle_number);
  return numbers;
}

// Refuses what depends on the moment, before anything is written.
struct Check {
  const State& state;

  void refuse_to_fall(std::optional<double> mass) const {
    if (mass == infinite_mass && state.surroundings.gravity != Vec2{})
      refuse({"infinite_mass_would_fall", "an infinite mass would fall. For a fixed peg use a circle."});
  }

  void operator()(const Change::RemoveObstacle& change) const { find_obstacle(state, change.number); }
  void operator()(const Change::RemoveDisk& change) const { find_disk(state, change.number); }

  void operator()(const Change::SetVelocity& change) const {
    const std::ptrdiff_t index = find_disk(state, change.number);
    const auto [position, velocity, radius, mass, kind] = values_of(change);
    refuse_to_fall(mass);
    if (!position && !radius) return;
    std::vector<Particle> particles = present_particles(state);
    particles[index].position = position.value_or(particles[index].position);
    particles[index].radius = radius.value_or(particles[index].radius);
    check_fit(observe_surroundings(state), particles, numbering_of(state));
  }

  void operator()(const Change::ScaleVelocities& change) const {
    if (fastest_speed(state) * std::abs(change.factor) > largest_quantity) {
      refuse({"scaled_too_fast", "it would make a disk faster than {}.", largest_quantity});
    }
  }

  void operator()(const Change::SetGravity& change) const {
    for (std::size_t index = 0; index < state.total_size() && change.gravity != Vec2{}; ++index) {
      const DiskState disk = observe_disk(state, index);
      if (disk.mass != infinite_mass) continue;
      refuse({"infinite_disk_would_fall",
              "disk {} has an infinite mass, and would fall. For a fixed peg use a circle.", disk.number});
    }
  }

  void operator()(const Change::AddDisk& change) const {
    std::vector<Particle> particles = present_particles(state);
    particles.push_back(particle_of(change.disk, state));
    if (particles.size() > most_disks) refuse({"disk_limit", "the limit is {} disks.", most_disks});
    refuse_to_fall(particles.back().mass);
    check_fit(observe_surroundings(state), particles, numbering_of(state));
  }

  void operator()(const Change::AddObstacle& change) const {
    Scene scene = observe_surroundings(state);
    scene.obstacles.push_back(change.obstacle);
    check_fit(scene, present_particles(state), numbering_of(state));
  }

  template <class Action>
  void operator()(const Action& /*change*/) const {}
};

// A change to a disk counts as its event.
void set_velocity(Body& body, Vec2 velocity) {
  body.velocity = velocity;
  body.partner = no_link;
  ++body.events;
}

bool scale_velocities(State& part, double factor) {
  for (Body& body : part.bodies) set_velocity(body, body.velocity * factor);
  return true;
}

constexpr Query<bool> scale_query{"scale velocities", scale_velocities};

// Keeps the items whose index is not in the sorted list.
template <class Array>
void erase_at(Array& array, const std::vector<std::ptrdiff_t>& places) {
  for (std::size_t hole = 0; hole < places.size(); ++hole) {
    const auto end = hole + 1 < places.size() ? array.begin() + places[hole + 1] : array.end();
    std::move(array.begin() + places[hole] + 1, end, array.begin() + places[hole] - std::ptrdiff_t(hole));
  }
  array.resize(array.size() - places.size());
}

// The indices of what is to go. It goes all at once, in one pass.
struct Removals {
  std::vector<std::ptrdiff_t> disks;
  std::vector<std::ptrdiff_t> obstacles;

  void make(State& state) {
    std::sort(obstacles.begin(), obstacles.end());
    erase_at(state.surroundings.obstacles, obstacles);
    erase_at(state.obstacle_numbers, obstacles);
    if (disks.empty()) return;
    std::sort(disks.begin(), disks.end());
    state.for_each_array([&](auto& array) { erase_at(array, disks); });
    for (Body& body : state.bodies) {
      if (body.partner == no_link) continue;
      const auto partner = std::ptrdiff_t(index_of(body.partner));
      const auto next = std::lower_bound(disks.begin(), disks.end(), partner);
      const bool is_gone = next != disks.end() && *next == partner;
      body.partner = is_gone ? no_link : body.partner - link_to(std::uint32_t(next - disks.begin()));
    }
  }
};

struct Make {
  State& state;
  Removals& removals;
  Scene& scene = state.surroundings;

  void operator()(const Change::SetWallVelocity& change) const {
    scene.box->wall_velocity[change.wall] = change.velocity;
  }
  void operator()(const Change::SetWallTemperature& change) const {
    if (change.wall == Change::thermostat) {
      scene.thermostat->temperature = *change.temperature;
    } else {
      scene.box->wall_temperature[change.wall] = change.temperature;
    }
  }
  void operator()(const Change::SetGravity& change) const { scene.gravity = change.gravity; }
  void operator()(const Change::SetRestitution& change) const { scene.restitution = change.restitution; }
  void operator()(const Change::SetWallRestitution& change) const {
    scene.wall_restitution = change.restitution;
  }

  void operator()(const Change::AddObstacle& change) const {
    scene.obstacles.push_back(change.obstacle);
    state.obstacle_numbers.push_back(state.next_obstacle_number++);
  }

  void operator()(const Change::RemoveObstacle& change) const {
    removals.obstacles.push_back(find_obstacle(state, change.number));
  }

  void operator()(const Change::ScaleVelocities& change) const { ask<scale_query>(state, change.factor); }

  void operator()(const Change::SetVelocity& change) const {
    const std::ptrdiff_t index = find_disk(state, change.number);
    Body& body = state.bodies[index];
    const auto [position, velocity, radius, mass, kind] = values_of(change);
    set_velocity(body, velocity.value_or(body.velocity));
    body.position = position.value_or(body.position);
    body.radius = radius.value_or(body.radius);
    body.mass = mass.value_or(body.mass);
    if (position) state.scales.extent = std::max(state.scales.extent, largest_coordinate(*position));
    if (!kind) return;
    const KindIndex wanted = kind_index(scene, *kind);
    const bool is_new = std::exchange(state.column<DiskKind>()[index].value, wanted) != wanted;
    if (is_new && state.columns.has<ReactionTimer>()) state.column<ReactionTimer>()[index] = {};
  }

  void operator()(const Change::AddDisk& change) const {
    Particle particle = particle_of(change.disk, state);
    const Appearance& wanted = change.disk.appearance;
    auto& known = state.appearances;
    const auto same = [&](const Appearance& other) {
      return other.kind == wanted.kind && other.color == wanted.color;
    };
    particle.appearance =
        static_cast<std::uint32_t>(std::find_if(known.begin(), known.end(), same) - known.begin());
    if (particle.appearance == known.size()) known.push_back(wanted);
    append_disk(state, particle);
    open_columns(state, {&change.disk, 1}, state.size() - 1);
  }

  void operator()(const Change::RemoveDisk& change) const {
    removals.disks.push_back(find_disk(state, change.number));
  }
};

bool needs_disks_at_hand(const Change::Action& action) {
  return std::holds_alternative<Change::AddDisk>(action) ||
         std::holds_alternative<Change::RemoveDisk>(action) ||
         std::holds_alternative<Change::SetVelocity>(action) ||
         std::holds_alternative<Change::AddObstacle>(action);
}

// The scene's own changes have their kinds listed from the start. One that is made by hand may bring a new
// kind, or be the first to ask for kinds.
void list_kinds_for(State& state, const Change::Action& action) {
  const std::string_view name = kind_given_by(action);
  if (name.empty() || kind_index(state.surroundings, name) != 0) return;
  Scene scene;
  scene.kinds = state.surroundings.kinds;
  scene.changes = {{0, action}};
  if (kinds_of(scene).empty()) return;
  for (const Appearance& appearance : state.appearances) scene.disks.emplace_back().appearance = appearance;
  check_kinds(scene);
  state.surroundings.kinds = kinds_of(scene);
  open_columns(state);
  settle_kinds_and_timers(state);
}

// For changes that have been checked, and that no event comes between.
void make(State& state, std::span<const Change> changes) {
  move_origin(state, state.clock.now, changes[0].time);
  state.clock.stopped = changes[0].time;
  const double energy_before = mechanical_sums(state).energy();
  Removals removals;
  for (const Change& change : changes) std::visit(Make{state, removals}, change.action);
  note_obstacle_names(state);
  removals.make(state);
  open_columns(state);
  settle_kinds_and_timers(state);
  state.totals.ledger.added_by_changes += mechanical_sums(state).energy() - energy_before;
  state.quiet_events = 0;
  begin_afresh(state);
}

}  // namespace

void make_change(State& state, double time, const Change::Action& action) {
  check_action(state.surroundings, action);
  if (needs_disks_at_hand(action)) gather_disks(state);
  std::visit(Check{state}, action);
  list_kinds_for(state, action);
  make(state, std::array{Change{time, action}});
}

std::size_t make_changes(State& state, std::span<const Change> due) {
  constexpr std::size_t fewest_worth_a_search = 4;
  const bool follows_another = state.clock.now == 0 && state.clock.epoch_start == due[0].time;
  const bool are_many =
      due.size() >= fewest_worth_a_search && due[fewest_worth_a_search - 1].time == due[0].time;
  const std::size_t count = follows_another && are_many ? count_uneventful(state, due) : 0;
  count == 0 ? make_change(state, due[0].time, due[0].action) : make(state, due.first(count));
  return std::max<std::size_t>(count, 1);
}

}  // namespace carom
