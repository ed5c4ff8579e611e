// The space that a gas has, and the means that depend on it.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "carom/experiment.hpp"
#include "carom/scene_json.hpp"
#include "random_scenes.hpp"

namespace carom {
namespace {

using std::numbers::pi;

Summary summary_of(Scene scene, double until) {
  Experiment experiment{Simulation(std::move(scene))};
  RunPlan plan;
  plan.until = until;
  return run(experiment, plan);
}

Scene scene_of(const std::string& fields) { return parse_scene(R"({"format": 1, )" + fields + "}", "test"); }
double area_of(const std::string& fields) { return take_reading(Simulation(scene_of(fields))).room.area; }

Estimate mean_on(const Summary& summary, std::string_view surface, std::string_view name) {
  for (const SurfaceMeans& each : summary.findings.surfaces) {
    for (const NamedEstimate& mean : each.means) {
      if (each.name == surface && mean.name == name) return mean.estimate;
    }
  }
  ADD_FAILURE() << surface << " has no " << name;
  return {};
}

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : bits_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * std::ldexp(double(bits_() >> 11U), -53);
  }
  Vec2 around(Vec2 centre, double reach) {
    return centre + Vec2{between(-reach, reach), between(-reach, reach)};
  }

 private:
  std::mt19937_64 bits_;
};

Gas points_around(Vec2 centre, double reach, std::uint64_t seed) {
  Gas gas;
  gas.disks = 40;
  gas.radius = 0;
  gas.temperature = 3;
  gas.seed = seed;
  gas.region = Bounds{centre - Vec2{reach, reach}, centre + Vec2{reach, reach}};
  return gas;
}

// A star with a peg and a loose baffle in it and litter around it, in the open plane, a box or a torus.
TEST(Enclosure, AnIdealGasHasNkTOverAInRandomPolygons) {
  for (std::uint64_t seed = 0; seed < testing::trials(90); ++seed) {
    Dice dice(seed);
    const double unit = std::pow(10.0, dice.between(-3, 3));
    const Vec2 centre = dice.around({}, 30 * unit);
    Scene scene;
    if (seed % 3 > 0) {
      const Vec2 half{12 * unit, 14 * unit};
      scene.box = Box{Bounds{centre - half, centre + half}, {seed % 3 == 2, seed % 6 == 2}};
    }
    std::vector<Vec2> corners(std::size_t(dice.between(5, 30)));
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const double angle = 2 * pi * (double(index) + dice.between(0, 0.4)) / double(corners.size());
      corners[index] = Vec2{std::cos(angle), std::sin(angle)} * (dice.between(4, 9) * unit);
    }
    const double peg = dice.between(0.1, 0.6) * unit;
    double area = -pi * peg * peg;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const Vec2 next = corners[(index + 1) % corners.size()];
      area += cross(corners[index], next) / 2;
      scene.obstacles.emplace_back(Segment{centre + corners[index], centre + next});
      scene.obstacles.emplace_back(Segment{centre + next, centre + next * 1.2});
    }
    scene.obstacles.emplace_back(Circle{centre + Vec2{1.5 * unit, 0}, peg});
    scene.obstacles.emplace_back(Segment{centre + corners[0] * 0.7, centre + corners[0]});
    scene.gases = {points_around(centre, 0.5 * unit, seed)};

    const Measurements found = summary_of(scene, 100 * unit).measurements;
    ASSERT_TRUE(found[Quantity::pressure] && found[Quantity::area]) << seed;
    EXPECT_NEAR(found[Quantity::area]->value / area, 1, 1e-9) << seed;
    const double ideal = 40 * found[Quantity::temperature]->value / area;
    EXPECT_NEAR(found[Quantity::pressure]->value / ideal, 1, 1e-9) << seed;
    EXPECT_NEAR(found[Quantity::temperature]->value, 3, seed % 3 == 2 ? 0.15 : 1e-9) << seed;
  }
}

