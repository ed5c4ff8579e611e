#pragma once

#include <fmt/compile.h>

#include <array>
#include <string>

namespace carom {

// Each number is the shortest that reads back to the same bits, and is followed by the separator.
template <class... Numbers>
void append_numbers(std::string& out, char separator, Numbers... numbers) {
  std::array<char, 32 * sizeof...(numbers)> text;
  char* end = text.data();
  ((end = fmt::format_to(end, FMT_COMPILE("{}"), numbers), *end++ = separator), ...);
  out.append(text.data(), end);
}

}  // namespace carom
