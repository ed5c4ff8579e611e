#include "recipes/lattice.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace carom {

std::uint64_t Lattice::size() const {
  return rows_ * columns_ - (pattern_ == Pattern::nested ? rows_ / 2 : 0);
}

Vec2 Lattice::site(std::uint64_t number) const {
  const std::uint64_t two_rows = 2 * columns_ - (pattern_ == Pattern::nested ? 1 : 0);
  const std::uint64_t rest = number % two_rows;
  const bool odd = rest >= columns_;
  const std::uint64_t row = 2 * (number / two_rows) + (odd ? 1 : 0);
  const double shift = odd && pattern_ != Pattern::square ? 0.5 : 0;
  Vec2 position = origin_;
  position[axis_] += (static_cast<double>(odd ? rest - columns_ : rest) + shift) * pitch_;
  position[1 - axis_] += static_cast<double>(row) * row_pitch_;
  return position;
}

// Round a periodic axis, n sites take n pitches. Between walls they take n − 1, and half a pitch more if
// every other row sticks out.
void Lattice::stretch(const Area& area, Vec2 room) {
  const int across = 1 - axis_;
  const double saved = pattern_ == Pattern::shifted ? 0.5 : 1;
  const double pitches = static_cast<double>(columns_) - (area.wraps[axis_] ? 0 : saved);
  const double row_pitches = static_cast<double>(rows_) - (area.wraps[across] ? 0 : 1);
  pitch_ = pitches > 0 ? room[axis_] / pitches : 0;
  row_pitch_ = row_pitches > 0 ? room[across] / row_pitches : 0;
  origin_ = area.bounds.min + (area.size() - room) / 2;
  if (area.wraps[axis_]) origin_[axis_] += pitch_ / 4;
  if (area.wraps[across]) origin_[across] += row_pitch_ / 2;
  if (pitches == 0) origin_[axis_] += room[axis_] / 2;
  if (row_pitches == 0) origin_[across] += room[across] / 2;
}

// The nearest site is in the same row, the next row, or straight across in the row after that.
double Lattice::spacing_squared() const {
  const double shift = pattern_ == Pattern::square ? 0 : pitch_ / 2;
  double nearest = never;
  if (columns_ > 1) nearest = pitch_ * pitch_;
  if (rows_ > 1) nearest = std::min(nearest, shift * shift + row_pitch_ * row_pitch_);
  if (rows_ > 2) nearest = std::min(nearest, 4 * row_pitch_ * row_pitch_);
  return nearest;
}

// With the outer disks on the walls, the spacing s leaves a gap g = s − 2r. Shrinking the room W by the share
// g / (W + s) leaves a gap of g W / (W + s) between disks, and half as much at each wall.
void Lattice::leave_margins(const Area& area, Vec2 room, double radius) {
  const double spacing = std::sqrt(spacing_squared());
  if (spacing == never || spacing <= 2 * radius) return;
  for (int axis = 0; axis < 2; ++axis) {
    if (!area.wraps[axis]) room[axis] *= 1 - (spacing - 2 * radius) / (room[axis] + spacing);
  }
  stretch(area, room);
}

Lattice Lattice::best(const Area& area, std::uint64_t sites, double radius) {
  Vec2 room = area.size();
  for (int axis = 0; axis < 2; ++axis) {
    if (!area.wraps[axis]) room[axis] = std::max(room[axis] - 2 * radius, 0.0);
  }
  // Lattices that tie but for rounding go to the first tried.
  constexpr double rounding = 1 + tolerance::equal_lattices;
  Lattice best;
  double best_spacing_squared = -1;
  const auto consider = [&](Pattern pattern, int axis, std::uint64_t rows) {
    if (pattern == Pattern::nested && area.wraps[axis]) return;
    if (pattern != Pattern::square && (rows == 1 || (area.wraps[1 - axis] && rows % 2 == 1))) return;
    Lattice trial;
    trial.pattern_ = pattern;
    trial.axis_ = axis;
    trial.rows_ = rows;
    trial.columns_ = (sites + (pattern == Pattern::nested ? rows / 2 : 0) + rows - 1) / rows;
    if (pattern == Pattern::nested && trial.columns_ == 1) return;
    trial.stretch(area, room);
    if (trial.spacing_squared() <= best_spacing_squared * rounding) return;
    best = trial;
    best_spacing_squared = trial.spacing_squared();
  };

  for (const Pattern pattern : {Pattern::shifted, Pattern::nested, Pattern::square}) {
    for (int axis = 0; axis < 2; ++axis) {
      // A square lattice has about this many rows, and no good one has twice as many.
      const double rows = std::sqrt(static_cast<double>(sites) * area.size()[1 - axis] / area.size()[axis]);
      const auto most = static_cast<std::uint64_t>(std::min(2 * rows + 2, static_cast<double>(sites + 1)));
      for (std::uint64_t count = 1; count <= most; ++count) consider(pattern, axis, count);
    }
  }
  best.fits_ = best_spacing_squared * rounding >= 4 * radius * radius;
  best.leave_margins(area, room, radius);
  return best;
}

}  // namespace carom
