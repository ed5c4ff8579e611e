// Two sides that face each other across a slab belong to one face. That finds every face whole, as long as
// separate corners have separate x, so the plane is first turned by an angle that no drawing is likely to
// have.
#include "geometry/faces.hpp"

#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "base/tolerances.hpp"

namespace carom {
namespace {

constexpr std::size_t most_cuts = 200'000;
constexpr std::size_t joints_per_curve = 8;  // allowed beyond those, for outlines of many short pieces
constexpr std::size_t most_crossings = 20'000'000;
constexpr Vec2 usual_turn{0.9210609940028851, 0.3894183423086505};  // 0.4 radians
constexpr int most_turns = 24;

Vec2 turned(Vec2 point, Vec2 turn) {
  return {turn.x * point.x - turn.y * point.y, turn.y * point.x + turn.x * point.y};
}

// No slab would hold such a segment, or its height there would be mostly rounding.
bool is_upright(const Curve& curve, Vec2 turn, double least_width) {
  const Vec2 span = turned(curve.to, turn) - turned(curve.from, turn);
  return curve.radius == 0 &&
         std::abs(span.x) < std::max(tolerance::upright_segment * std::abs(span.y), least_width);
}

// The multiple of the usual angle that leaves the fewest segments upright. Among 100,000, one often is.
Vec2 turn_for(const std::vector<Curve>& curves, double tolerance) {
  Vec2 best = usual_turn;
  std::ptrdiff_t fewest = PTRDIFF_MAX;
  Vec2 turn = usual_turn;
  for (int tried = 0; tried < most_turns && fewest > 0; ++tried, turn = turned(turn, usual_turn)) {
    const std::ptrdiff_t count = std::count_if(curves.begin(), curves.end(), [&](const Curve& curve) {
      return is_upright(curve, turn, 16 * tolerance);
    });
    if (count < fewest) best = turn;
    fewest = std::min(fewest, count);
  }
  return best;
}

}  // namespace

// The slabs begin at the curves' ends, so this counts for each curve the different ends that lie along it.
bool Faces::are_too_tangled(const std::vector<Curve>& curves) {
  std::vector<std::pair<double, double>> stretches;
  std::vector<double> stops;
  for (const Curve& curve : curves) {
    if (curve.radius > 0) continue;
    const auto& [begin, end] = stretches.emplace_back(
        std::minmax({turned(curve.from, usual_turn).x, turned(curve.to, usual_turn).x}));
    stops.insert(stops.end(), {begin, end});
  }
  sort_uniquely(stops);
  std::uint64_t crossings = 0;
  for (const auto& [begin, end] : stretches) {
    crossings += std::lower_bound(stops.begin(), stops.end(), end) -
                 std::lower_bound(stops.begin(), stops.end(), begin);
  }
  return crossings > 2 * most_crossings;  // with a margin, since the sweep skips the thinnest slabs
}

std::optional<Faces> Faces::of(std::vector<Curve> curves, double tolerance) {
  if (are_too_tangled(curves)) return std::nullopt;
  const Vec2 turn = turn_for(curves, tolerance);
  if (any_of(curves, [&](const Curve& curve) { return is_upright(curve, turn, 0); })) return std::nullopt;
  for (Curve& curve : curves) {
    curve = {turned(curve.from, turn), turned(curve.to, turn), curve.radius, curve.arc};
    if (auto& arc = curve.arc)
      arc = {curve.from, arc->radius, turned(arc->first, turn), turned(arc->last, turn), arc->is_clockwise};
  }
  std::optional<std::vector<Edge>> edges =
      cut_into_edges(curves, tolerance, most_cuts + joints_per_curve * curves.size());
  if (!edges) return std::nullopt;
  Faces faces;
  faces.turn_ = turn;
  faces.tolerance_ = tolerance;
  faces.edges_ = std::move(*edges);
  if (!faces.sweep()) return std::nullopt;
  faces.list_sides();
  return faces;
}

// A slab as thin as the tolerance is skipped, which seals the gaps that rounding leaves at joints.
bool Faces::sweep() {
  parents_ = indices_below(2 * edges_.size() + 1);
  std::vector<double> stops;
  for (const Edge& edge : edges_) stops.insert(stops.end(), {edge.begin, edge.end});
  std::sort(stops.begin(), stops.end());
  std::vector<std::uint32_t> crossing;
  std::uint32_t next = 0;
  for (std::size_t stop = 1; stop < stops.size() && crossing_.size() <= most_crossings; ++stop) {
    const double begin = stops[stop - 1];
    if (stops[stop] - begin <= 8 * tolerance_) continue;
    for (; next < edges_.size() && edges_[next].begin <= begin; ++next) crossing.push_back(next);
    std::erase_if(crossing, [&](std::uint32_t edge) { return edges_[edge].end <= begin; });
    add_slab(begin, stops[stop], crossing);
  }
  slabs_.push_back({stops.empty() ? 0 : stops.back(), crossing_.size()});
  return crossing_.size() <= most_crossings;
}

void Faces::add_slab(double begin, double end, std::vector<std::uint32_t>& crossing) {
  std::vector<std::pair<double, std::uint32_t>> heights;
  heights.reserve(crossing.size());
  for (const std::uint32_t edge : crossing) heights.emplace_back(edges_[edge].y_at((begin + end) / 2), edge);
  const auto newcomers = std::is_sorted_until(heights.begin(), heights.end());
  std::sort(newcomers, heights.end());
  std::inplace_merge(heights.begin(), newcomers, heights.end());

  // Next to a point at which two curves touch, rounding decides which is the higher. They say nothing here.
  const auto is_tied = [&](std::size_t upper) {
    return upper > 0 && upper < heights.size() &&
           heights[upper].first - heights[upper - 1].first <= tolerance_;
  };
  const auto outside = Face(parents_.size() - 1);
  for (std::size_t upper = 0; upper <= heights.size(); ++upper) {
    if (is_tied(upper - 1) || is_tied(upper) || is_tied(upper + 1)) continue;
    const Face floor = find_root(parents_, upper > 0 ? 2 * heights[upper - 1].second + 1 : outside);
    const Face ceiling = find_root(parents_, upper < heights.size() ? 2 * heights[upper].second : outside);
    parents_[std::min(floor, ceiling)] = std::max(floor, ceiling);
  }
  for (std::size_t index = 0; index < heights.size(); ++index) crossing[index] = heights[index].second;
  slabs_.push_back({begin, crossing_.size()});
  crossing_.insert(crossing_.end(), crossing.begin(), crossing.end());
}

// A face's area is that under its ceilings less that under its floors, from any level: one of its own keeps
// the digits of a small face far from the origin.
void Faces::list_sides() {
  for (Face side = 0; side < 2 * edges_.size(); ++side) {
    const Edge& edge = edges_[side / 2];
    const bool is_above = side % 2 == 1;
    const Face face = find_root(parents_, side);
    const double level = edges_[std::min<std::size_t>(face / 2, edges_.size() - 1)].curve.from.y;
    const double x = (edge.begin + edge.end) / 2;
    sides_.push_back({edge.source, is_above == edge.has_left_above(), face, edge.length(),
                      turned({x, edge.y_at(x)}, {turn_.x, -turn_.y}),
                      (is_above ? -1 : 1) * edge.area_above(level)});
  }
}

std::optional<Faces::Face> Faces::at(Vec2 point) const {
  point = turned(point, turn_);
  const auto after = std::partition_point(slabs_.begin(), slabs_.end(),
                                          [&](const Slab& slab) { return slab.begin <= point.x; });
  if (after == slabs_.begin() || after == slabs_.end()) return outer();
  const std::uint32_t* first = crossing_.data() + (after - 1)->first;
  const std::uint32_t* last = crossing_.data() + after->first;
  const auto height = [&](std::uint32_t edge) { return edges_[edge].y_at(point.x) - point.y; };
  const std::uint32_t* above =
      std::partition_point(first, last, [&](std::uint32_t edge) { return height(edge) < -tolerance_; });
  if (above == last) return outer();
  if (height(*above) <= tolerance_) return std::nullopt;
  return sides_[std::size_t{2} * *above].face;
}

}  // namespace carom
