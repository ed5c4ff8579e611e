// When a disk that is accelerated meets a circle.
#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <utility>

#include "physics/double2.hpp"
#include "physics/surfaces.hpp"

namespace carom {
namespace {

// Each step squares the error, so after one this small only rounding is left.
template <class Step>
double converge(double time, Step better) {
  for (int step = 0; step < 6; ++step) {
    const double before = std::exchange(time, better(time));
    if (!(std::abs(time - before) > tolerance::newton_step * time)) break;
  }
  return time;
}

// The last time in [early, late] at which `holds` is still true, given that it is at `early`.
//
// Each halving would have to wait for its verdict. So it goes by a guess at the answer, which `better`
// improves, and the verdict only confirms that. The guess never changes the result. Vectors make the choice
// without a branch.
template <class Predicate, class Step>
double bisect(double early, double late, Predicate holds, Step better) {
  Double2 low{early, early};
  Double2 high{late, late};
  const auto guess_from = [&](double time) {
    const double found = better(better(better(time)));
    return Double2{found, found};
  };
  Double2 guess = guess_from(early + (late - early) / 16);
  for (int step = 0; step < 80; ++step) {
    const Double2 middle = 0.5 * (low + high);
    if (middle[0] <= low[0] || middle[0] >= high[0]) break;
    auto is_early = middle < guess;
    if (holds(middle[0]) != (is_early[0] != 0)) [[unlikely]] {
      is_early = ~is_early;
      if (high[0] - low[0] > tolerance::bisection_near_its_end * high[0]) guess = guess_from(middle[0]);
    }
    low = is_early ? middle : low;
    high = is_early ? high : middle;
  }
  return low[0];
}

// With p(t) = r + v t + g t² / 2, a parabola's gap to a circle is the quartic f = side (p·p − reach²),
// where side is 1 outside and −1 inside. Its slope and its slope's slope are
//
//   f′ = 2 side p·p′          f″ = 2 side (3/2 g·g t² + 3 v·g t + v·v + r·g)
//
// Between the roots of f″ the slope is monotonic, so f falls on one interval at most. The contact lies in
// the first such interval on which f reaches zero.
class GapToCircle {
 public:
  GapToCircle(Motion start, double reach, Vec2 gravity, double side)
      : start_(start), gravity_(gravity), reach_(reach), side_(side) {}

  [[nodiscard]] double first_contact(const Search& search) const {
    const std::array<double, 4> cuts = monotonic_pieces(search.limit);
    for (std::size_t piece = 0; piece + 1 < cuts.size(); ++piece) {
      const double contact = contact_between(cuts[piece], cuts[piece + 1]);
      if (contact != never && search.counts(contact)) return contact;
    }
    return never;
  }

 private:
  [[nodiscard]] double contact_between(double early, double late) const {
    if (early >= late) return never;
    const bool falls_early = falls(early);
    const bool falls_late = falls(late);
    if (!falls_early && !falls_late) return never;
    if (side_ > 0 && falls_early) {
      if (const std::optional<double> known = foregone_contact(early, late, falls_late)) return *known;
    }
    const auto is_falling = [&](double t) { return falls(t); };
    const auto is_clear = [&](double t) { return clear(t); };
    const auto turn = [&](double t) { return to_turn(t); };
    const auto touch = [&](double t) { return to_touch(t); };
    if (!falls_early) early = bisect(early, late, std::not_fn(is_falling), turn);
    if (!falls_late) late = bisect(early, late, is_falling, turn);
    if (!clear(early)) return early;
    return clear(late) ? never : bisect(early, late, is_clear, touch);
  }

  // What the bisections would give, where that is certain without them. Here f falls at first. If it then
  // rises it is convex. `noise` is far more than the rounding of f or of f′ anywhere in the interval.
  //
  // - A convex f lies above its tangent. If that stays above the noise, every time is clear.
  // - Let f be surely falling at the contact, and surely rising and negative at a later time. Then the first
  //   bisection ends between the two, and the second at a change of clear(). If there is only one, that is
  //   it.
  // - If a convex f falls to the end and is surely negative there, only that second bisection is made.
  [[nodiscard]] std::optional<double> foregone_contact(double early, double late, bool falls_late) const {
    const double speed = taxicab_length(start_.velocity) + taxicab_length(gravity_) * late;
    const double size = taxicab_length(start_.position) + speed * late;
    const double noise = tolerance::noise_in_a_quartic * size * size;
    const double slope_noise = tolerance::noise_in_a_quartic * size * speed;
    const double guess = converge(early, [&](double t) { return to_touch(t); });
    const double turn_ahead = to_turn(guess) - guess;  // positive where f falls and is convex
    const double beyond = falls_late ? late : std::min(guess + 1.5 * turn_ahead, late);
    if (guess > early * (1 + tolerance::noise_in_a_quartic) && guess > tolerance::earliest_guess * late &&
        turn_ahead > 0 && guess < beyond && slope(guess) < -slope_noise &&
        (falls_late || slope(beyond) > slope_noise) && gap(beyond) < -noise)
      return only_change_near(guess);
    if (falls_late) return std::nullopt;
    const double turn = converge(early, [&](double t) { return to_turn(t); });
    if (turn >= early && turn <= late && gap(turn) - std::abs(slope(turn)) * (late - early) > noise)
      return never;
    return std::nullopt;
  }

