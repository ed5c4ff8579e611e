// The times 0, DT, 2 DT, … as a user means them: three times 0.1 is 0.3, though the doubles' product is more.
#pragma once

#include <cstdint>

namespace carom {

double even_time(std::uint64_t multiple, double every);

// The lowest multiple whose time is not before `time`. Throws InputError if `every` is lost in its rounding.
std::uint64_t first_even_time(double time, double every);

}  // namespace carom
