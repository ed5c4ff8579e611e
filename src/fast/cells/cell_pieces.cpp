#include "fast/cells/cell_pieces.hpp"

#include <algorithm>
#include <numbers>

#include "base/tolerances.hpp"

namespace carom {

CellPieces::CellPieces(const World& world, const CellGrid& grid) : world_(world), grid_(grid) {
  if (world.obstacles().size() == 0) return;
  // The smallest disk gets furthest into the corners of the overhang.
  double radius = grid.overhang();
  for (const Body& body : world.state().bodies) radius = std::min(radius, body.radius);
  const double beyond = std::numbers::sqrt2 * (grid.overhang() - radius) + radius;
  ends_.resize(grid.size());
  contents_.resize(grid.size());
  std::vector<std::uint32_t> pieces;
  for (std::uint32_t row = 0; row < grid.count(1); ++row) {
    ends_[grid.cell_at({0, row}) - 1] = static_cast<std::uint32_t>(circles_.size());
    for (std::uint32_t column = 0; column < grid.count(0); ++column) {
      const auto [low, high] = grid.bounds_of({column, row});
      const std::size_t cell = grid.cell_at({column, row});
      pieces.clear();
      world.obstacles().find_near((low + high) / 2,
                                  (length(high - low) / 2 + beyond) * (1 + tolerance::cell_margin), pieces);
      const Bounds reach = widened(
          {low, high}, grid.overhang() * (1 + tolerance::cell_margin) + 4 * world.obstacles().least_radius());
      std::erase_if(pieces, [&](std::uint32_t piece) {
        return !intersect(bounds_of(world.obstacles()[piece]), reach);
      });
      const auto is_a_peg = [&](std::uint32_t piece) { return Pegs::is_one(world.obstacles()[piece]); };
      if (!world.falls() && pieces.size() <= most_pegs && std::all_of(pieces.begin(), pieces.end(), is_a_peg))
        contents_[cell] = Contents::pegs;
      if (pieces.size() > most) contents_[cell] = Contents::too_many;
      add_cell(std::span(pieces).first(pieces.size() > most ? 1 : pieces.size()), low);
      ends_[cell] = static_cast<std::uint32_t>(circles_.size());
    }
  }
}

void CellPieces::add_cell(std::span<const std::uint32_t> pieces, Vec2 origin) {
  const Obstacles& obstacles = world_.obstacles();
  constexpr Floats far_away{0x1p40F, 0x1p40F, 0x1p40F, 0x1p40F};
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const std::size_t lane = index % lanes;
    if (lane == 0) {
      circles_.push_back(Circles{far_away, far_away, Floats{}});
      numbers_.emplace_back();
    }
    const Piece& piece = obstacles[pieces[index]];
    const auto [low, high] = bounds_of(piece);
    const Vec2 center = ((low + high) / 2 - origin) * per_length_;
    const double width = std::holds_alternative<Convex>(piece.surface) ? high.x - low.x : length(high - low);
    const double radius = (width / 2 + 4 * obstacles.least_radius()) * per_length_;
    Circles& circles = circles_.back();
    circles.x[lane] = static_cast<float>(center.x);
    circles.y[lane] = static_cast<float>(center.y);
    circles.radius[lane] = static_cast<float>(radius + tolerance::bounding_circle_margin *
                                                           (1 + radius + taxicab_length(center)));
    numbers_.back()[lane] = pieces[index];
  }
}

// The test is that of the broad phase, with the time to go as the unit. Gravity takes the disk no further
// than g t² / 2 off its line. A lane that overflows fails every comparison, and is kept.
std::optional<std::span<std::uint32_t>> CellPieces::ahead(const Body& body, Place place, double from,
                                                          double until) {
  const std::size_t cell = grid_.cell_at(place);
  if (contents_[cell] == Contents::too_many) return std::nullopt;
  const double time = until - from;
  const auto [position, velocity] = motion_at(body, from, world_.gravity());
  // These are in registers, from which to_lanes() would take them through memory.
  const Vec2 offset = position - grid_.bounds_of(place).min;
  const Double2 start = Double2{offset.x, offset.y} * per_length_;
  const Double2 way = Double2{velocity.x, velocity.y} * (time * per_length_);
  const double own = (body.radius + half_gravity_ * time * time) * per_length_;
  const auto own_reach = static_cast<float>(own + tolerance::bounding_circle_margin *
                                                      (own + sum_of(magnitudes(start) + magnitudes(way))[0]));
  const auto ux = static_cast<float>(way[0]);
  const auto uy = static_cast<float>(way[1]);
  std::size_t count = 0;
  for (std::uint32_t group = ends_[cell - 1], end = ends_[cell]; group < end; ++group) {
    const Circles& circles = circles_[group];
    const Floats x = static_cast<float>(start[0]) - circles.x;
    const Floats y = static_cast<float>(start[1]) - circles.y;
    const Floats reach = circles.radius + own_reach;
    const Floats gap = x * x + y * y - reach * reach;
    const Floats miss = x * uy - y * ux;
    const auto is_ruled_out = (gap > 0) & ((gap + 2 * (x * ux + y * uy) > 0) |
                                           (miss * miss > (ux * ux + uy * uy) * (reach * reach)));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      ahead_[count] = numbers_[group][lane];
      count += 1 + is_ruled_out[lane];
    }
  }
  return std::span(ahead_).first(count);
}

}  // namespace carom
