// Checks of single fields and of how they combine. Each throws InputError with the field at fault.
#pragma once

#include "carom/scene.hpp"

namespace carom {

// Everything that can be checked without placing a disk.
void validate(const Scene& scene);

// The ranges of an action's fields, and whether the box has the wall that it names.
void check_action(const Scene& surroundings, const Change::Action& action);

// The mass as given, or else from the scene's density, or else 1.
double mass_of(const Disk& disk, const Scene& scene);
double mass_of(const std::optional<double>& mass, double radius, const Scene& scene);

}  // namespace carom
