#pragma once

#include <cstdint>
#include <functional>

namespace carom {

// A sum of numbers below 2¹¹ that is the same in any order, because integers do not round.
class ExactSum {
 public:
  void add(double term) { sum_ += static_cast<std::int64_t>(term * 0x1p52); }
  void add(const ExactSum& other) { sum_ += other.sum_; }
  [[nodiscard]] double value() const { return static_cast<double>(sum_) * 0x1p-52; }

 private:
  __extension__ __int128 sum_ = 0;
};

// Turns a sum over some of a scene's disks into that over all.
using SumOfAll = std::function<ExactSum(const ExactSum&)>;

}  // namespace carom
