#include "output/report/axis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "carom/text.hpp"

namespace carom::report {

Axis::Axis(double least, double most, bool logarithmic, double first_pixel, double last_pixel)
    : logarithmic_(logarithmic),
      low_(logarithmic ? std::log10(least) : least),
      high_(logarithmic ? std::log10(most) : most),
      first_pixel_(first_pixel),
      last_pixel_(last_pixel) {
  const double size = std::max(std::abs(low_), std::abs(high_));
  double margin = 0.04 * (high_ - low_);
  if (high_ - low_ <= 1e-9 * size) margin = size > 0 ? size / 10 : 1;  // a constant, give or take rounding
  if (logarithmic) margin = std::max(margin, (1.1 - (high_ - low_)) / 2);  // so that a power of ten shows
  low_ -= margin;
  high_ += margin;
}

double Axis::pixel(double value) const {
  const double share = ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
  return first_pixel_ + std::clamp(share, -100.0, 100.0) * (last_pixel_ - first_pixel_);
}

std::vector<Axis::Tick> Axis::ticks() const {
  const double step = std::max(next_round_number((high_ - low_) / 7), logarithmic_ ? 1.0 : 0.0);
  const double first = std::ceil(low_ / step);
  std::vector<Tick> ticks;
  for (int count = 0; count < 8 && (first + count) * step <= high_; ++count) {
    const double place = (first + count) * step + 0.0;
    const double value = logarithmic_ ? std::pow(10.0, place) : place;
    const double size = std::abs(logarithmic_ ? value : step);
    ticks.push_back(
        {pixel(value), size >= 1e5 ? fmt::format("{:.5g}", value) : fmt::format("{:.10g}", value)});
  }
  return ticks;
}

}  // namespace carom::report
