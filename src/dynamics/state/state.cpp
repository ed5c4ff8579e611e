#include "dynamics/state/state.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/xxhash.hpp"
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
  Columns::for_each([&]<class Column>(Column usual, std::uint32_t /*place*/) {
    if constexpr (requires { Column::is_needed; }) {
      if (Column::is_needed(state.surroundings)) state.columns.add<Column>();
    }
    if constexpr (Given<Column>) {
      if (any_of(listed, [&](const Disk& disk) { return disk.*Column::given != usual.value; }))
        state.columns.add<Column>();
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

void note_obstacle_names(GlobalState& globals) {
  std::set<std::string> known(globals.obstacle_names.begin(), globals.obstacle_names.end());
  for (const std::string& name : surface_names(globals.surroundings)) {
    if (!name.empty() && name != unnamed_surface && known.insert(name).second)
      globals.obstacle_names.push_back(name);
  }
}

std::vector<std::uint32_t> surfaces_of_obstacles(const GlobalState& globals) {
  std::map<std::string_view, std::uint32_t> places;
  for (std::uint32_t index = 0; index < globals.obstacle_names.size(); ++index)
    places[globals.obstacle_names[index]] = first_named_surface + index;
  std::vector<std::uint32_t> surfaces;
  for (const std::string& name : surface_names(globals.surroundings)) {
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
  if (number < state.size() && state.tags[number].number == number) return number;  // until a disk has gone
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

}  // namespace carom
