#include "fast/obstacles/obstacle_search.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/tolerances.hpp"
#include "dynamics/predict/predict.hpp"
#include "fast/neighbours/links.hpp"

namespace carom {
namespace {

constexpr std::size_t most_without_tree = 24;

}  // namespace

// All that a disk sweeps between two times. Its parabola lies in the triangle of the two ends and the point
// where their tangents cross, and gets half as far from the chord as that point. So it is inside a rectangle
// along the axes, and inside a band along the chord.
class ObstacleSearch::Stretch {
 public:
  Stretch(const World& world, std::uint32_t disk, double from, double until) : from(from), until(until) {
    const Parabola flight = path_of(world.state(), disk);
    const auto [start, velocity] = flight.at(from);
    const Vec2 end = flight.at(until).position;
    const Vec2 corner = start + velocity * ((until - from) / 2);
    const double speeds = taxicab_length(flight.body.velocity) + taxicab_length(flight.acceleration) * until;
    const double reach =
        flight.body.radius + 4 * world.obstacles().least_radius() +
        tolerance::traced_flight_margin * (taxicab_length(flight.body.position) + speeds * until);
    const Bounds around = widened(merged(merged({start, start}, {end, end}), {corner, corner}), reach);
    half_ = (around.max - around.min) / 2;
    center_ = around.min + half_;
    start_ = start;
    const double chord = length(end - start);
    way_ = chord > 0 ? (end - start) / chord : Vec2{1, 0};
    middle_ = cross(way_, corner - start) / 4;
    half_width_ = std::abs(middle_) + reach;
  }

  // Positive for a rectangle that it misses.
  [[nodiscard]] double distance(Vec2 center, Vec2 half) const {
    const double across = aside(center) - (half.x * std::abs(way_.y) + half.y * std::abs(way_.x));
    const double beside = std::abs(center.x - center_.x) - (half.x + half_.x);
    const double above = std::abs(center.y - center_.y) - (half.y + half_.y);
    const double off_the_rectangle = beside > above ? beside : above;
    return across > off_the_rectangle ? across : off_the_rectangle;
  }

  [[nodiscard]] bool may_touch(const Piece& piece) const {
    const auto* round = std::get_if<Convex>(&piece.surface);
    return round == nullptr || (aside(round->center) <= round->radius &&
                                distance(round->center, {round->radius, round->radius}) <= 0);
  }

  // How far along the chord a piece is. Only round ones cost enough to test that their order matters.
  [[nodiscard]] double along(const Piece& piece) const {
    const auto* round = std::get_if<Convex>(&piece.surface);
    return round != nullptr ? dot(way_, round->center - start_) : -never;
  }

  double from;
  double until;

 private:
  [[nodiscard]] double aside(Vec2 point) const {
    return std::abs(cross(way_, point - start_) - middle_) - half_width_;
  }

  Vec2 center_;  // of the rectangle
  Vec2 half_;
  Vec2 start_;
  Vec2 way_;
  double middle_;
  double half_width_;
};

// In straight flight a piece is cheap to test, so they are not put in order.
Event ObstacleSearch::first_in_line(std::span<const std::uint32_t> pieces, std::uint32_t disk) {
  const Body& body = world_.state().bodies[disk];
  const Obstacles& obstacles = world_.obstacles();
  if (ahead_.size() <= pieces.size()) ahead_.resize(pieces.size() + 1);
  // Flat pieces go first, so that the processor can predict the branch on their shape.
  const auto is_a_face = [&](std::uint32_t piece) {
    return std::holds_alternative<FlatSurface>(obstacles[piece].surface);
  };
  const std::size_t faces = keep_if(pieces, ahead_.data(), is_a_face);
  keep_if(pieces, ahead_.data() + faces, std::not_fn(is_a_face));
  const std::size_t count = keep_if({ahead_.data(), pieces.size()}, ahead_.data(),
                                    [&](std::uint32_t piece) { return obstacles.may_meet(piece, body); });
  return obstacle_event(world_, disk, {ahead_.data(), count});
}

// On a parabola the nearest comes first, since a contact shortens the stretch and so spares those behind it.
void ObstacleSearch::test_in_turn(std::span<const std::uint32_t> pieces, std::uint32_t disk, Stretch stretch,
                                  Event& first) {
  const Obstacles& obstacles = world_.obstacles();
  ahead_.clear();
  for (const std::uint32_t piece : pieces) {
    if (stretch.may_touch(obstacles[piece])) ahead_.push_back(piece);
  }
  std::sort(ahead_.begin(), ahead_.end(), [&](std::uint32_t one, std::uint32_t other) {
    return stretch.along(obstacles[one]) < stretch.along(obstacles[other]);
  });
  for (const std::uint32_t& piece : ahead_) {
    if (first.time < stretch.until)
      stretch = Stretch(world_, disk, stretch.from, std::max(stretch.from, first.time));
    if (stretch.may_touch(obstacles[piece]))
      first = std::min(first, obstacle_event(world_, disk, {&piece, 1}));
  }
}

Event ObstacleSearch::first_ahead(std::uint32_t disk, double from, double until) {
  if (!tree_) tree_.emplace(world_.obstacles().tree());
  const Parabola flight = path_of(world_.state(), disk);
  Event first = obstacle_event(world_, disk, world_.obstacles().rings());
  const double speed = length(flight.at(from).velocity);
  // The time to go a stride, were the acceleration along the way.
  const double pace = speed + std::sqrt(speed * speed + 2 * length(flight.acceleration) * stride_);
  const double first_span = std::max(2 * stride_ / pace, tolerance::shortest_stretch * until);
  double start = from;
  for (double span = first_span;; span *= 2) {
    const double end = std::min({start + span, until, std::max(start, first.time)});
    const Stretch stretch(world_, disk, start, end);
    const auto distance = [stretch](Vec2 center, Vec2 half) { return stretch.distance(center, half); };
    if (flight.acceleration == Vec2{}) {
      first = std::min(first, first_in_line(tree_->collect(distance), disk));
    } else {
      test_in_turn(tree_->collect(distance), disk, stretch, first);
    }
    if (end >= std::min(until, first.time)) break;
    start = end;
  }
  // The stride grows by a tenth when it was too short, and shrinks by 3% when it was not. It settles where
  // about one search in four needs a second stretch.
  const double reached = std::min(until, first.time) - from;
  if (reached > first_span) stride_ *= 1.1;
  if (reached < first_span && first.time <= until)
    stride_ = std::max(stride_ * 0.97, world_.obstacles().least_radius());
  return first;
}

Event ObstacleSearch::first_among(std::span<const std::uint32_t> pieces, std::uint32_t disk, double from,
                                  double until) {
  if (pieces.size() > most_without_tree) return first_ahead(disk, from, until);
  if (acceleration_of(world_.state(), disk) == Vec2{}) return first_in_line(pieces, disk);
  Event first = obstacle_event(world_, disk, {});
  test_in_turn(pieces, disk, {world_, disk, from, until}, first);
  return first;
}

}  // namespace carom
