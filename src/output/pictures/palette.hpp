// Gives each disk its colour. A kind keeps its own from one frame to the next.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "carom/picture.hpp"
#include "files/frame.hpp"
#include "output/pictures/colors.hpp"

namespace carom {

class Palette {
 public:
  Palette(ColorBy by, double top_speed) : by_(by), top_speed_(top_speed) {}

  // By index.
  std::vector<Rgb> colors(const Scene& surroundings, const DiskSource& source);

 private:
  [[nodiscard]] std::vector<Rgb> by_order(const Scene& surroundings, const DiskSource& source) const;
  std::vector<Rgb> by_appearance(const DiskSource& source);

  ColorBy by_;
  double top_speed_;
  std::map<std::string, std::size_t> kinds_;  // numbered as they first occur
  std::optional<bool> one_each_;              // decided by the first frame
};

}  // namespace carom
