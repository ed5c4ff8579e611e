#include "carom/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "base/escaping.hpp"

namespace carom {

std::optional<std::size_t> Table::column(std::string_view wanted) const {
  const auto found = std::find(columns.begin(), columns.end(), wanted);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

Entry Table::entry(const Row& row, std::string_view column_name) const {
  const std::optional<std::size_t> index = column(column_name);
  return index ? row[*index] : Entry();
}

void write_csv(std::ostream& out, const Row& row) {
  std::string line;
  for (const Entry& entry : row) {
    if (&entry != row.data()) line += ',';
    line += std::isfinite(entry.number) ? fmt::format("{}", entry.number + 0.0) : csv_cell(entry.text);
  }
  out << line << '\n';
}

void write_csv(std::ostream& out, const Table& table) {
  write_csv(out, Row(table.columns.begin(), table.columns.end()));
  for (const Row& row : table.rows) write_csv(out, row);
}

}  // namespace carom
