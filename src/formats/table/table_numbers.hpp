// Numbers as spreadsheets write them, with a decimal point or a decimal comma.
#pragma once

#include <optional>
#include <string_view>

namespace carom {

// The decimal mark, if this cell shows which it is. "0,5" and "1.234,5" do; "1,234" and "7" do not.
std::optional<char> decimal_mark_of(std::string_view cell);

// Whether the cell is like "1,234", whose mark may be a decimal one or may group thousands.
bool is_ambiguous(std::string_view cell, char mark);

// The other mark, spaces and apostrophes may group the digits in threes.
std::optional<double> cell_number(std::string_view cell, char decimal_mark);

}  // namespace carom
