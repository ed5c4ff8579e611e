// What the requests of the page and the replies to it have in common.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "editing/edits/cue.hpp"
#include "editing/json.hpp"

namespace carom::web {

using namespace editing;

// JSON, and tables of numbers that are too long for it.
struct Reply {
  std::string text;
  std::vector<double> numbers;

  // Appends a table to the numbers, a column after another. row(index) gives an array with a number for each
  // name. Returns JSON that says where each column begins and ends, which is all that the page goes by.
  template <std::size_t Count, class RowAt>
  std::string add_table(const std::array<std::string_view, Count>& names, std::size_t rows, RowAt row) {
    const std::size_t begin = numbers.size();
    numbers.resize(begin + Count * rows);
    for (std::size_t index = 0; index < rows; ++index) {
      const std::array<double, Count> values = row(index);
      for (std::size_t column = 0; column < Count; ++column)
        numbers[begin + column * rows + index] = values[column];
    }
    JsonObject json;
    for (std::size_t column = 0; column < Count; ++column)
      json.add(names[column], encode(std::array{begin + column * rows, begin + (column + 1) * rows}));
    return json.str();
  }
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
