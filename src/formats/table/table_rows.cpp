#include "formats/table/table_rows.hpp"

#include <algorithm>

namespace carom {
namespace {

constexpr int most_lines_in_a_row = 100;

// Moves the text between the quote at `at` and its closing quote to `kept`, with one of each doubled quote.
bool take_quoted(std::string_view line, std::size_t& at, std::string& kept) {
  for (std::size_t quote = 0; (quote = line.find('"', ++at)) != std::string_view::npos; kept += '"') {
    kept += line.substr(at, quote - at);
    at = quote + 1;
    if (!line.substr(at).starts_with('"')) return true;
  }
  return false;
}

}  // namespace

// As in RFC 4180, and as spreadsheets read it: a quote has a meaning only at the start of a cell.
bool TableRow::split(std::string_view line, char separator) {
  const std::string_view ends = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  const std::string_view padding = separator == '\t' ? " " : " \t";
  cells_.clear();
  text_.clear();
  text_.reserve(line.size());  // so that the cells stay where they are
  for (std::size_t at = 0; at <= line.size() && cells_.size() <= most_columns; ++at) {
    at = std::min(line.find_first_not_of(padding, at), line.size());
    if (separator == ' ' && at == line.size()) break;
    const std::size_t begin = text_.size();
    if (line.substr(at).starts_with('"') && !take_quoted(line, at, text_)) return false;
    const std::size_t end = std::min(line.find_first_of(ends, at), line.size());
    const std::string_view rest = line.substr(at, end - at);
    text_ += rest.substr(0, rest.find_last_not_of(padding) + 1);
    cells_.emplace_back(text_.data() + begin, text_.size() - begin);
    at = end;
  }
  return true;
}

void TableRow::read(const Input& input, Lines& lines, char separator) {
  const std::size_t first = lines.number();
  const std::string_view opening = lines.text();
  const char* begin = opening.data();
  for (bool whole = split(lines.text(), separator); !whole;) {
    if (lines.number() - first == most_lines_in_a_row || !lines.next()) {
      input.refuse(first,
                   {"open_quote", "a quote is opened and not closed. Within a cell, write a quote twice."});
    }
    if (lines.text().find('"') == std::string_view::npos) continue;
    whole = split({begin, std::size_t(lines.text().data() - begin) + lines.text().size()}, separator);
  }
  // Two stray quotes would make one row of several, each of which has all the cells by itself.
  const auto separators = [&](std::string_view text) {
    return std::count(text.begin(), text.end(), separator);
  };
  if (lines.number() > first && separator != ' ' && cells_.size() > 1 &&
      separators(opening) == std::ssize(cells_) - 1 && separators(lines.text()) == separators(opening)) {
    input.refuse(first, {"quote_joins_rows",
                         "a quote here is closed only in line {}, which would join the rows. Remove it, or "
                         "put the cell in quotes and write this one twice.",
                         lines.number()});
  }
  if (cells_.size() > most_columns)
    input.refuse(first, {"row_too_wide", "the row has over {} cells.", most_columns});
}

}  // namespace carom