// Here no formula gives the area. But the headline is N kT / A, while a surface's pressure is counted from
// its hits and its length within reach. On the grid, curves touch, coincide and end on each other.
TEST(Enclosure, AmongRandomObstaclesTheHitsBearOutTheHeadline) {
  testing::Tally agreed;
  for (std::uint64_t seed = 0; seed < testing::trials(48); ++seed) {
    Dice dice(seed);
    const auto snapped = [&](double value) { return seed % 2 == 0 ? std::round(value) : value; };
    const auto somewhere = [&] { return Vec2{snapped(dice.between(0, 10)), snapped(dice.between(0, 10))}; };
    const Vec2 start{4.3, 4.6};
    Scene scene;
    scene.box = Box{Bounds{{0, 0}, {10, 10}}, {seed % 3 > 0, seed % 3 > 1}};
    scene.obstacles.emplace_back(Circle{start + Vec2{0.25, 0}, 0.15}, ObstacleTraits{"peg"});
    while (scene.obstacles.size() < 12) {
      const Vec2 from = somewhere();
      const Vec2 to = somewhere();
      const Obstacle obstacle = scene.obstacles.size() % 2 == 0
                                    ? Obstacle(Segment{from, to})
                                    : Circle{from, snapped(dice.between(0.6, 2.4))};
      if (from != to && testing::clearance(obstacle, start) > 0.5) scene.obstacles.push_back(obstacle);
    }
    scene.gases = {points_around(start, 0.02, seed)};
    const Summary summary = summary_of(scene, 1000);
    ASSERT_TRUE(summary.measurements[Quantity::pressure]) << seed;
    const Estimate on_peg = mean_on(summary, "peg", "pressure_outside");
    const double headline = summary.measurements[Quantity::pressure]->value;
    EXPECT_NEAR(on_peg.value / headline, 1, 0.35) << seed;
    agreed.count(std::abs(on_peg.value - headline) < 3 * on_peg.error.value_or(0));
  }
  EXPECT_TRUE(agreed.at_least(0.85));  // a nearly closed corner takes longer than this run to fill
}

TEST(Enclosure, HasTheAreasOfClosedForms) {
  const std::string box = R"("box": {"min": [0, 0], "max": [10, 10]}, )";
  const std::string torus = R"("box": {"min": [0, 0], "max": [10, 10], "periodic": true}, )";
  const std::string point = R"("disks": [{"position": [1, 5], "radius": 0}], "obstacles": )";
  const auto circle = [](const char* centre, const char* radius) {
    return std::string(R"({"circle": {"center": [)") + centre + R"(], "radius": )" + radius + "}}";
  };
  EXPECT_NEAR(area_of(box + point + R"([{"segment": [[4, 0], [4, 10]]}])"), 40, 1e-9);
  EXPECT_NEAR(area_of(box + point + R"([{"segment": [[4, 0], [4, 9.999]]}])"), 100, 1e-9);
  EXPECT_NEAR(area_of(box + point + R"([{"segment": [[0, 0], [10, 0]]}, {"segment": [[-5, 0], [3, 0]]}])"),
              100, 1e-9);
  EXPECT_NEAR(area_of(box + point + "[" + circle("5, 0", "3") + "]"), 100 - 4.5 * pi, 1e-9);
  EXPECT_NEAR(area_of(box + point + "[" + circle("5, 2.5", "2.5") + ", " + circle("5, 7.5", "2.5") + "]"),
              50 - 6.25 * pi, 1e-6);
  EXPECT_NEAR(area_of(box + point + "[" + circle("5, 5", "1") + ", " + circle("6, 5", "1") + "]"),
              100 - 4 * pi / 3 - std::sqrt(3) / 2, 1e-9);
  EXPECT_NEAR(area_of(torus + point + "[" + circle("0, 0", "3") + "]"), 100 - 9 * pi, 1e-9);
  EXPECT_NEAR(area_of(torus + point + R"([{"segment": [[3, 0], [3, 10]]}, {"segment": [[7, 0], [7, 10]]}])"),
              60, 1e-9);
  EXPECT_NEAR(area_of(torus + point + R"([{"segment": [[0, 0], [0, 10]]}, {"segment": [[7, 0], [7, 10]]}])"),
              70, 1e-9);
  EXPECT_NEAR(area_of(point + R"([{"ring": {"center": [0, 0], "radius": 6}}, )" + circle("0, 0", "2") + "]"),
              32 * pi, 1e-9);
  EXPECT_EQ(area_of(point + "[" + circle("0, 0", "2") + "]"), 0);
}

