// The pieces of JSON that a saved editor is made of. The applet's requests and replies use them too.
// history.cpp defines them.
#pragma once

#include <functional>
#include <string>

#include "editing/editor.hpp"
#include "scene/json/to_json.hpp"

namespace carom::editing {

// False if it is absent.
inline bool flag(const JsonField& field) { return field && field.truth(); }

// Without `write`, the items are JSON already.
template <class Items, class Write = std::identity>
std::string json_list(const Items& items, Write write = {}) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ",") + write(item);
  return "[" + list + "]";
}

Moment read_moment(const JsonField& json);
std::string moment_json(const Moment& moment);
std::string point_json(const MeasuredPoint& point);

}  // namespace carom::editing
