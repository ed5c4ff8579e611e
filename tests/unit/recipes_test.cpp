#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "carom/scene_json.hpp"
#include "geometry/shapes.hpp"
#include "physics/random.hpp"
#include "recipes/expand.hpp"
#include "scene/validate/fit.hpp"
#include "scene/validate/overlaps.hpp"

namespace carom {
namespace {

Start fitted(const Scene& scene) {
  Start start = expand(scene);
  EXPECT_NO_THROW(check_fit(start.surroundings, start.particles)) << to_json(scene);
  return start;
}

Start fitted(std::string_view json) { return fitted(parse_scene(json, "test")); }

Scene gas_scene(std::uint64_t disks, double packing, double aspect, int periodic_axes, Gas::Start start) {
  Scene scene;
  scene.box.emplace().periodic = {(periodic_axes & 1) != 0, (periodic_axes & 2) != 0};
  Gas& gas = scene.gases.emplace_back();
  gas.disks = disks;
  gas.packing = packing;
  gas.aspect = aspect;
  gas.start = start;
  return scene;
}

double distance(const Particle& a, const Particle& b, Vec2 period) {
  Vec2 offset = b.position - a.position;
  for (int axis = 0; axis < 2; ++axis) {
    if (period[axis] > 0) offset[axis] = std::remainder(offset[axis], period[axis]);
  }
  return length(offset);
}

TEST(Overlaps, TheTreeFindsWhatAllPairsFind) {
  for (const Vec2 period : {Vec2{}, Vec2{10, 0}, Vec2{10, 10}}) {
    Random random(1, Random::Purpose::example, 0);
    std::vector<Particle> disks(300);
    for (Particle& disk : disks) {
      disk.position = random.uniform() * 10;
      disk.radius = random.uniform().x < 0.1 ? 0 : 4 * std::pow(1e-4, random.uniform().x);
    }
    std::multiset<std::pair<std::uint32_t, std::uint32_t>> expected;
    for (std::uint32_t j = 0; j < disks.size(); ++j) {
      for (std::uint32_t i = 0; i < j; ++i) {
        if (distance(disks[i], disks[j], period) < disks[i].radius + disks[j].radius) expected.emplace(i, j);
      }
    }
    decltype(expected) found;
    for_each_overlap(disks, tree_of(disks), period, [&](const Overlap& overlap) {
      found.emplace(overlap.first, overlap.second);
      return true;
    });
    EXPECT_GT(expected.size(), 100);
    EXPECT_EQ(found, expected);
  }
}

TEST(Overlaps, TouchingIsRelativeToTheContactDistance) {
  for (const double unit : {1e-10, 1.0, 1e10}) {
    const auto pair = [&](double apart) {
      return std::vector<Particle>{{{}, {}, unit / 2, 1, 0}, {{unit * apart, 0}, {}, unit / 2, 1, 0}};
    };
    EXPECT_NO_THROW(check_fit(Scene(), pair(1 - 0.9e-9)));
    EXPECT_THROW(check_fit(Scene(), pair(1 - 1.1e-9)), InputError);
  }
}

TEST(Gas, AnyNumberOfDisksFitsAnyBox) {
  for (int axes = 0; axes < 4; ++axes) {
    for (std::uint64_t disks = 1; disks < 130; ++disks) {
      const double packing = disks < 20 ? 0.3 : 0.58;
      for (const double aspect : {0.4, 1.0, 1.7})
        fitted(gas_scene(disks, packing, aspect, axes, Gas::Start::lattice));
      fitted(gas_scene(disks, 0.25, 1, axes, Gas::Start::random));
    }
    fitted(gas_scene(4999, 0.87, 1, axes, Gas::Start::automatic));
    fitted(gas_scene(4999, 0.5, 1, axes, Gas::Start::random));
  }
}

TEST(Gas, GrowthReachesDensePackings) {
  for (int axes = 0; axes < 4; ++axes) {
    fitted(gas_scene(72, 0.7, 1, axes, Gas::Start::random));
    Scene mixture = gas_scene(100, 0.8, 1, axes, Gas::Start::random);
    mixture.gases.push_back(mixture.gases[0]);
    mixture.gases[1].radius = 0.7;
    if (axes % 2 == 1) mixture.gases[1].start = Gas::Start::automatic;
    fitted(mixture);
  }
  fitted(R"({"box": {"min": [0, 0], "max": [20, 20]}, "disks": [{"position": [5, 5], "radius": 3}],
             "obstacles": [{"circle": {"center": [14, 14], "radius": 2}}],
             "gas": {"disks": 300, "start": "random"}})");
}

// The densest packing of five disks in a square covers 0.6738 of it.
TEST(Gas, AnImpossiblePackingIsRefusedWithTheOneReached) {
  try {
    expand(gas_scene(5, 0.75, 1, 0, Gas::Start::random));
    FAIL();
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find("reached 0.673"), std::string::npos) << error.what();
  }
}

