#include "measure/sampled/tally.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

constexpr std::size_t most_blocks = 32;

void merge_bins(std::vector<Share>& cells) {
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    double sum = 0;
    for (std::size_t half = 2 * cell; half < std::min(2 * cell + 2, cells.size()); ++half) {
      sum += cells[half].numerator;
    }
    cells[cell].numerator = sum;
  }
}

}  // namespace

void Tally::add(std::size_t cell, double numerator, double denominator) {
  open_[cell] += {numerator, denominator};
}

void Tally::end_sample() {
  if (++samples_in_open_ < samples_per_block_) return;
  samples_in_open_ = 0;
  blocks_.push_back(std::exchange(open_, std::vector<Share>(open_.size())));
  if (blocks_.size() < most_blocks) return;
  for (std::size_t index = 0; index < most_blocks / 2; ++index) {
    std::vector<Share> pair = std::move(blocks_[2 * index]);
    for (std::size_t cell = 0; cell < size(); ++cell) pair[cell] += blocks_[2 * index + 1][cell];
    blocks_[index] = std::move(pair);
  }
  blocks_.resize(most_blocks / 2);
  samples_per_block_ *= 2;
}

void Tally::double_bins() {
  merge_bins(open_);
  for (std::vector<Share>& block : blocks_) merge_bins(block);
}

std::optional<Estimate> Tally::estimate(std::size_t cell) const {
  Share total = open_[cell];
  std::vector<Share> shares;
  for (const std::vector<Share>& block : blocks_) {
    total += block[cell];
    if (block[cell].denominator != 0) shares.push_back(block[cell]);
  }
  const double mean = total.numerator / total.denominator;
  if (!std::isfinite(mean)) return std::nullopt;
  return estimate_ratio(mean, std::move(shares));
}

void Tally::transfer(Archive& archive) {
  const std::size_t cells = size();
  archive(blocks_, open_, samples_in_open_, samples_per_block_);
  const auto fits = [&](const std::vector<Share>& block) { return block.size() == cells; };
  archive.require(
      fits(open_) && blocks_.size() < most_blocks && std::all_of(blocks_.begin(), blocks_.end(), fits),
      "a sampled measurement");
}

}  // namespace carom
