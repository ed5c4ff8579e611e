// A peg is a solid circle that disks meet from outside, or the end of a segment. For a straight flight, the
// exact times of a few pegs at once cost less than a filter that would rule most of them out.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "dynamics/world/world.hpp"
#include "physics/double2.hpp"

namespace carom {

class Pegs {
 public:
  static constexpr std::size_t group = 4;

  static bool is_one(const Piece& piece) {
    return piece.permeable == nullptr && std::holds_alternative<Convex>(piece.surface);
  }

  explicit Pegs(const Obstacles& obstacles) : least_radius_(obstacles.least_radius()) {
    constexpr double nowhere = std::numeric_limits<double>::quiet_NaN();  // which fails every comparison
    for (std::uint32_t piece = 0; piece < obstacles.size(); ++piece) {
      circles_.push_back(is_one(obstacles[piece]) ? std::get<Convex>(obstacles[piece].surface)
                                                  : Convex{{nowhere, nowhere}});
    }
  }

  // obstacle_event() for those of the pieces that are pegs, by the same operations but with no branch.
  [[nodiscard]] Event first_event(const Body& body, std::uint32_t disk,
                                  const std::array<std::uint32_t, group>& pieces) const {
    const Double2 front = times_at(body, circles_[pieces[0]], circles_[pieces[1]]);
    const Double2 back = times_at(body, circles_[pieces[2]], circles_[pieces[3]]);
    const Double2 lesser = front < back ? front : back;
    const double time = std::min(lesser[0], lesser[1]);
    // At a tie the lowest number goes first. Those that come later get all bits set.
    using Numbers [[gnu::vector_size(sizeof pieces)]] = std::uint32_t;
    const auto are_later = __builtin_shufflevector(reinterpret_cast<Numbers>(front > time),
                                                   reinterpret_cast<Numbers>(back > time), 0, 2, 4, 6);
    const Numbers numbers = __builtin_bit_cast(Numbers, pieces) | are_later;
    const std::uint32_t first = std::min(std::min(numbers[0], numbers[1]), std::min(numbers[2], numbers[3]));
    return {time, link_to(disk), disk, 0, target(EventType::obstacle, first)};
  }

 private:
  // In each lane, time_to_circle() and then rounded_down().
  [[nodiscard]] Double2 times_at(const Body& body, const Convex& one, const Convex& two) const {
    const Double2 x = body.position.x - firsts(to_lanes(one.center), to_lanes(two.center));
    const Double2 y = body.position.y - seconds(to_lanes(one.center), to_lanes(two.center));
    const Vec2 v = body.velocity;
    const Double2 reach = Double2{one.radius, two.radius} + std::max(body.radius, least_radius_);
    const Double2 closing = -(x * v.x + y * v.y);
    const Double2 gap = (x * x + y * y) - reach * reach;
    const Double2 miss = x * v.y - y * v.x;
    const Double2 discriminant = dot(v, v) * (reach * reach) - miss * miss;
    const Double2 squared = magnitudes(discriminant);
    const Double2 delay =
        (gap > 0 ? gap : Double2{}) / (Double2{std::sqrt(squared[0]), std::sqrt(squared[1])} + closing);
    const Double2 scale = (magnitudes(x) + magnitudes(y)) * taxicab_length(v);
    const Int2 meets = (closing > tolerance::rounding_of_speeds * scale) & ((discriminant > 0) | (gap <= 0));
    const Double2 time = body.time + delay;
    // True is −1, and the next number down has the next bits down.
    const auto rounded = reinterpret_cast<Double2>(reinterpret_cast<Int2>(time) + (time - body.time > delay));
    return meets ? rounded : Double2{never, never};
  }

  double least_radius_;
  std::vector<Convex> circles_;  // by piece
};

}  // namespace carom