TEST(Gas, AnEvenSquareMakesThePerfectTriangularLattice) {
  const double pitch = std::sqrt(std::numbers::pi / (2 * std::numbers::sqrt3 * 0.9));
  for (const std::uint64_t side : {4, 6, 14}) {
    const Start start = fitted(gas_scene(side * side, 0.9, 0.8660254037844386, 3, Gas::Start::lattice));
    for (const Particle& disk : start.particles) {
      const auto is_neighbor = [&](const Particle& other) {
        return std::abs(distance(disk, other, periods(start.surroundings)) - pitch) < 1e-12;
      };
      ASSERT_EQ(std::count_if(start.particles.begin(), start.particles.end(), is_neighbor), 6);
    }
  }
}

TEST(Gas, TemperatureAndPackingAreExactAndPeriodicMomentumIsZero) {
  for (int axes = 0; axes < 4; ++axes) {
    Scene scene = gas_scene(101, 0.3, 1, axes, Gas::Start::automatic);
    scene.density = 1e-20;
    scene.gases[0].temperature = 3;
    scene.gases.resize(3, scene.gases[0]);
    scene.gases[1].max_radius = 2;
    scene.gases[2].velocities = Gas::Velocities::equal_speed;
    const Start start = fitted(scene);
    double energy = 0;
    double covered = 0;
    Vec2 momentum;
    for (const Particle& disk : start.particles) {
      energy += disk.mass * dot(disk.velocity, disk.velocity) / 2;
      covered += std::numbers::pi * disk.radius * disk.radius;
      momentum = momentum + disk.velocity * disk.mass;
    }
    const Vec2 size = start.surroundings.box.value().bounds.value().max;
    EXPECT_NEAR(covered / (size.x * size.y), 0.3, 1e-14);
    EXPECT_NEAR(energy / (axes == 3 ? 302 : 303), 3, 1e-13);
    for (int axis = 0; axis < 2; ++axis) EXPECT_EQ(std::abs(momentum[axis]) < 1e-22, (axes >> axis & 1) == 1);
    const double speed = length(start.particles.back().velocity);
    for (std::size_t i = 202; i < 303; ++i)
      EXPECT_NEAR(length(start.particles[i].velocity) / speed, 1, 1e-14);
  }
}

// In the plane, a share 1/e of Maxwell's disks has more than the mean energy.
TEST(Gas, SpeedsAreMaxwells) {
  const Start start = expand(gas_scene(40000, 0.3, 1, 0, Gas::Start::lattice));
  const auto fast = std::count_if(start.particles.begin(), start.particles.end(),
                                  [](const Particle& disk) { return dot(disk.velocity, disk.velocity) > 2; });
  EXPECT_NEAR(static_cast<double>(fast) / 40000, 1 / std::numbers::e, 0.008);
}

TEST(Gas, MixturesAreMixedAndGoAroundWhatIsThere) {
  for (const char* kind : {"lattice", "random"}) {
    const Start start = fitted(parse_scene(R"({
      "box": {"min": [0, 0], "max": [40, 40], "periodic": [true, false]},
      "disks": [{"position": [1, 20], "radius": 6}],
      "obstacles": [{"segment": [[30, 5], [50, 12]]}, {"circle": {"center": [20, 30], "radius": 4}}],
      "gas": [{"disks": 300, "radius": 0.4}, {"disks": 300},
              {"disks": 30, "region": {"min": [10, 0], "max": [20, 10]}}]})",
                                           "test", {{"gas.start", kind}}));
    const auto low = std::count_if(&start.particles[1], &start.particles[301],
                                   [](const Particle& disk) { return disk.position.y < 20; });
    EXPECT_NEAR(static_cast<double>(low), 145, 35);
    for (std::size_t i = 601; i < 631; ++i) {
      EXPECT_LE(largest_coordinate(start.particles[i].position - Vec2{15, 5}), 4.5);
    }
  }
}

TEST(Gas, FillsARingATightBoxAndAChannel) {
  fitted(R"({"obstacles": [{"ring": {"center": [3, 4], "radius": 20}}], "gas": {"disks": 1200}})");
  fitted(R"({"box": {"min": [0, 0], "max": [3, 3]}, "gas": {"disks": 9}})");
  fitted(R"({"box": {"min": [0, 0], "max": [1, 50]}, "gas": {"disks": 50}})");
  fitted(R"({"box": {"min": [0, 0], "max": [1, 1]}, "gas": {"disks": 500, "radius": 0}})");
}

}  // namespace
}  // namespace carom
