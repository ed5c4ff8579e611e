// What goes back to the page: JSON, and arrays of numbers that are too long for it.
#pragma once

#include <string>
#include <vector>

#include "editing/json.hpp"

namespace carom::web {

using namespace editing;

struct Reply {
  std::string text;
  std::vector<double> numbers;
};

}  // namespace carom::web