TEST(Enclosure, AGapThatNoDiskFitsThroughIsClosed) {
  const auto behind_a_sieve = [](const std::string& radius) {
    return area_of(
        R"("box": {"min": [0, 0], "max": [10, 10]}, "disks": [{"position": [1, 5], "radius": )" + radius +
        R"(}], "obstacles": [{"segment": [[4, 0.5], [4, 4.6]]}, {"segment": [[4, 5.4], [4, 10]]}])");
  };
  EXPECT_NEAR(behind_a_sieve("0.5"), 40, 1e-9);
  EXPECT_NEAR(behind_a_sieve("0.3"), 100, 1e-9);
}

TEST(Enclosure, FollowsAPistonAndADividerThatIsTakenOut) {
  const Summary summary =
      summary_of(scene_of(R"("box": {"min": [0, 0], "max": [10, 10], "wall_velocity": {"left": -0.01}},
      "gas": {"disks": 30, "radius": 0, "region": {"min": [1, 1], "max": [3, 9]}},
      "obstacles": [{"segment": [[4, 0], [4, 10]]}], "changes": [{"time": 50, "remove_obstacle": 0}])"),
                 100);
  EXPECT_NEAR(summary.measurements[Quantity::area]->value, (40 + 100) / 2.0 + 5, 1e-9);
}

// It crosses a width of 3 at the speed 3, with the momentum 6, so it hits each side every 2 units of time.
TEST(Surfaces, TakeTheMomentumOfALoneDisk) {
  const Summary summary = summary_of(scene_of(R"("box": {"min": [0, 0], "max": [9, 5]},
      "disks": [{"position": [2, 1], "velocity": [3, 0], "mass": 2}],
      "obstacles": [{"name": "divider", "segment": [[4, -5], [4, 10]]}])"),
                                     1000);
  EXPECT_EQ(summary.findings.surfaces.back().hits, 500U);
  EXPECT_NEAR(mean_on(summary, "divider", "force_x").value, 6, 1e-9);
  EXPECT_NEAR(mean_on(summary, "divider", "pressure_left").value, 6 / 5.0, 1e-9);
  EXPECT_EQ(mean_on(summary, "divider", "pressure_right").value, 0);
  EXPECT_NEAR(mean_on(summary, "left", "force_x").value, -6, 1e-9);
  EXPECT_NEAR(mean_on(summary, "left", "pressure").value, 6 / 5.0, 1e-9);
}

TEST(Surfaces, CarryTheWeightOfAGasAndPassOnItsHeat) {
  const Summary summary = summary_of(scene_of(R"("gravity": [0, -0.1], "gas": {"disks": 30},
      "box": {"min": [0, 0], "max": [10, 20], "wall_temperature": {"left": 2, "right": 1}})"),
                                     5000);
  EXPECT_NEAR(mean_on(summary, "bottom", "force_y").value + mean_on(summary, "top", "force_y").value, -3,
              0.1);
  const double in = mean_on(summary, "left", "heat").value;
  EXPECT_GT(in, 0.1);
  EXPECT_NEAR(in + mean_on(summary, "right", "heat").value, summary.ledger.heat / 5000, 1e-9);
}

// By the virial theorem the force on a ring is 2 A P / R, where P is the mean over its area.
TEST(Surfaces, ARingBearsThePressureOfTheDisksInside) {
  const Summary summary = summary_of(
      scene_of(
          R"("gas": {"disks": 60}, "obstacles": [{"name": "rim", "ring": {"center": [3, 1], "radius": 7}}])"),
      2000);
  const double swirl = summary.energy() - 60 * summary.measurements[Quantity::temperature]->value;
  EXPECT_NEAR(mean_on(summary, "rim", "pressure_inside").value,
              summary.measurements[Quantity::pressure]->value + swirl / (49 * pi), 0.002);
}

}  // namespace
}  // namespace carom
