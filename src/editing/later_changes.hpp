// What an edit does to the timed changes that follow it.
#pragma once

#include "editing/timeline/present.hpp"

namespace carom::editing {

// The changes to come, but for those of the user's edits that fail the test. The scene's own all stay, and so
// does the stop of a moving piston.
std::vector<Change> changes_that_stay(const Timeline& timeline,
                                      const std::function<bool(const Change::Action&)>& stays);

// Whether an edit that the user made at a later time survives these earlier ones. It does if it sets a mass
// or a restitution, which does not depend on where the disks then are, and none of them sets the same thing.
bool survives(const Change::Action& later, const std::vector<Change::Action>& actions);

// Whether it can be made only if the disks are in the right places.
bool needs_room(const Change::Action& action);
bool names_a_disk(const Change::Action& action);
// Whether it sets a value that then holds, such as gravity or a wall's load.
bool is_setting(const Change::Action& action);

// Counts the changes to come that the user should be told of if an edit drops them. A piston's stop does not
// count, since each push replaces it.
std::size_t count_worth_telling(const Simulation& simulation);

// Writes an action into a scene that lists its disks, and renumbers the scene's changes to suit.
void rewrite(Scene& scene, const Change::Action& action);
// The same renumbering, for an action that is made in a running simulation.
void renumber_after(const Change::Action& action, std::vector<Change>& later, const Inventory& before);

}  // namespace carom::editing
