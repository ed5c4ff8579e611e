// The units that people write in the header of a table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

enum class Dimension : std::uint8_t { length, time, angle, mass };

// In metres, seconds, radians or kilograms. Absent for a unit that is not known, such as a pixel.
std::optional<double> size_of_unit(Dimension dimension, std::string_view unit);
// How many of `to` make one of `from`. A unit that is not known converts only to itself.
std::optional<double> conversion_factor(Dimension dimension, std::string_view from, std::string_view to);

// The two parts of a unit such as m/s, cm s⁻¹, deg_per_min or rpm. Either may be empty.
struct RateUnit {
  std::string amount;
  std::string time;
};

RateUnit split_rate(Dimension of_amount, std::string_view unit);

}  // namespace carom
