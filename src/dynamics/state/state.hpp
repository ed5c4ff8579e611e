// All that a trajectory needs in order to go on. Engines keep nothing else that can affect it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "carom/results.hpp"
#include "carom/scene.hpp"
#include "dynamics/state/columns.hpp"
#include "physics/flight.hpp"
#include "scene/features.hpp"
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

  // `now`, counted from time 0.
  [[nodiscard]] double absolute() const { return epoch_start + now; }
};

// The scene's own measures, which stand in for absolute constants.
struct Scales {
  double length = 1;      // the mean diameter
  double extent = 0;      // the largest coordinate at the start
  double speed = 0;       // the fastest speed at the start or at the last change
  double rest_speed = 0;  // of the hops that stand for a lasting contact (lasting.hpp)
  bool has_piston = false;
};

struct SourceClock {
  std::uint64_t attempts = 0;
  std::uint64_t emitted = 0;
  double due = 0;  // counted from time 0, not from the epoch's start
};

// A change that has been made, and will be again.
struct Repeat {
  std::uint64_t change = 0;  // its place in the list
  std::uint64_t made = 1;
};

// All but the disks and their looks. Its fields are listed in state_fields.cpp.
struct GlobalState {
  Scene surroundings;  // no disks; walls stand as at the start of the epoch, or free ones at their last event
  std::vector<std::uint32_t> obstacle_numbers;
  std::vector<std::string> obstacle_names;  // all that there have been, in the order of Totals::surfaces
  std::uint64_t changes_made = 0;           // of those that the surroundings list
  std::uint64_t changes_by_hand = 0;        // which they do not list
  std::uint32_t next_disk_number = 0;
  std::uint32_t next_obstacle_number = 0;
  ColumnSet columns;
  Clock clock;
  Scales scales;
  Totals totals;
  std::uint64_t jam_score = 0;
  std::uint32_t jam_suspect = 0;   // the number of the disk that last raised the score
  std::uint64_t quiet_events = 0;  // since the last disk–disk collision
  std::vector<SourceClock> sources;
  std::vector<Repeat> repeats;
  std::vector<double> wall_times;  // of each free wall's last event, if it has had one in this epoch
  double widened_range = 0;        // of the widest well, once widen_wells() has acted

  [[nodiscard]] double time() const {
    return clock.now == clock.stopped - clock.epoch_start ? clock.stopped : clock.absolute();
  }
};

// Those of its surroundings, and spin if any disk has ever had one.
inline Features features_of(const GlobalState& globals) {
  return features_of(globals.surroundings) |
         (globals.columns.has<DiskSpin>() ? Features{Feature::spin} : Features{});
}

class DistributedDisks;

struct State : GlobalState {
  std::vector<Appearance> appearances;
  // Per disk, in order of number.
  LargeVector<Body> bodies;
  LargeVector<Tag> tags;
  Columns::Arrays arrays;  // empty but for the open columns
  // In place of those three, if the ranks of an MPI job hold the disks.
  std::shared_ptr<DistributedDisks> distributed;
  std::uint32_t distributed_size = 0;
  // Only a Trajectory's own state has these (vacancies.cpp). The spare ones are the last.
  std::uint32_t vacancies = 0;
  std::uint32_t spares = 0;

  template <class Column>
  LargeVector<Column>& column() {
    return std::get<LargeVector<Column>>(arrays);
  }
  template <class Column>
  [[nodiscard]] const LargeVector<Column>& column() const {
    return std::get<LargeVector<Column>>(arrays);
  }
  // Whatever adds, removes or moves disks goes through this.
  template <class Visit>
  void for_each_array(Visit visit) {
    visit(bodies);
    visit(tags);
    columns.for_each([&]<class Column>(Column) { visit(column<Column>()); });
  }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies.size()); }
  [[nodiscard]] std::uint32_t total_size() const { return size() + distributed_size - vacancies; }
  // As of the disk's last event. flights.hpp has the present motion and spin.
  [[nodiscard]] Spin stored_spin(std::uint32_t disk) const {
    return column<DiskSpin>().empty() ? Spin{} : column<DiskSpin>()[disk].value;
  }
};

// All of one disk. Its index and its partner are those of the whole scene.
struct DiskRecord {
  Body body;
  Tag tag;
  std::uint32_t index = 0;
  Columns::Values columns = {};
};

inline DiskRecord record_of(const State& state, std::uint32_t place, std::uint32_t index) {
  DiskRecord record{state.bodies[place], state.tags[place], index};
  state.columns.for_each(
      [&]<class Column>(Column) { static_cast<Column&>(record.columns) = state.column<Column>()[place]; });
  return record;
}

inline void store(State& state, std::uint32_t place, const DiskRecord& record) {
  state.bodies[place] = record.body;
  state.tags[place] = record.tag;
  state.columns.for_each([&]<class Column>(Column) { state.column<Column>()[place] = record.columns; });
}

inline void resize(State& state, std::size_t disks) {
  state.for_each_array([&](auto& array) { array.resize(disks); });
}

// Opens the columns that the surroundings need, and those in which `listed` disks have values. Their values
// go to the places from `first` on, as far as the state has those.
void open_columns(State& state, std::span<const Disk> listed = {}, std::size_t first = 0);
void store_given(State& state, std::size_t place, const Disk& disk);
// Mixes a disk's stored values in the open columns into a hash.
std::uint64_t hash_columns(const State& state, std::size_t index, std::uint64_t hash);

// Brings obstacle_names up to date.
void note_obstacle_names(GlobalState& globals);
// For each obstacle and then each divider, its place in Totals::surfaces.
std::vector<std::uint32_t> surfaces_of_obstacles(const GlobalState& globals);
inline constexpr std::uint32_t first_named_surface = wall_count + 1;

// Its place in State::appearances, where it is added if it is new.
std::uint32_t appearance_number(State& state, const Appearance& wanted);
// The index of the disk with this number, if there is one.
std::optional<std::uint32_t> index_of_number(const State& state, std::uint32_t number);
void append_disk(State& state, const Particle& particle);

// ---- vacancies.cpp ----
//
// A disk that goes leaves its place in the arrays vacant, and one that comes takes a spare place at their
// end, so neither moves the others. Closing the gaps keeps the disks' order, and so changes no bit.

void vacate(State& state, std::uint32_t disk);
// Removes the vacant places, and the bonds of their disks. No World of the state stays valid, as with the
// next.
void close_gaps(State& state);
// Throws InputError if there would be too many disks for the limit or the memory.
void add_spares(State& state);

}  // namespace carom
