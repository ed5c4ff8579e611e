// The rows of a table as cells, whatever separates them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/frames/lines.hpp"

namespace carom {

// ' ' stands for any run of spaces and tabs.
inline constexpr std::string_view table_separators = ",;\t| ";

class TableRow {
 public:
  // Splits one line. False if a quote is left open.
  bool split(std::string_view line, char separator);
  // Splits the row that starts at this line, and moves to its last line: quotes may hold line ends.
  void read(const Input& input, Lines& lines, char separator);

  // Without quotes, and without the spaces around them. Valid until the next row is read.
  [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
  // Empty if there is no such place, or if the row ends before it.
  [[nodiscard]] std::string_view cell(std::optional<std::size_t> place) const {
    return place && *place < cells_.size() ? cells_[*place] : std::string_view();
  }

 private:
  std::string text_;
  std::vector<std::string_view> cells_;
};

}  // namespace carom
