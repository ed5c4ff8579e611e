#include "base/even_times.hpp"

#include <cmath>

#include "carom/error.hpp"
#include "carom/text.hpp"

namespace carom {

double even_time(std::uint64_t multiple, double every) {
  const double product = double(multiple) * every;
  const double decimal = rounded(product, 15);
  return rounded(every, 15) == every && std::abs(decimal - product) <= 0x1p-52 * product ? decimal : product;
}

std::uint64_t first_even_time(double time, double every) {
  if (time / every > 1e12) {
    refuse({"frames_too_close", "at time {}, frames cannot be as close as {}.", time, every});
  }
  auto multiple = std::uint64_t(std::max(time / every - 1, 0.0));
  while (even_time(multiple, every) < time) ++multiple;
  return multiple;
}

}  // namespace carom
