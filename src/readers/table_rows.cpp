#include "readers/table_rows.hpp"

#include <algorithm>
#include <limits>  // which the CSV library uses without including

#define CSV_IO_NO_THREAD
#include <libfccp/csv.h>

namespace carom {
namespace {

constexpr int most_lines_in_a_row = 100;

// The library's reader class fixes the number of columns when it is compiled, so its cell parser is used
// alone.
template <char separator>
void split_cells(char* rest, std::vector<std::string_view>& cells) {
  using Quoting = io::double_quote_escape<separator, '"'>;
  while (rest != nullptr && cells.size() <= most_columns) {
    char* begin = nullptr;
    char* end = nullptr;
    io::detail::chop_next_column<Quoting>(rest, begin, end);
    if (separator == ' ' && begin == end) continue;
    io::trim_chars<' ', '\t'>::trim(begin, end);
    Quoting::unescape(begin, end);
    cells.emplace_back(begin, end - begin);
  }
}

}  // namespace

bool TableRow::split(std::string_view line, char separator) {
  text_ = line;
  cells_.clear();
  try {
    if (separator == ',') split_cells<','>(text_.data(), cells_);
    if (separator == ';') split_cells<';'>(text_.data(), cells_);
    if (separator == '\t') split_cells<'\t'>(text_.data(), cells_);
    if (separator == '|') split_cells<'|'>(text_.data(), cells_);
    if (separator == ' ') {
      std::replace(text_.begin(), text_.end(), '\t', ' ');
      split_cells<' '>(text_.data(), cells_);
    }
  } catch (const io::error::escaped_string_not_closed&) {
    return false;
  }
  return true;
}

void TableRow::read(const Input& input, Lines& lines, char separator) {
  const std::size_t first = lines.number();
  const char* begin = lines.text().data();
  for (bool whole = split(lines.text(), separator); !whole;) {
    if (lines.number() - first == most_lines_in_a_row || !lines.next()) {
      input.refuse(first,
                   {"open_quote", "a quote is opened and not closed. Within a cell, write a quote twice."});
    }
    if (lines.text().find('"') == std::string_view::npos) continue;
    whole = split({begin, std::size_t(lines.text().data() - begin) + lines.text().size()}, separator);
  }
  if (cells_.size() > most_columns)
    input.refuse(first, {"row_too_wide", "the row has over {} cells.", most_columns});
}

bool TableRow::blank() const {
  return std::all_of(cells_.begin(), cells_.end(),
                     [](std::string_view cell) { return trimmed(cell).empty(); });
}

}  // namespace carom
