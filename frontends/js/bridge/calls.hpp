// How JavaScript calls the engine (../src/bridge/bridge.ts): bytes go into `input`, an exported function does
// the work, and its result is in `reply`. The package and the applet each add their own such functions.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/json_value.hpp"
#include "carom/simulation.hpp"
#include "scene/json/json_list.hpp"
#include "scene/json/to_json.hpp"

#ifdef __wasm__
#define CAROM_EXPORT(name) extern "C" __attribute__((used, export_name(#name)))
#else
#define CAROM_EXPORT(name) extern "C"
#endif

namespace carom::js {

// JSON, and tables of numbers that are too long for it.
struct Reply {
  std::string text;
  std::vector<double> numbers;

  // Appends a table to the numbers, a column after another. row(index) gives an array with a number for each
  // name. Returns JSON that says where each column begins and ends, which is all that the reader goes by.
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

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> columns(Names... names) {
  return {names...};
}

extern std::string input;
extern Reply reply;

// Thrown for a run that is jammed or crushed, or waits in vain.
struct Stuck {
  Message trouble;
};

std::string json_message(const Message& message);
// Writes the exception that is being handled into the reply.
void reply_with_error();

// The body of an exported function. Returns whether it went well. If not, the reply's text says why.
template <class Work>
bool answer_with(Work work) {
  reply.text.clear();
  reply.numbers.clear();
  try {
    work();
    return true;
  } catch (...) {
    reply_with_error();
    return false;
  }
}

// ---- shapes.cpp ----

// As 0xRRGGBB.
inline double packed(std::array<std::uint8_t, 3> color) { return color[0] << 16 | color[1] << 8 | color[2]; }
// Adds "shapes" and "forms", for ../src/drawing/shapes.ts.
void add_shapes(const Simulation& simulation, double usual_speed, Reply& to, JsonObject& json);

}  // namespace carom::js
