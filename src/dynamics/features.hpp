// What a scene asks of an engine, besides hard disks that fly and bounce in a box. The reference engine takes
// all of it. The others list what they take, so they decline a new feature until they have been taught it.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "dynamics/state/observe.hpp"
#include "scene/walls.hpp"

namespace carom {

struct Hurdle {
  std::string_view reason;  // why an engine declines the scene
  bool (*is_in)(const State& state);
};

inline constexpr Hurdle open_plane{"it has no box to cut into tiles",
                                   [](const State& state) { return !state.surroundings.box; }};
inline constexpr Hurdle no_colliders{"its disks cannot collide",
                                     [](const State& state) { return !has_colliders(state); }};
inline constexpr Hurdle changing_population{
    "disks come and go in it", [](const State& state) { return disks_come_or_go(state.surroundings); }};
inline constexpr Hurdle bonded_disks{"it has bonds, or disks that stick",
                                     [](const State& state) { return has_bonds(state.surroundings); }};
inline constexpr Hurdle reacting_wells{
    "its disks change kind inside wells",
    [](const State& state) { return has_wells(state.surroundings) && kinds_can_change(state.surroundings); }};
inline constexpr Hurdle table_top{"it has a table",
                                  [](const State& state) { return state.surroundings.table.has_value(); }};
inline constexpr Hurdle answering_walls{
    "it has free walls", [](const State& state) { return has_free_walls(state.surroundings); }};
inline constexpr std::array all_features{&answering_walls,     &open_plane,   &table_top,
                                         &changing_population, &no_colliders, &bonded_disks,
                                         &reacting_wells};

// The reason of the first feature that the state has and `supported` lacks; empty if there is none.
inline std::string_view why_declined(const State& state, std::span<const Hurdle* const> supported) {
  for (const Hurdle* feature : all_features) {
    if (std::count(supported.begin(), supported.end(), feature) == 0 && feature->is_in(state)) {
      return feature->reason;
    }
  }
  return {};
}

}  // namespace carom
