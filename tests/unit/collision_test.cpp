#include "carom/collision.hpp"

#include <gtest/gtest.h>

#include "physics/random.hpp"
#include "physics/surfaces.hpp"

namespace carom {
namespace {

TEST(Collision, EqualMassesPartAtRightAngles) {
  const auto [first, second] = collide({0.8, 0.6}, {1, 0}, {0, 0}, 1, 1);
  EXPECT_NEAR(dot(first, second), 0, 1e-15);
  EXPECT_NEAR(second.x, 0.64, 1e-15);
  EXPECT_NEAR(second.y, 0.48, 1e-15);
}

TEST(Collision, PartingPairAndZeroOffsetComeBackUnchanged) {
  for (const Vec2 p : {Vec2{-1, 0}, Vec2{0, 0}, Vec2{0, 1}}) {
    const auto [first, second] = collide(p, {1, 0}, {-2, 0}, 1, 3);
    EXPECT_EQ(first, (Vec2{1, 0}));
    EXPECT_EQ(second, (Vec2{-2, 0}));
  }
}

TEST(Collision, InfiniteMassIsAMirrorAndTwoShareTheChange) {
  const Velocities mirror = collide({1, 0}, {1, 0}, {0, 3}, infinite_mass, 5);
  EXPECT_EQ(mirror.first, (Vec2{1, 0}));
  EXPECT_EQ(mirror.second, (Vec2{2, 3}));
  const Velocities both = collide({1, 0}, {1, 0}, {0, 0}, infinite_mass, infinite_mass);
  EXPECT_EQ(both.first, (Vec2{0, 0}));
  EXPECT_EQ(both.second, (Vec2{1, 0}));
}

TEST(Collision, KeepsMomentumAndScalesTheClosingSpeed) {
  Random random(1, Random::Purpose::example, 0);
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec2 v1 = random.normal();
    const Vec2 v2 = random.normal();
    Vec2 p = random.normal();
    if (dot(v2 - v1, p) > 0) p = -p;
    const auto [m1, m2] = random.uniform();
    const double e = random.uniform().x;
    const auto [w1, w2] = collide(p, v1, v2, m1, m2, e);
    EXPECT_NEAR(length(w1 * m1 + w2 * m2 - v1 * m1 - v2 * m2), 0, 1e-14);
    EXPECT_NEAR(dot(w2 - w1, p), -e * dot(v2 - v1, p), 1e-13);
    EXPECT_NEAR(cross(w1, p), cross(v1, p), 1e-13);
  }
}

TEST(ContactTime, FollowsFromTheTriangleAtContact) {
  EXPECT_DOUBLE_EQ(time_to_contact({2, 0.6}, {-1, 0}, 1), 1.2);
  EXPECT_EQ(time_to_contact({2, 1.5}, {-1, 0}, 1), never);
  EXPECT_EQ(time_to_contact({2, 0}, {1, 0}, 1), never);
  EXPECT_EQ(time_to_contact({0.9, 0}, {-1, 0}, 1), 0);
}

TEST(ContactTime, KeepsItsDigitsForSmallDisksFarApart) {
  EXPECT_NEAR(time_to_contact({1000, 1.2e-6}, {-1, 0}, 2e-6), 1000 - 1.6e-6, 1e-12);
}

TEST(ContactTime, DiskInsideAFloorMeetsItAtTheTopOfItsArc) {
  EXPECT_DOUBLE_EQ(time_to_close(5, 0, -10), 1);
  EXPECT_DOUBLE_EQ(time_to_close(-1, 2, -10), 0.2);
  EXPECT_EQ(time_to_close(1, -1, 1), never);
}

// The search is checked against small steps along the parabola.
TEST(ContactTime, ParabolaMeetsACircleWhereItFirstTouches) {
  Random random(2, Random::Purpose::example, 0);
  int hits = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Motion disk{random.direction() * (1 + 2 * random.uniform().x), random.normal() * 2};
    const Vec2 gravity = random.direction() * 2;
    const auto distance = [&](double t) {
      return length(disk.position + (disk.velocity + gravity * (t / 2)) * t);
    };
    const double time = time_to_circle(disk, 1, gravity);
    for (int step = 0; step < 1000 && step * 0.01 < time; ++step)
      ASSERT_GT(distance(step * 0.01), 1) << trial;
    if (time == never) continue;
    ++hits;
    EXPECT_NEAR(distance(time), 1, 1e-13);
  }
  EXPECT_GT(hits, 200);
}

// The known-answer vectors that come with the Random123 library.
TEST(Random, PhiloxGivesThePublishedVectors) {
  using Words = std::array<std::uint32_t, 4>;
  EXPECT_EQ(philox({0, 0, 0, 0}, {0, 0}), (Words{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(philox({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0}),
            (Words{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST(Random, PortableLogAgreesWithTheLibrary) {
  for (const double x : {1e-300, 1e-9, 0.3, 0.7071, 0.999999, 1.0, 1.4142, 2.0, 12345.678}) {
    EXPECT_NEAR(portable_log(x), std::log(x), 1e-15 * std::abs(std::log(x)));
  }
}

}  // namespace
}  // namespace carom
