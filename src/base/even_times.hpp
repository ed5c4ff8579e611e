// The times 0, DT, 2 DT, … as a user means them: three times 0.1 is 0.3, though the doubles' product is more.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/text.hpp"
#include "base/tolerances.hpp"
#include "carom/error.hpp"

namespace carom {

inline double even_time(std::uint64_t multiple, double every) {
  const double product = double(multiple) * every;
  const double decimal = rounded(product, 15);
  return rounded(every, 15) == every && std::abs(decimal - product) <= tolerance::decimal_time * product
             ? decimal
             : product;
}

// The lowest multiple whose time is not before `time`. Throws InputError if `every` is lost in its rounding.
inline std::uint64_t first_even_time(double time, double every) {
  if (time / every > 1e12) {
    refuse({"frames_too_close", "at time {}, frames cannot be as close as {}.", time, every});
  }
  auto multiple = std::uint64_t(std::max(time / every - 1, 0.0));
  while (even_time(multiple, every) < time) ++multiple;
  return multiple;
}

}  // namespace carom
