#include "parallel/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "dynamics/state/distributed.hpp"
#include "dynamics/state/flights.hpp"
#include "dynamics/state/walls.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

Census sum_of(Census census, Census other) {
  for (int axis = 0; axis < 2; ++axis) {
    for (std::size_t bin = 0; bin < Census::bins; ++bin) census.along[axis][bin] += other.along[axis][bin];
  }
  census.area += other.area;
  census.largest_radius = std::max(census.largest_radius, other.largest_radius);
  return census;
}

Census census_of_part(State& state, double now) {
  Census census;
  const Bounds box = *box_at(state, now).bounds;
  const Vec2 bins_per_length{Census::bins / (box.max.x - box.min.x), Census::bins / (box.max.y - box.min.y)};
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const Body& body = state.bodies[disk];
    const Vec2 place = motion_of(state, disk, now).position - box.min;
    for (int axis = 0; axis < 2; ++axis) {
      // In this order a crushed box's 0 / 0 becomes 0.
      const double bin = std::min(std::max(0.0, place[axis] * bins_per_length[axis]), Census::bins - 1.0);
      ++census.along[axis][static_cast<std::size_t>(bin)];
    }
    census.area += std::numbers::pi * body.radius * body.radius;
    census.largest_radius = std::max(census.largest_radius, body.radius);
  }
  return census;
}

constexpr Query<Census> census_query{"census", census_of_part, sum_of};

}  // namespace

Census take_census(const State& state, double now) { return ask<census_query>(state, now); }

Grid Grid::over(const State& state, double now, std::uint32_t tiles) {
  Grid grid{.box = *box_at(state, now).bounds, .periodic = state.surroundings.box->periodic};
  const Vec2 size = grid.box.max - grid.box.min;
  const auto borders = [&](int axis, std::uint32_t strips) {
    return size[1 - axis] * (strips > 1 && grid.periodic[axis] ? strips : strips - 1);
  };
  double shortest = never;
  for (std::uint32_t columns = 1; columns <= tiles; ++columns) {
    const double length = borders(0, columns) + borders(1, tiles / columns);
    if (tiles % columns != 0 || length >= shortest) continue;
    shortest = length;
    grid.counts = {columns, tiles / columns};
  }
  return grid;
}

double Grid::share_seen() const {
  double share = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const double sides = counts[axis] == 2 && !periodic[axis] ? 1 : 2;
    share *= std::min(1.0 / counts[axis] + sides * halo / (box.max[axis] - box.min[axis]), 1.0);
  }
  return share;
}

Layout::Layout(const Grid& grid, const Census& census) : grid_(grid) {
  for (int axis = 0; axis < 2; ++axis) {
    const auto& counts = census.along[axis];
    const std::uint64_t disks = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    const double bin_width = (grid.box.max[axis] - grid.box.min[axis]) / Census::bins;
    std::vector<double>& cuts = cuts_[axis];
    cuts.push_back(grid.box.min[axis]);
    std::uint64_t passed = 0;
    for (std::size_t bin = 0; bin < Census::bins; ++bin) {
      passed += counts[bin];
      while (cuts.size() < grid.counts[axis] && passed * grid.counts[axis] >= cuts.size() * disks) {
        cuts.push_back(grid.box.min[axis] + static_cast<double>(bin + 1) * bin_width);
      }
    }
    cuts.push_back(std::max(grid.box.max[axis], cuts.back()));
  }
}

std::uint32_t Layout::strip_of(int axis, double place) const {
  const auto first = cuts_[axis].begin() + 1;
  return static_cast<std::uint32_t>(std::upper_bound(first, cuts_[axis].end() - 1, place) - first);
}

std::uint32_t Layout::owner(Vec2 position) const {
  return strip_of(1, position.y) * grid_.counts[0] + strip_of(0, position.x);
}

double Layout::gap_along(int axis, double low, double high, double other_low, double other_high) const {
  if (grid_.counts[axis] == 1) return -never;
  double apart = std::abs((low + high) - (other_low + other_high)) / 2;
  const double period = grid_.box.max[axis] - grid_.box.min[axis];
  if (grid_.periodic[axis]) {
    if (apart > period) apart = std::fmod(apart, period);
    apart = std::min(apart, period - apart);
  }
  return apart - ((high - low) + (other_high - other_low)) / 2;
}

double Layout::gap(const Bounds& a, const Bounds& b) const {
  if (a.min.x > a.max.x || b.min.x > b.max.x) return never;  // one is empty
  return std::max(gap_along(0, a.min.x, a.max.x, b.min.x, b.max.x),
                  gap_along(1, a.min.y, a.max.y, b.min.y, b.max.y));
}

bool Layout::strip_sees(int axis, std::uint32_t strip, double place, double radius) const {
  const std::vector<double>& cuts = cuts_[axis];
  place = std::clamp(place, cuts.front(), cuts.back());
  return (cuts[strip] <= place && place <= cuts[strip + 1]) ||
         gap_along(axis, place, place, cuts[strip], cuts[strip + 1]) <= grid_.halo + radius;
}

bool Layout::sees(std::uint32_t tile, Vec2 position, double radius) const {
  return strip_sees(0, tile % grid_.counts[0], position.x, radius) &&
         strip_sees(1, tile / grid_.counts[0], position.y, radius);
}

void Layout::find_holders(Vec2 position, double radius, std::vector<std::uint32_t>& tiles) const {
  tiles.clear();
  for (std::uint32_t row = 0; row < grid_.counts[1]; ++row) {
    if (!strip_sees(1, row, position.y, radius)) continue;
    for (std::uint32_t column = 0; column < grid_.counts[0]; ++column) {
      if (strip_sees(0, column, position.x, radius)) tiles.push_back(row * grid_.counts[0] + column);
    }
  }
}

Bounds Layout::region(std::uint32_t tile) const {
  const std::uint32_t column = tile % grid_.counts[0];
  const std::uint32_t row = tile / grid_.counts[0];
  Bounds region =
      widened({{cuts_[0][column], cuts_[1][row]}, {cuts_[0][column + 1], cuts_[1][row + 1]}}, grid_.halo);
  for (int axis = 0; axis < 2; ++axis) {
    const double low = grid_.box.min[axis];
    const double high = grid_.box.max[axis];
    const bool is_whole = region.max[axis] - region.min[axis] >= cuts_[axis].back() - cuts_[axis].front();
    if (grid_.periodic[axis] && !is_whole) continue;
    region.min[axis] = grid_.periodic[axis] ? low : std::max(region.min[axis], low);
    region.max[axis] = grid_.periodic[axis] ? high : std::min(region.max[axis], high);
  }
  return region;
}

}  // namespace carom
