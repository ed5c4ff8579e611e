// What goes back to the page: JSON, and arrays of numbers that are too long for it.
#pragma once

#include <string>
#include <vector>

#include "editing/json.hpp"

namespace carom::web {

using namespace editing;

struct Reply {
  std::string text;
  std::vector<double> numbers;
};

inline std::string json_message(const Message& message) {
  return JsonObject()
      .add("code", json_text(message.code))
      .add("text", json_text(message.text))
      .add("arguments", json_list(message.arguments, json_message))
      .add("options", json_list(message.options, json_text))
      .str();
}

}  // namespace carom::web
