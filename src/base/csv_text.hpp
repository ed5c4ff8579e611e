// Users' text in a CSV file. A spreadsheet runs a cell that starts with = + - or @ as a formula, so such a
// cell gets an apostrophe in front, which marks it as text.
#pragma once

#include <string>
#include <string_view>

namespace carom {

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