  // Tries every time around the guess, outwards, until f is too far from 0 on both sides for rounding to
  // change its sign, there or beyond. With ε = 2⁻⁵³ and the way W = (|v| + |g| t / 2) t, a position is off by
  // at most ε (3 W + |p|), and so f by ε |p| (6 W + 4 |p|). A value that is twice that settles its side.
  [[nodiscard]] std::optional<double> only_change_near(double guess) const {
    constexpr int most_tried = 256;  // times to each side; beyond that, the bisections are quicker
    const double way = (length(start_.velocity) + taxicab_length(gravity_) * guess / 2) * guess;
    const double sure = std::numeric_limits<double>::epsilon() * reach_ * (6.25 * way + 4.25 * reach_);
    // From one time to the next f changes by no more than this.
    const double change = std::numeric_limits<double>::epsilon() * guess * std::abs(slope(guess));
    if (2 * sure > most_tried * change) return std::nullopt;
    const auto gaps = [&](Int2 bits) {
      const auto t = reinterpret_cast<Double2>(bits);
      const Double2 x = start_.position.x + (start_.velocity.x + gravity_.x * (0.5 * t)) * t;
      const Double2 y = start_.position.y + (start_.velocity.y + gravity_.y * (0.5 * t)) * t;
      return (x * x + y * y) - reach_ * reach_;
    };
    auto times = reinterpret_cast<Int2>(Double2{guess, guess});  // the next number has the next bits
    Int2 was_clear = gaps(times) > 0;
    Int2 clears{was_clear[0], 0};  // both count downwards, since true is −1
    Int2 changes{};
    for (int step = 0; step < most_tried; step += 4) {
      Double2 values{};
      for (int unrolled = 0; unrolled < 4; ++unrolled) {
        values = gaps(times += Int2{-1, 1});
        const Int2 is_clear = values > 0;
        changes += is_clear ^ was_clear;
        was_clear = is_clear;
        clears += is_clear;
      }
      if (changes[0] + changes[1] < -1) break;
      if (values[0] > sure && values[1] < -sure)
        return __builtin_bit_cast(double, times[0] - (clears[0] + clears[1]) - 1);
    }
    return std::nullopt;
  }

  // Newton's step for p·p′ = 0.
  [[nodiscard]] double to_turn(double t) const {
    const auto [p, v] = motion_after(start_, t, gravity_);
    return t - dot(p, v) / (dot(v, v) + dot(p, gravity_));
  }
  // The contact of the flight along the tangent, on the side that falls.
  [[nodiscard]] double to_touch(double t) const {
    const auto [p, v] = motion_after(start_, t, gravity_);
    const double gap = dot(p, p) - reach_ * reach_;
    return t + gap / (side_ * std::sqrt(std::max(dot(p, v) * dot(p, v) - dot(v, v) * gap, 0.0)) - dot(p, v));
  }

  // From the position, not from the quartic's coefficients, which cancel for a small circle far away.
  [[nodiscard]] Vec2 position(double t) const { return motion_after(start_, t, gravity_).position; }
  [[nodiscard]] double gap(double t) const {
    const Vec2 p = position(t);
    return side_ * (dot(p, p) - reach_ * reach_);
  }
  [[nodiscard]] double slope(double t) const {
    return 2 * side_ * dot(position(t), start_.velocity + gravity_ * t);
  }
  [[nodiscard]] bool clear(double t) const { return gap(t) > 0; }
  [[nodiscard]] bool falls(double t) const {
    const auto [p, v] = motion_after(start_, t, gravity_);
    return -side_ * dot(p, v) > tolerance::rounding_of_speeds * (taxicab_length(p) * taxicab_length(v));
  }

  [[nodiscard]] std::array<double, 4> monotonic_pieces(double limit) const {
    const auto [r, v] = start_;
    const double gg = dot(gravity_, gravity_);
    const double g = std::sqrt(gg);
    // From here on |g| t² / 2 − |v| t − |r| exceeds twice the reach: the disk is gone for good.
    const double end =
        std::min(limit, (length(v) + std::sqrt(dot(v, v) + 2 * g * (length(r) + 2 * reach_))) / g);
    const double middle = -dot(v, gravity_) / gg;
    const double spread_squared = middle * middle - (dot(v, v) + dot(r, gravity_)) / (1.5 * gg);
    const double spread = std::sqrt(std::max(spread_squared, 0.0));
    return {0, std::clamp(middle - spread, 0.0, end), std::clamp(middle + spread, 0.0, end), end};
  }

  Motion start_;
  Vec2 gravity_;
  double reach_;
  double side_;
};

}  // namespace

double first_contact_of_parabola(Motion disk, double reach, Vec2 gravity, double side, const Search& search) {
  return GapToCircle(disk, reach, gravity, side).first_contact(search);
}

}  // namespace carom
