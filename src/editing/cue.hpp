// Playing on a table. A shot is a "disk", a "velocity" and a "tip".
#pragma once

#include "editing/editor.hpp"

namespace carom::editing {

// An edit. It takes the place of the shots that were still to come.
void strike(Editor& editor, const JsonField& shot);
// The paths of the disks that the shot would move. The list is empty if it cannot be made.
std::string prediction_json(const Editor& editor, const JsonField& shot);
// Whether all lies still on a table, and will for good.
bool has_come_to_rest(const Simulation& simulation);

}  // namespace carom::editing
