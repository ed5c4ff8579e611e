// The pieces of JSON that a saved editor is made of. The applet's requests and replies use them too.
#pragma once

#include <string>

#include "editing/timeline/timeline.hpp"
#include "scene/json/json_field.hpp"
#include "scene/json/json_list.hpp"
#include "scene/json/to_json.hpp"

namespace carom::editing {

// False if it is absent.
inline bool flag(const JsonField& field) { return field && field.truth(); }

// None, if the list is absent.
template <class Read>
void for_each_item(const JsonField& list, Read read) {
  for (std::size_t index = 0; list && index < list.size(); ++index) read(list.at(index));
}

// history.cpp defines these.
Moment read_moment(const JsonField& json);
std::string moment_json(const Moment& moment);

}  // namespace carom::editing
