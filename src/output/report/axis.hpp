// Maps values to pixels, and chooses round ticks.
#pragma once

#include <string>
#include <vector>

namespace carom::report {

class Axis {
 public:
  struct Tick {
    double pixel = 0;
    std::string label;
  };

  // Spans the values from `least` to `most`, with a margin, between two pixels.
  Axis(double least, double most, bool logarithmic, double first_pixel, double last_pixel);

  // Far outside the plot a value is held back, so that it still prints as a number.
  [[nodiscard]] double pixel(double value) const;
  [[nodiscard]] std::vector<Tick> ticks() const;

 private:
  bool logarithmic_;
  double low_;  // the ends, as logarithms if the axis is logarithmic
  double high_;
  double first_pixel_;
  double last_pixel_;
};

}  // namespace carom::report
