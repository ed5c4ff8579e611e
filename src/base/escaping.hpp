// Users' text, made safe to stand inside another language.
#pragma once

#include <fmt/format.h>

#include <charconv>
#include <string>
#include <string_view>

namespace carom {

// For the content of an HTML or SVG element, or an attribute in quotes.
inline std::string markup_escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", int(letter)) : std::string(1, letter);
  }
  return safe;
}

// With %XX for each byte that is awkward, is % itself, or is not printable ASCII.
inline std::string percent_encoded(std::string_view text, std::string_view awkward) {
  std::string coded;
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c < 0x7f && c != '%' && awkward.find(char(c)) == std::string_view::npos;
    coded += plain ? std::string(1, char(c)) : fmt::format("%{:02X}", c);
  }
  return coded;
}

// The reverse. A % that two hexadecimal digits do not follow stays as it is.
inline std::string percent_decoded(std::string_view word) {
  std::string text;
  for (std::size_t i = 0; i < word.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = word.data() + i + 1;
    const bool coded = word[i] == '%' && i + 2 < word.size() &&
                       std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += coded ? char(byte) : word[i];
    if (coded) i += 2;
  }
  return text;
}

// A spreadsheet runs a cell of a CSV file that starts with = + - or @ as a formula, so such a cell gets an
// apostrophe in front, which marks it as text.
// Text that already has apostrophes in front gets one more, so that taking one off is never wrong.
inline bool needs_formula_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

inline std::string_view without_formula_guard(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && needs_formula_guard(cell) ? 1 : 0);
}

// The cell, guarded, and in quotes if it needs them.
inline std::string csv_cell(std::string_view text) {
  const bool in_quotes = text.find_first_of(",;\"# \t\r\n") != std::string_view::npos;
  std::string cell = std::string(in_quotes ? "\"" : "") + (needs_formula_guard(text) ? "'" : "");
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return in_quotes ? cell + '"' : cell;
}

}  // namespace carom
