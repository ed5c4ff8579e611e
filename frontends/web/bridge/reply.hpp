// What the requests of the page and the replies to it have in common.
#pragma once

#include <string>
#include <vector>

#include "editing/edits/cue.hpp"
#include "editing/json.hpp"

namespace carom::web {

using namespace editing;

// JSON, and arrays of numbers that are too long for it.
struct Reply {
  std::string text;
  std::vector<double> numbers;
};

inline CueShot read_shot(const JsonField& json) {
  return {json["disk"].whole(), json["velocity"].vector(), json["tip"].vector()};
}

inline std::string json_message(const Message& message) {
  return JsonObject()
      .add("code", json_text(message.code))
      .add("text", json_text(message.text))
      .add("arguments", json_list(message.arguments, json_message))
      .add("options", json_list(message.options, json_text))
      .str();
}

}  // namespace carom::web
