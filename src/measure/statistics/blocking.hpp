// The standard error of a mean over time, from blocks that may be correlated.
#pragma once

#include <vector>

#include "base/archive.hpp"
#include "carom/means.hpp"

namespace carom {

// With fewer, a mean has no error.
inline constexpr std::size_t fewest_blocks = 16;

// A mean as the two sums that it is the ratio of, such as ∫ P dt and ∫ dt.
struct Ratio {
  double numerator = 0;
  double denominator = 0;

  [[nodiscard]] double value() const { return numerator / denominator; }
  Ratio& operator+=(const Ratio& other) {
    numerator += other.numerator;
    denominator += other.denominator;
    return *this;
  }
  void transfer(Archive& archive) { archive(numerator, denominator); }
};

// The error of `value`, a ratio of sums over these blocks and perhaps an unfinished one.
Estimate estimate_ratio(double value, std::vector<Ratio> blocks);

}  // namespace carom
