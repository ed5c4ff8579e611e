// The pieces of JSON that saved sessions and the page share.
#pragma once

#include <string>

#include "base/json_value.hpp"
#include "editing/timeline.hpp"
#include "scene/json/json_field.hpp"

namespace carom::editing {

inline bool flag(const JsonField& field) { return field && field.truth(); }

inline std::string json_truth(bool truth) { return truth ? "true" : "false"; }

template <class Items, class Encode>
std::string json_list(const Items& items, Encode encode) {
  std::string list;
  for (const auto& item : items) list += (list.empty() ? "" : ",") + encode(item);
  return "[" + list + "]";
}

inline std::string json_message(const Message& message) {
  return JsonObject()
      .add("code", json_text(message.code))
      .add("text", json_text(message.text))
      .add("arguments", json_list(message.arguments, json_message))
      .add("options", json_list(message.options, json_text))
      .str();
}

double read_time(const JsonField& json);
Moment read_moment(const JsonField& json);
std::string moment_json(const Moment& moment);

}  // namespace carom::editing
