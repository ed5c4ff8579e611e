// Results as tidy tables: a row per observation, a column per variable.
#pragma once

#include <iosfwd>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace carom {

// Text, a number, or neither: empty text and NaN.
struct Entry {
  Entry() = default;
  Entry(double value) : number(value) {}
  Entry(std::optional<double> value) : number(value.value_or(std::numeric_limits<double>::quiet_NaN())) {}
  Entry(std::string words) : text(std::move(words)) {}

  double number = std::numeric_limits<double>::quiet_NaN();
  std::string text;
};

using Row = std::vector<Entry>;

struct Table {
  std::string name;
  std::vector<std::string> columns;
  std::vector<Row> rows;

  // The index of a column, if there is one of that name.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view wanted) const;
  // A row's entry in the column of that name, or an empty one.
  [[nodiscard]] Entry entry(const Row& row, std::string_view column_name) const;
};

// Numbers read back to the same bits, and text stays text in a spreadsheet.
void write_csv(std::ostream& out, const Table& table);
void write_csv(std::ostream& out, const Row& row);

}  // namespace carom
