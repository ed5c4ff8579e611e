// The edits that the page can ask for. Each throws InputError if it cannot be made.
#pragma once

#include "editing/editor.hpp"
#include "editing/json.hpp"

namespace carom::editing {

// disk_edits.cpp
std::size_t index_of_disk(const Editor& editor, const JsonField& name);
void add_disk(Editor& editor, const JsonField& request);
void move_disk(Editor& editor, const JsonField& request);
void set_disk(Editor& editor, const JsonField& request);
void remove_disk(Editor& editor, const JsonField& request);
void line_up(Editor& editor, const JsonField& request);

// world_edits.cpp
void make_changes(Editor& editor, const JsonField& request);
void push_wall(Editor& editor, const JsonField& request);
void resize_box(Editor& editor, const JsonField& request);
void set_edges(Editor& editor, const JsonField& request);
void add_divider(Editor& editor, const JsonField& request);
void set_divider(Editor& editor, const JsonField& request);
void hold_temperature(Editor& editor, const JsonField& request);
void add_gas(Editor& editor, const JsonField& request);

// rule_edits.cpp
void set_rules(Editor& editor, const JsonField& request);
void remove_thermostat(Editor& editor, const JsonField& request);
void remove_table(Editor& editor, const JsonField& request);
void set_passes(Editor& editor, const JsonField& request);
void rename_kind(Editor& editor, const JsonField& request);
void give_kind(Editor& editor, const JsonField& request);
void add_string(Editor& editor, const JsonField& request);
void cut_string(Editor& editor, const JsonField& request);

}  // namespace carom::editing
