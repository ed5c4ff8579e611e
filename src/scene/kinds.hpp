// The kinds of a scene that has rules for them (docs/kinds.md).
#pragma once

#include <cstdint>

#include "carom/scene.hpp"

namespace carom {

// Every kind that is listed, or that a disk has or can take, with its colour. None if no rule asks for kinds.
std::vector<Appearance> kinds_of(const Scene& scene);

// Counts from 1 in the scene's `kinds`. 0 is a disk of no kind.
using KindIndex = std::uint8_t;
KindIndex kind_index(const Scene& scene, std::string_view name);

// The kind that an action gives, or names for an obstacle to give. Empty if there is none.
std::string_view kind_given_by(const Change::Action& action);

// Whether every collision between disks keeps their kinetic energy.
bool collides_elastically(const Scene& scene);
bool has_thermal_obstacles(const Scene& scene);
// The most that the thermostat, an obstacle or a reaction typically gives a disk at once.
double strongest_source(const Scene& scene);

// "A + B → C + D"
std::string equation_of(const Reaction& reaction);

}  // namespace carom
