// Finds a table's header among the titles and comments above it, and with it the separator.

#include "readers/table_columns.hpp"

namespace carom {
namespace {

constexpr std::size_t most_title_lines = 1000;

bool starts_like_number(std::string_view cell) {
  const std::size_t digit = cell.find_first_not_of("+-.,\xE2\x88\x92");
  return digit < cell.size() && cell[digit] >= '0' && cell[digit] <= '9';
}

bool holds_position(const TableRow& row, const TableColumns& columns) {
  const auto is_number = [&](Role role) {
    const std::size_t place = columns.find(role).value_or(0);
    return place < row.cells().size() && starts_like_number(trimmed(row.cells()[place]));
  };
  return is_number(Role::x) && is_number(Role::y);
}

// Between words that spaces separate, "(m)" belongs to the name before it.
std::vector<std::string> labels_of(const TableRow& row, char separator) {
  std::vector<std::string> labels;
  for (const std::string_view cell : row.cells()) {
    if (separator == ' ' && !labels.empty() && cell.find_first_of("([") == 0) {
      labels.back().append(" ").append(cell);
    } else {
      labels.emplace_back(trimmed(cell));
    }
  }
  return labels;
}

TableColumns columns_of(const std::vector<std::string>& labels) {
  return TableColumns(std::vector<std::string_view>(labels.begin(), labels.end()));
}

// Of the separators that give x and y, the first in table_separators.
std::optional<TableHeader> header_at(const Input& input, const Lines& line) {
  std::string_view text = line.text();
  if (text.starts_with('#')) text.remove_prefix(1);  // as NumPy and gnuplot write it
  TableRow row;
  for (const char separator : table_separators) {
    Lines last = line;
    if (!row.split(text, separator)) {
      try {  // a cell with a line break, between a name and its unit
        row.read(input, last, separator);
      } catch (const InputError&) {
        continue;  // a title with a stray quote
      }
    }
    if (row.cells().size() < 2 || row.cells().size() > most_columns) continue;
    TableColumns columns = columns_of(labels_of(row, separator));
    if (columns.has_positions()) return TableHeader{std::move(columns), separator, last};
  }
  return std::nullopt;
}

// With the names given, the table starts at the first row that has numbers for x and y.
TableHeader header_from_options(const Input& input) {
  TableColumns columns = columns_of(input.options.columns);
  if (!columns.has_positions()) input.refuse(0, {"columns_lack_position", "{@columns} must name x and y."});
  columns.settle(input, 0);
  TableRow row;
  Lines before(input);
  for (Lines line = before; line.number() < most_title_lines && line.next(); before = line) {
    // Commas come after the others, since they may be decimal marks.
    for (const char separator : std::string_view(";\t|, ")) {
      if (!row.split(line.text(), separator) || row.cells().size() < columns.size()) continue;
      if (holds_position(row, columns)) return {std::move(columns), separator, before};
    }
  }
  input.refuse(0, {"columns_fit_no_row", "no row has the {} cells that {@columns} names.", columns.size()});
}

}  // namespace

TableHeader find_table_header(const Input& input) {
  if (!input.options.columns.empty()) return header_from_options(input);
  // A title may mention x and y too, so the header is the last such line before the numbers.
  std::optional<TableHeader> header;
  TableRow row;
  Lines line(input);
  for (std::size_t tried = 0; tried < most_title_lines && line.next_filled(); ++tried) {
    if (header && row.split(line.text(), header->separator) && holds_position(row, header->columns)) break;
    if (std::optional<TableHeader> found = header_at(input, line)) {
      // A comment may describe the columns below the real header.
      const bool demoted = header && line.text().starts_with('#') && !header->body.text().starts_with('#') &&
                           found->columns.size() != header->columns.size();
      if (!demoted) header = std::move(found);
      if (!demoted) line = header->body;
    }
  }
  if (!header) {
    input.refuse(1, {"no_header",
                     "no header names the columns x and y. Add a line such as x,y,vx,vy,radius,mass above "
                     "the numbers, or name them with {@columns}."});
  }
  const std::size_t header_line = header->body.number();
  Lines below = header->body;
  if (below.next_filled() && row.split(below.text(), header->separator) &&
      header->columns.take_units(row.cells())) {
    header->body = below;
  }
  header->columns.settle(input, header_line);
  return std::move(*header);
}

}  // namespace carom
