// How summaries, reports and sweeps speak of the measurements.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "carom/meter.hpp"

namespace carom {

// The quantities that come first are the main ones. The rest are each wall's pressure, and the area.
inline constexpr std::size_t main_quantity_count = std::size_t(Quantity::mean_free_path) + 1;

// "collision rate" for "collision_rate".
inline std::string spaced(std::string_view name) {
  std::string text(name);
  std::replace(text.begin(), text.end(), '_', ' ');
  return text;
}

}  // namespace carom
