// Neighbouring blocks are merged until they are independent, and then their scatter gives the error
// (Flyvbjerg and Petersen's blocking). Only + − × ÷ √ are used, so every machine gives the same bits.
#include "measure/statistics/blocking.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"

namespace carom {
namespace {

// For a ratio R = Σa / Σb, block i moves the estimate by (a_i − R b_i) / Σb. These are in units of `unit`,
// so that their squares stay in range.
std::vector<double> residuals_of(const std::vector<Ratio>& blocks, double unit) {
  Ratio total;
  for (const Ratio& block : blocks) total += block;
  const double ratio = total.value();
  std::vector<double> residuals;
  residuals.reserve(blocks.size());
  for (const Ratio& block : blocks) {
    residuals.push_back((block.numerator - ratio * block.denominator) / total.denominator / unit);
  }
  return residuals;
}

// An odd block at the end joins the last pair.
std::vector<Ratio> merged_in_pairs(const std::vector<Ratio>& blocks) {
  std::vector<Ratio> merged(blocks.size() / 2);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    merged[std::min(index / 2, merged.size() - 1)] += blocks[index];
  }
  return merged;
}

struct Level {
  double blocks = 0;
  double variance = 0;     // of the ratio, if the blocks were independent
  double correlation = 0;  // between neighbours, less the −1 / n that independent blocks show
};

Level level_of(const std::vector<double>& residuals) {
  const auto count = double(residuals.size());
  const double squares = std::inner_product(residuals.begin(), residuals.end(), residuals.begin(), 0.0);
  const double products = std::inner_product(residuals.begin() + 1, residuals.end(), residuals.begin(), 0.0);
  return {count, squares * count / (count - 1), squares > 0 ? products / squares + 1 / count : 0};
}

// For independent blocks each n ρ² is about the square of a normal variable, so their sum over this level
// and the coarser ones is held to the 99th percentile of χ².
bool is_independent(const std::vector<Level>& levels, std::size_t first) {
  constexpr std::array<double, 5> percentiles{6.63, 9.21, 11.34, 13.28, 15.09};
  double sum = 0;
  for (std::size_t index = first; index < levels.size(); ++index) {
    sum += levels[index].blocks * levels[index].correlation * levels[index].correlation;
  }
  return sum < percentiles[std::min(levels.size() - first, percentiles.size()) - 1];
}

// Sound makes the pressure on a wall ring: what one block gets too much, the next gets too little.
bool rings(const std::vector<Level>& levels) {
  double sum = 0;
  for (const Level& level : levels) {
    if (level.correlation < 0) sum += level.blocks * level.correlation * level.correlation;
  }
  return sum > 5;
}

// Taylor's series, for angles up to 1.
double cosine(double angle) {
  double sum = 1;
  for (int order = 20; order > 0; order -= 2) sum = 1 - sum * angle * angle / (order * (order - 1));
  return sum;
}

// Ringing cancels in the mean, but it shows at every edge of a block, so the blocks' scatter overstates the
// error. Smooth weights add no edges. For each of the slowest cosines over the run, √2 Σ cos · r_i has the
// variance of Σ r_i, and they are independent.
double variance_of_slow_waves(const std::vector<double>& residuals) {
  constexpr int waves = 8;
  double squares = 0;
  for (int wave = 1; wave <= waves; ++wave) {
    double weight = cosine(std::numbers::pi * wave / double(2 * residuals.size()));
    double previous = weight;
    const double turn = 4 * weight * weight - 2;  // cos(a + b) = 2 cos b cos a − cos(a − b)
    double sum = 0;
    for (const double residual : residuals) {
      sum += weight * residual;
      previous = std::exchange(weight, turn * weight - previous);
    }
    squares += 2 * sum * sum;
  }
  return squares / waves;
}

// Mann and Kendall's test. Without a trend, rising pairs less falling pairs have the variance
// n (n − 1) (2n + 5) / 18.
bool has_trend(const std::vector<Ratio>& blocks) {
  double balance = 0;
  for (std::size_t late = 0; late < blocks.size(); ++late) {
    for (std::size_t early = 0; early < late; ++early) {
      const double rise = blocks[late].value() - blocks[early].value();
      balance += int(rise > 0) - int(rise < 0);
    }
  }
  const auto count = double(blocks.size());
  return std::abs(balance) > 3.5 * std::sqrt(count * (count - 1) * (2 * count + 5) / 18);
}

// Whether the first block is far outside the scatter of the rest, as when a lattice melts.
bool starts_apart(const std::vector<Ratio>& blocks, double unit) {
  const std::vector<double> all = residuals_of(blocks, unit);
  const Level rest = level_of(residuals_of({blocks.begin() + 1, blocks.end()}, unit));
  return std::abs(all.front()) > 5 * std::sqrt(rest.variance / rest.blocks);
}

}  // namespace

Estimate estimate_ratio(double value, std::vector<Ratio> blocks) {
  const auto is_level = [&](const Ratio& block) {
    return std::abs(block.numerator - value * block.denominator) <=
           tolerance::conserved_ratio * std::abs(block.numerator);
  };
  const bool enough = blocks.size() >= fewest_blocks;
  if ((enough || (value != 0 && blocks.size() > 1)) && all_of(blocks, is_level)) {
    return {value, 0.0, Estimate::Status::steady};  // a conserved quantity
  }
  if (!enough) return {value, std::nullopt, Estimate::Status::too_short};

  const double unit = value == 0 ? 1 : std::abs(value);
  const std::vector<double> finest = residuals_of(blocks, unit);
  std::vector<Level> levels{level_of(finest)};
  while (blocks.size() >= 2 * fewest_blocks) {
    blocks = merged_in_pairs(blocks);
    levels.push_back(level_of(residuals_of(blocks, unit)));
  }
  std::size_t first = 0;
  while (first < levels.size() && !is_independent(levels, first)) ++first;

  // A correlation too weak to detect still matters, so the next level is taken, which halves it.
  const Level& level = levels[std::min(first + 1, levels.size() - 1)];
  double variance = level.variance;
  if (rings(levels)) {
    variance = variance_of_slow_waves(finest);
  } else if (first + 1 >= levels.size()) {
    // There is no next level. If correlations fall off as ρ^k, they add up to a factor (1 + ρ) / (1 − ρ).
    const double correlation = std::clamp(level.correlation, 0.0, 0.9);
    variance *= (1 + correlation) / (1 - correlation);
  }
  const double error = unit * std::sqrt(variance);
  if (!std::isfinite(error)) return {value, std::nullopt, Estimate::Status::too_short};
  if (has_trend(blocks) || starts_apart(blocks, unit)) return {value, error, Estimate::Status::drifting};
  const bool lingers = first == levels.size() && level.correlation > 0;
  return {value, error, lingers ? Estimate::Status::correlated : Estimate::Status::steady};
}

}  // namespace carom
