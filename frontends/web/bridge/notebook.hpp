// The measurements on show, and those that the user has kept for a graph of pressure against volume.
#pragma once

#include <string>
#include <vector>

#include "timeline.hpp"

namespace carom::web {

class Notebook {
 public:
  struct Means {
    double from = 0;
    double to = 0;
    Measurements values;
  };

  void keep(const Timeline& timeline);

  [[nodiscard]] std::string json(const Timeline& timeline) const;
  // A row for the present means, for each kept point, and for each stretch of the present average.
  [[nodiscard]] std::string csv(const Timeline& timeline) const;

 private:
  std::vector<Means> kept_;
};

}  // namespace carom::web
