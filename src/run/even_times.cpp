#include "run/even_times.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/read/lines.hpp"

namespace carom {

double even_time(std::uint64_t multiple, double every) {
  const auto as_typed = [](double value) { return to_number(fmt::format("{:.15g}", value)).value_or(value); };
  const double product = double(multiple) * every;
  const double decimal = as_typed(product);
  return as_typed(every) == every && std::abs(decimal - product) <= 0x1p-52 * product ? decimal : product;
}

std::uint64_t first_even_time(double time, double every) {
  if (time / every > 1e12) {
    throw InputError(fmt::format("at time {}, frames cannot be as close as {}.", time, every));
  }
  auto multiple = std::uint64_t(std::max(time / every - 1, 0.0));
  while (even_time(multiple, every) < time) ++multiple;
  return multiple;
}

}  // namespace carom
