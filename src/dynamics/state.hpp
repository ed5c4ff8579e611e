// All that a trajectory needs in order to go on. Engines keep nothing else that can affect it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/memory.hpp"
#include "carom/results.hpp"
#include "carom/scene.hpp"
#include "physics/body.hpp"
#include "scene/start.hpp"

namespace carom {

// What a disk carries besides its Body. Elastic collisions never touch it.
struct Tag {
  std::uint32_t number = 0;
  std::uint32_t appearance = 0;
  std::array<std::int32_t, 2> crossings{};
};

// Stored times count from the start of the epoch, so that they keep their digits in a long run.
struct Clock {
  double epoch_start = 0;
  double epoch_length = 1;
  std::uint64_t events_before_epoch = 0;
  double now = 0;      // the last event or stop, in the epoch's time
  double stopped = 0;  // the last stop at a given time, as given
};

// The scene's own measures, which stand in for absolute constants.
struct Scales {
  double length = 1;      // the mean diameter
  double extent = 0;      // the largest coordinate at the start
  double speed = 0;       // the fastest speed at the start or at the last change
  double rest_speed = 0;  // in force for this epoch
  bool has_piston = false;
};

class DistributedDisks;

struct State {
  Scene surroundings;  // no disks; walls stand where they were at the start of the epoch
  std::vector<std::uint32_t> obstacle_numbers;
  std::vector<Appearance> appearances;
  std::uint64_t changes_made = 0;
  std::uint32_t next_disk_number = 0;
  std::uint32_t next_obstacle_number = 0;

  // Per disk, in order of number.
  LargeVector<Body> bodies;
  LargeVector<Tag> tags;
  std::vector<std::uint8_t> short_flights;  // how many in a row, under gravity
  // In place of those three, if the ranks of an MPI job hold the disks.
  std::shared_ptr<DistributedDisks> distributed;
  std::uint32_t distributed_size = 0;

  Clock clock;
  Scales scales;
  Totals totals;
  std::uint64_t jam_score = 0;
  std::uint32_t jam_suspect = 0;   // the number of the disk that last raised the score
  std::uint64_t quiet_events = 0;  // since the last disk–disk collision

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies.size()); }
  [[nodiscard]] std::uint32_t total_size() const { return size() + distributed_size; }
  [[nodiscard]] double time() const {
    return clock.now == clock.stopped - clock.epoch_start ? clock.stopped : clock.epoch_start + clock.now;
  }
  [[nodiscard]] Motion motion(std::size_t index) const {
    return motion_at(bodies[index], clock.now, surroundings.gravity);
  }
  [[nodiscard]] bool is_finite(std::size_t index) const { return bodies[index].mass != infinite_mass; }
};

// All of one disk. Its index and its partner are those of the whole scene.
struct DiskRecord {
  Body body;
  Tag tag;
  std::uint32_t index = 0;
  std::uint8_t short_flights = 0;
};

inline DiskRecord record_of(const State& state, std::uint32_t place, std::uint32_t index) {
  return {state.bodies[place], state.tags[place], index, state.short_flights[place]};
}

inline void store(State& state, std::uint32_t place, const DiskRecord& member) {
  state.bodies[place] = member.body;
  state.tags[place] = member.tag;
  state.short_flights[place] = member.short_flights;
}

void resize(State& state, std::uint32_t disks);

State initial_state(Start start);
// The same in two steps, for a scene that is made in parts. The first takes the number of a part's first
// disk.
State unmeasured_state(Start start, std::uint32_t first_number);
void measure_start(State& state);
void append_disk(State& state, const Particle& particle);

// Observers: these read the state at its present time.
DiskState observe_disk(const State& state, std::size_t index);
const Appearance& observe_appearance(const State& state, std::size_t index);
Scene observe_surroundings(const State& state);
double kinetic_energy(const State& state);
double potential_energy(const State& state);
Vec2 momentum(const State& state);
// Whether any two disks could collide: points pass through each other.
bool has_colliders(const State& state);

}  // namespace carom
