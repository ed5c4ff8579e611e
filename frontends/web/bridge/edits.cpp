#include "edits.hpp"

#include <map>
#include <string_view>

#include "present.hpp"

namespace carom::web {
namespace {

void start_here(Editor& editor, const JsonField& /*request*/) {
  editor.restart(present_scene(editor.timeline(), editor.later_changes()));
}

void retitle(Editor& editor, const JsonField& request) {
  editor.retitle(request["title"].text(), request["description"].text());
}

}  // namespace

void apply_edit(Editor& editor, const JsonField& request) {
  static const std::map<std::string_view, void (*)(Editor&, const JsonField&)> edits{
      {"add_disk", add_disk},   {"move_disk", move_disk},
      {"set_disk", set_disk},   {"remove_disk", remove_disk},
      {"line_up", line_up},     {"changes", make_changes},
      {"push_wall", push_wall}, {"resize_box", resize_box},
      {"set_edges", set_edges}, {"hold_temperature", hold_temperature},
      {"add_gas", add_gas},     {"start_here", start_here},
      {"retitle", retitle}};
  edits.at(request["edit"].text())(editor, request);
}

}  // namespace carom::web
