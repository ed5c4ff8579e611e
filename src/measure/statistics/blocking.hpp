// The standard error of a mean over time, from blocks that may be correlated.
#pragma once

#include <vector>

#include "base/archive.hpp"
#include "carom/meter.hpp"

namespace carom {

// With fewer, a mean has no error.
inline constexpr std::size_t fewest_blocks = 16;

// The sums over one block of time.
struct Share {
  double numerator = 0;
  double denominator = 0;

  Share& operator+=(const Share& other) {
    numerator += other.numerator;
    denominator += other.denominator;
    return *this;
  }
  void transfer(Archive& archive) { archive(numerator, denominator); }
};

// The error of `value`, a ratio of sums over these blocks and perhaps an unfinished one.
Estimate estimate_ratio(double value, std::vector<Share> blocks);

}  // namespace carom
