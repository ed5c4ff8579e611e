// Means of many cells at once, such as a histogram's bins, each with an error.
#pragma once

#include <cstdint>
#include <vector>

#include "carom/archive.hpp"
#include "measure/blocking.hpp"

namespace carom {

// Each cell's mean is a ratio of sums. Samples are kept in at most 32 blocks, which merge as they fill.
class Tally {
 public:
  explicit Tally(std::size_t cells = 0) : open_(cells) {}

  [[nodiscard]] std::size_t size() const { return open_.size(); }
  void add(std::size_t cell, double numerator, double denominator);
  void end_sample();
  // Adds the numerators of cells 2i and 2i + 1 into cell i, for bins that are twice as wide.
  void double_bins();

  // Absent while the cell's denominator is 0.
  [[nodiscard]] std::optional<Estimate> estimate(std::size_t cell) const;
  void transfer(Archive& archive);

 private:
  std::vector<std::vector<Share>> blocks_;  // of cells
  std::vector<Share> open_;
  std::uint64_t samples_in_open_ = 0;
  std::uint64_t samples_per_block_ = 1;
};

}  // namespace carom
