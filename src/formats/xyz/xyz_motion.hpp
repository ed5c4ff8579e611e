// A disk's mass and velocity, which carom writes twice: as mass and velo for OVITO, and as masses and momenta
// for ASE. Either program changes its own pair and carries the other along, stale.
#pragma once

#include <cmath>
#include <string_view>
#include <vector>

#include "base/tolerances.hpp"
#include "formats/xyz/xyz_header.hpp"

namespace carom {

// Whether another program that rewrote the file, with eight decimals as ASE does, left a value alone.
inline bool agree(double a, double b, double scale = 1) {
  return a == b || (std::isfinite(a - b) &&
                    std::abs(a - b) <= tolerance::eight_decimals * (scale + std::abs(a) + std::abs(b)));
}

// A particle's line, in words.
struct XyzRow {
  const Lines& line;
  const std::vector<std::string_view>& words;

  // 0 for a component that the property lacks.
  [[nodiscard]] double number(XyzHeader::Place place, std::string_view what,
                              std::size_t component = 0) const {
    return component < place.width ? line.number_in(words[place.first + component], what) : 0;
  }
  [[nodiscard]] Vec2 vector(XyzHeader::Place place, std::string_view what) const {
    return {number(place, what, 0), number(place, what, 1)};
  }
};

struct XyzMotion {
  std::optional<double> mass;
  Vec2 velocity;
  double vz = 0;
  bool by_ase = false;    // which wrote the line
  bool disputed = false;  // the pairs differ
};

XyzMotion read_xyz_motion(const XyzHeader& header, const XyzRow& row, const ReadOptions& options);

}  // namespace carom
