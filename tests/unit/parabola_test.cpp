// The contact of a parabola with a circle is defined by plain halving. Guesses and shortcuts keep its bits.
#include "physics/surfaces.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "physics/random.hpp"
#include "random_scenes.hpp"

namespace carom::testing {
namespace {

template <class Predicate>
double halve(double early, double late, Predicate holds) {
  for (int step = 0; step < 80; ++step) {
    const double middle = 0.5 * (early + late);
    if (middle <= early || middle >= late) break;
    (holds(middle) ? early : late) = middle;
  }
  return early;
}

double contact_by_halving(Motion disk, double reach, Vec2 gravity, double limit) {
  const auto clear = [&](double t) {
    const Vec2 p = motion_after(disk, t, gravity).position;
    return dot(p, p) - reach * reach > 0;
  };
  const auto falls = [&](double t) {
    const auto [p, v] = motion_after(disk, t, gravity);
    return -dot(p, v) > tolerance::rounding_of_speeds * (taxicab_length(p) * taxicab_length(v));
  };
  const auto [r, v] = disk;
  const double gg = dot(gravity, gravity);
  const double g = std::sqrt(gg);
  const double end =
      std::min(limit, (length(v) + std::sqrt(dot(v, v) + 2 * g * (length(r) + 2 * reach))) / g);
  const double middle = -dot(v, gravity) / gg;
  const double spread =
      std::sqrt(std::max(middle * middle - (dot(v, v) + dot(r, gravity)) / (1.5 * gg), 0.0));
  const std::array cuts{0.0, std::clamp(middle - spread, 0.0, end), std::clamp(middle + spread, 0.0, end),
                        end};
  for (std::size_t piece = 0; piece < 3; ++piece) {
    double early = cuts[piece];
    double late = cuts[piece + 1];
    if (early >= late || (!falls(early) && !falls(late))) continue;
    if (!falls(early)) {
      early = halve(early, late, [&](double t) { return !falls(t); });
    } else if (!falls(late)) {
      late = halve(early, late, falls);
    }
    if (!clear(early)) return early;
    if (!clear(late)) return halve(early, late, clear);
  }
  return never;
}

// Each flight is traced back from a point on the circle or very near it, at any angle down to a tangent.
TEST(ContactTime, ParabolaHasTheBitsOfPlainHalving) {
  Random random(3, Random::Purpose::example, 0);
  const auto scale = [&](double least, double most) {
    return std::exp2(least + (most - least) * random.uniform().x);
  };
  Tally hits;
  for (std::uint64_t trial = 0; trial < trials(40'000); ++trial) {
    const double reach = scale(-20, 20);
    const double speed = scale(-20, 20);
    const Vec2 normal = random.direction();
    const double closing = trial % 3 == 0 ? scale(-30, 0) : random.uniform().x;
    const Vec2 velocity =
        (Vec2{-normal.y, normal.x} * std::sqrt(1 - closing * closing) - normal * closing) * speed;
    const Vec2 gravity =
        (trial % 2 == 0 ? Vec2{0, -1} : random.direction()) * (speed * speed / reach * scale(-16, 3));
    const Vec2 place = normal * (reach * (trial % 5 == 0 ? 1 + scale(-52, 0) : 1));
    const double delay = reach / speed * scale(-7, 9);
    const Motion disk = motion_after({place, velocity}, -delay, gravity);
    // On a table a flight may end soon after its contact.
    const double limit = trial % 7 < 3 ? delay * (1 + scale(trial % 7 == 0 ? -52 : -8, 4)) : never;
    const double expected = contact_by_halving(disk, reach, gravity, limit);
    ASSERT_EQ(first_contact_of_parabola(disk, reach, gravity, 1, {nullptr, limit}), expected) << trial;
    hits.count(expected != never && expected > 0);
  }
  EXPECT_TRUE(hits.at_least(0.5));
}

}  // namespace
}  // namespace carom::testing
