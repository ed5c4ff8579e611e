#include "dynamics/state/state.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "dynamics/epochs/epochs.hpp"
#include "dynamics/state/kinds.hpp"
#include "dynamics/state/observe.hpp"
#include "dynamics/state/sources.hpp"
#include "dynamics/state/table_flight.hpp"
#include "dynamics/state/wells.hpp"
#include "geometry/shapes.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

std::vector<std::string> surface_names(const Scene& scene) {
  std::vector<std::string> names;
  for (const Obstacle& obstacle : scene.obstacles) names.push_back(obstacle.traits.name);
  for (std::uint32_t divider = 0; scene.box && divider < scene.box->dividers.size(); ++divider)
    names.push_back(wall_name(wall_count + divider));
  return names;
}

}  // namespace

void open_columns(State& state, std::span<const Disk> listed, std::size_t first) {
  Columns::for_each([&]<class Column>(Column usual, std::uint32_t bit) {
    if constexpr (requires { Column::is_needed; }) {
      if (Column::is_needed(state.surroundings)) state.columns.bits |= bit;
    }
    if constexpr (Given<Column>) {
      for (const Disk& disk : listed) state.columns.bits |= disk.*Column::given != usual.value ? bit : 0;
    }
  });
  resize(state, state.size());
  for (std::size_t place = first; place < std::min<std::size_t>(first + listed.size(), state.size()); ++place)
    store_given(state, place, listed[place - first]);
}

void store_given(State& state, std::size_t place, const Disk& disk) {
  state.columns.for_each([&]<class Column>(Column) {
    if constexpr (Given<Column>) state.column<Column>()[place].value = disk.*Column::given;
  });
}

std::uint64_t hash_columns(const State& state, std::size_t index, std::uint64_t hash) {
  state.columns.for_each(
      [&]<class Column>(Column) { hash = XXH64(&state.column<Column>()[index], sizeof(Column), hash); });
  return hash;
}

Spin State::spin(std::size_t index, double local_time) const {
  if (column<DiskSpin>().empty()) return {};
  const Spin stored = column<DiskSpin>()[index].value;
  const Body& body = bodies[index];
  if (!surroundings.table || local_time == body.time) return stored;
  return spin_on_table({body.velocity, stored, body.radius}, column<DiskGait>()[index].value,
                       column<Acceleration>()[index].value, local_time - body.time, *surroundings.table,
                       inertia_of(surroundings));
}

void note_obstacle_names(Setting& setting) {
  std::set<std::string> known(setting.obstacle_names.begin(), setting.obstacle_names.end());
  for (const std::string& name : surface_names(setting.surroundings)) {
    if (!name.empty() && name != unnamed_surface && known.insert(name).second)
      setting.obstacle_names.push_back(name);
  }
}

std::vector<std::uint32_t> surfaces_of_obstacles(const Setting& setting) {
  std::map<std::string_view, std::uint32_t> places;
  for (std::uint32_t index = 0; index < setting.obstacle_names.size(); ++index)
    places[setting.obstacle_names[index]] = first_named_surface + index;
  std::vector<std::uint32_t> surfaces;
  for (const std::string& name : surface_names(setting.surroundings)) {
    const auto found = places.find(name);
    surfaces.push_back(found == places.end() ? wall_count : found->second);
  }
  return surfaces;
}

std::uint32_t appearance_number(State& state, const Appearance& wanted) {
  std::vector<Appearance>& known = state.appearances;
  const auto same = [&](const Appearance& other) {
    return other.kind == wanted.kind && other.color == wanted.color;
  };
  const auto number =
      static_cast<std::uint32_t>(std::find_if(known.begin(), known.end(), same) - known.begin());
  if (number == known.size()) known.push_back(wanted);
  return number;
}

std::optional<std::uint32_t> index_of_number(const State& state, std::uint32_t number) {
  const auto found =
      std::lower_bound(state.tags.begin(), state.tags.end(), number,
                       [](const Tag& tag, std::uint32_t wanted) { return tag.number < wanted; });
  if (found == state.tags.end() || found->number != number) return std::nullopt;
  return std::uint32_t(found - state.tags.begin());
}

void append_disk(State& state, const Particle& particle) {
  state.for_each_array([](auto& array) { array.emplace_back(); });
  state.bodies.back() = {particle.position, particle.velocity, 0, particle.radius, particle.mass};
  state.tags.back() = {state.next_disk_number++, particle.appearance};
  state.scales.extent = std::max(state.scales.extent, largest_coordinate(particle.position));
}

State initial_state(Start start, std::span<const Disk> listed) {
  State state = unmeasured_state(std::move(start), listed, 0);
  measure_start(state);
  return state;
}

State unmeasured_state(Start start, std::span<const Disk> listed, std::uint32_t first_number) {
  State state;
  state.next_disk_number = first_number;
  state.surroundings = std::move(start.surroundings);
  state.appearances = std::move(start.appearances);
  state.obstacle_numbers.resize(state.surroundings.obstacles.size());
  std::iota(state.obstacle_numbers.begin(), state.obstacle_numbers.end(), 0U);
  state.next_obstacle_number = static_cast<std::uint32_t>(state.obstacle_numbers.size());
  note_obstacle_names(state);
  if (const auto& box = state.surroundings.box) state.scales.extent = largest_coordinate(*box->bounds);

  state.for_each_array([&](auto& array) { array.reserve(start.particles.size()); });
  for (const Particle& particle : start.particles) append_disk(state, particle);
  open_columns(state, listed, first_number == 0 ? 0 : state.size());  // the first part has the listed disks
  settle_kinds_and_timers(state);
  plan_all_flights(state);
  start_sources(state);
  state.surroundings.allow_overlap = may_come_to_overlap(state.surroundings);
  return state;
}

void measure_start(State& state) {
  if (state.total_size() > 0)
    state.scales.extent = std::max(state.scales.extent, largest_coordinate(extremes_of(state).centres));
  begin_afresh(state);
  state.totals.well_energy = well_energy(state);
  state.totals.ledger.initial = mechanical_sums(state).energy() + state.totals.well_energy;
}

}  // namespace carom
