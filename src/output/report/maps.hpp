// A table whose rows are the cells of a square grid, as a picture.
#pragma once

#include "carom/table.hpp"

namespace carom::report {

// SVG. The rows go along x first, and begin with x and y. A cell without a value stays blank.
std::string map_of(const Table& table, std::string_view column, std::string_view title);

}  // namespace carom::report
