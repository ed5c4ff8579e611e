// Obstacles, walls, gravity and restitution against closed forms.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "carom/scene_json.hpp"
#include "carom/simulation.hpp"
#include "dynamics/changes/schedule.hpp"
#include "dynamics/state/flights.hpp"
#include "geometry/curves.hpp"
#include "physics/random.hpp"
#include "random_scenes.hpp"
#include "scene/kinds.hpp"
#include "scene/walls.hpp"
#include "simulation/parts.hpp"

namespace carom::testing {
namespace {

using std::numbers::pi;

Simulation simulate(const char* json) { return Simulation(parse_scene(json, "test")); }

// The shifts to the neighbouring periodic images, after a shift of nothing.
std::vector<Vec2> image_shifts(const Scene& scene) {
  std::vector<Vec2> shifts{{}};
  for (int axis = 0; axis < 2 && scene.box; ++axis) {
    if (!scene.box->periodic[axis]) continue;
    Vec2 period;
    period[axis] = scene.box->bounds->max[axis] - scene.box->bounds->min[axis];
    for (const Vec2 shift : std::vector(shifts))
      shifts.insert(shifts.end(), {shift - period, shift + period});
  }
  return shifts;
}

void expect_inside_walls_and_clear_of_obstacles(const Simulation& simulation, double slack) {
  const Scene scene = simulation.surroundings();
  const std::vector<Vec2> shifts = image_shifts(scene);
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    for (int axis = 0; axis < 2 && scene.box; ++axis) {
      const double room = scene.box->periodic[axis] ? 0 : disk.radius;
      ASSERT_GE(disk.position[axis], scene.box->bounds->min[axis] + room - slack);
      ASSERT_LE(disk.position[axis], scene.box->bounds->max[axis] - room + slack);
    }
    for (const Obstacle& obstacle : scene.obstacles) {
      if (!is_solid(obstacle)) continue;
      const std::size_t images = std::holds_alternative<Ring>(obstacle.shape) ? 1 : shifts.size();
      for (std::size_t image = 0; image < images; ++image) {
        ASSERT_GE(clearance(obstacle, disk.position + shifts[image]), disk.radius - slack)
            << "disk " << disk.number;
      }
    }
  }
}

// Of dividers and of closed curves, from one event to the next.
void expect_same_sides(const Simulation& before, const Simulation& after) {
  const auto sides_of = [](const Simulation& simulation) {
    const Scene scene = simulation.surroundings();
    std::vector<ObstacleShape> lines;
    for (const Segment& divider : dividers_of(scene)) lines.emplace_back(divider);
    for (const Obstacle& obstacle : scene.obstacles) {
      if (is_thin(obstacle.shape) && is_closed(obstacle.shape) && is_solid(obstacle) &&
          periods(scene) == Vec2{})
        lines.push_back(obstacle.shape);
    }
    std::vector<PassRule::Side> sides;
    for (const ObstacleShape& line : lines) {
      for (std::size_t index = 0; index < simulation.size(); ++index)
        sides.push_back(side_of(line, simulation.disk(index).position));
    }
    return sides;
  };
  const bool has_same_disks =
      before.size() == after.size() && before.totals().emitted == after.totals().emitted;
  if (has_same_disks) {
    ASSERT_EQ(sides_of(before), sides_of(after));
  }
}

void expect_disks_apart_and_bonds_unstretched(const Simulation& simulation, double slack) {
  const Scene scene = simulation.surroundings();
  const auto distance = [&](Vec2 offset) {
    for (int axis = 0; axis < 2 && scene.box; ++axis) {
      if (!scene.box->periodic[axis]) continue;
      offset[axis] =
          std::remainder(offset[axis], scene.box->bounds->max[axis] - scene.box->bounds->min[axis]);
    }
    return length(offset);
  };
  std::vector<DiskState> disks;
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    for (std::size_t other = 0; other < index && !scene.allow_overlap; ++other) {
      if (distance(disk.position - disks[other].position) >= disk.radius + disks[other].radius - slack)
        continue;
      ASSERT_EQ(
          rule_between(scene, simulation.appearance(index).kind, simulation.appearance(other).kind).collide,
          false)
          << "disks " << disks[other].number << " and " << disk.number;
    }
    disks.push_back(disk);
  }
  for (const Bond& bond : scene.bonds) {
    const Vec2 end = bond.other ? disks[*bond.other].position : bond.anchor;
    ASSERT_LE(distance(disks[bond.disk].position - end), bond.length + slack)
        << "disk " << disks[bond.disk].number;
  }
}

// Whether a flight of this duration passes through the segment: its height above the line is a quadratic.
bool crosses(const Segment& segment, const DiskState& disk, Vec2 gravity, double duration) {
  const Vec2 span = segment.to - segment.from;
  const double a = cross(span, gravity) / 2;
  const double b = cross(span, disk.velocity);
  const double c = cross(span, disk.position - segment.from);
  const double q = -(b + std::copysign(std::sqrt(b * b - 4 * a * c), b)) / 2;
  for (const double t : {q / a, c / q}) {
    const double place = dot(disk.position + (disk.velocity + gravity * (t / 2)) * t - segment.from, span);
    if (t > 0 && t < duration && place > 0 && place < dot(span, span)) return true;
  }
  return false;
}

TEST(World, NothingOverlapsOrGetsThroughAndTheLedgerBalances) {
  constexpr std::uint64_t events = 1500;
  Tally completed;
  Tally met_segments;
  for (std::uint64_t seed = 0; seed < trials(60); ++seed) {
    SCOPED_TRACE(seed);
    Simulation simulation(random_world_scene(seed));
    double size = 0;
    for (const Disk& disk : simulation.scene().disks)
      size = std::max(size, length(disk.position) + disk.radius);
    bool followed_a_flight = false;
    for (std::uint64_t event = 1; event <= events && !HasFatalFailure(); ++event) {
      const Simulation before = simulation;
      if (simulation.run({.events = event}) != Outcome::reached_count) break;
      if (event % 16 == 0) {
        expect_inside_walls_and_clear_of_obstacles(simulation, 1e-9 * size);
        expect_disks_apart_and_bonds_unstretched(simulation, 1e-9 * size);
      }
      const auto& changes = simulation.scene().changes;
      if (changes.empty() || before.time() > changes.back().time) expect_same_sides(before, simulation);
      const Scene scene = before.surroundings();
      const State& state = state_of(before);
      if (next_change(state).time <= simulation.time()) continue;
      for (const Obstacle& obstacle : scene.obstacles) {
        const auto* segment = std::get_if<Segment>(&obstacle.shape);
        for (std::size_t index = 0; segment != nullptr && is_solid(obstacle) && index < before.size();
             ++index) {
          const double duration = simulation.time() - before.time() - 0x1p-51 * simulation.time();
          ASSERT_FALSE(crosses(*segment, before.disk(index), acceleration_of(state, index), duration))
              << "event " << event;
          followed_a_flight = true;
        }
      }
    }
    completed.count(simulation.totals().events() >= events);
    const auto is_barrier = [](const Obstacle& obstacle) {
      return std::holds_alternative<Segment>(obstacle.shape) && is_solid(obstacle);
    };
    if (any_of(simulation.scene().obstacles, is_barrier)) met_segments.count(followed_a_flight);
    const Ledger ledger = simulation.ledger();
    const double energy = simulation.kinetic_energy() + simulation.potential_energy();
    const double scale = std::abs(ledger.initial) + simulation.kinetic_energy() + std::abs(ledger.work) +
                         ledger.lost + std::abs(ledger.heat) + std::abs(ledger.added_by_changes) +
                         std::abs(ledger.released) + ledger.lost_to_table + std::abs(ledger.carried) +
                         std::abs(ledger.well_steps) + std::abs(simulation.potential_energy());
    EXPECT_NEAR(energy, ledger.balance(), 1e-9 * scale);
    EXPECT_GE(std::min(ledger.lost, ledger.lost_to_table), -1e-12 * scale);
  }
  EXPECT_TRUE(completed.at_least(0.85));
  EXPECT_TRUE(met_segments.at_least(0.8));
}

TEST(World, PointsAimedAtTheCornersOfAStarStayInside) {
  for (std::uint32_t seed = 0; seed < trials(30); ++seed) {
    Random random(seed, Random::Purpose::example, 0);
    const int corners = 2 * (2 + static_cast<int>(seed % 4));
    std::vector<Vec2> star;
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = 2 * pi * (corner + 0.3 * random.uniform().x) / corners;
      star.push_back(Vec2{std::cos(angle), std::sin(angle)} * (corner % 2 == 0 ? 3 : 1));
    }
    Scene scene;
    scene.gravity.y = seed % 3 == 0 ? -1e-3 : 0;
    for (int corner = 0; corner < corners; ++corner) {
      scene.obstacles.emplace_back(Segment{star[corner], star[(corner + 1) % corners]});
      const Vec2 start = random.direction() * 0.1;
      scene.disks.push_back({start, star[corner] - start, 0, 1.0, {}});
    }
    Simulation simulation(scene);
    ASSERT_EQ(simulation.run({.until = 200}), Outcome::reached_time) << simulation.trouble();
    for (std::size_t index = 0; index < simulation.size(); ++index) {
      EXPECT_LE(length(simulation.disk(index).position), 3) << seed;
    }
  }
}

// T = T0 / (1 + t / t0)², t0 = 4 / ((1 − e²) ω0), with ω0 from Z = 1.236144 at this packing.
TEST(World, FreeCoolingFollowsHaffsLaw) {
  Simulation gas = simulate(R"({"box": {"periodic": [true, true]}, "restitution": 0.98,
                                "gas": {"disks": 1000, "packing": 0.1, "start": "random"}})");
  const double start = gas.kinetic_energy();
  const double t0 = 4 / ((1 - 0.98 * 0.98) * 4 * 0.236144 / std::sqrt(pi));
  for (const double multiple : {1.0, 3.0}) {
    gas.run({.until = multiple * t0});
    EXPECT_NEAR(gas.kinetic_energy() / start * (1 + multiple) * (1 + multiple), 1, 0.04);
  }
}

TEST(World, FloorLessCeilingCarriesTheWeight) {
  Simulation gas = simulate(R"({"box": {"min": [0, 0], "max": [20, 20]}, "gravity": [0, -0.2],
                                "gas": {"disks": 60, "mass": 2}})");
  gas.run({.until = 2000});
  const std::vector<SurfaceTotals>& walls = gas.totals().surfaces;
  EXPECT_NEAR((walls.at(2).inside - walls.at(3).inside) / 2000, 60 * 2 * 0.2, 0.03);
}

// d ln T = Z d ln η, by Simpson's rule over Z = 1.236144, 1.570366 and 2.063261 (Kolafa and Rottner).
// The walls take a little room, and so raise Z by a few parts in a hundred.
TEST(World, SlowPistonHeatsAlongTheAdiabat) {
  Simulation gas = simulate(R"({"box": {"min": [0, 0], "max": [235.619449, 10], "periodic": [false, true],
                                        "wall_velocity": {"right": -0.05}}, "gas": {"disks": 300}})");
  const double start = gas.kinetic_energy();
  gas.run({.until = 235.619449 * 2 / 3 / 0.05});
  const double expected = 0.1 / 3 * (1.236144 / 0.1 + 4 * 1.570366 / 0.2 + 2.063261 / 0.3);
  EXPECT_NEAR(std::log(gas.kinetic_energy() / start), expected, 0.03 * expected);
}

TEST(World, SinaiBilliardHasItsMeanFreePath) {
  Simulation billiard = simulate(R"({"box": {"min": [0, 0], "max": [1, 1], "periodic": [true, true]},
      "obstacles": [{"circle": {"center": [0.1, 0], "radius": 0.3}}],
      "disks": [{"position": [0.5, 0.5], "velocity": [0.6, 0.8], "radius": 0}]})");
  billiard.run({.until = 100'000});
  EXPECT_NEAR(100'000.0 / static_cast<double>(billiard.totals().wall_collisions), (1 - pi * 0.09) / 0.6,
              0.015);
}

// For Maxwell's distribution in the plane, the energy over kT is exponential: its moments are 1, 2 and 6.
TEST(World, ThermalWallsBringAGasToMaxwellsDistribution) {
  Simulation gas =
      simulate(R"({"box": {"min": [0, 0], "max": [15, 15], "wall_temperature": {"left": 3, "right": 3}},
                                "gas": {"disks": 50, "mass": 2, "velocities": "equal_speed"}})");
  std::array<double, 3> moments{};
  constexpr int frames = 3000;
  for (int frame = 0; frame < frames; ++frame) {
    gas.run({.until = 300.0 + 3 * frame});
    for (std::size_t index = 0; index < gas.size(); ++index) {
      const double energy = dot(gas.disk(index).velocity, gas.disk(index).velocity) / 3;
      for (int power = 0; power < 3; ++power) moments[power] += std::pow(energy, power + 1) / (frames * 50);
    }
  }
  EXPECT_NEAR(moments[0], 1, 0.025);
  EXPECT_NEAR(moments[1] / std::pow(moments[0], 2), 2, 0.03);
  EXPECT_NEAR(moments[2] / std::pow(moments[0], 3), 6, 0.3);
}

TEST(World, DiskSlidesRoundARingAtItsSpeed) {
  Simulation slide = simulate(R"({"obstacles": [{"ring": {"center": [0, 0], "radius": 2.5}}],
                                  "disks": [{"position": [2, 0], "velocity": [0, 2]}]})");
  slide.run({.until = 2});
  EXPECT_NEAR(slide.disk(0).position.x, 2 * std::cos(2.0), 1e-4);
  EXPECT_NEAR(slide.disk(0).position.y, 2 * std::sin(2.0), 1e-4);
}

TEST(World, ReversedVelocitiesRetraceAShortRun) {
  Simulation gas = simulate(R"({"box": {"min": [0, 0], "max": [12, 12]}, "gas": {"disks": 20}})");
  const Vec2 start = gas.disk(3).position;
  gas.run({.until = 5});
  gas.change(Change::ScaleVelocities{-1});
  gas.run({.until = 10});
  EXPECT_GT(gas.totals().collisions, 40U);
  EXPECT_NEAR(length(gas.disk(3).position - start), 0, 1e-6);
}

TEST(World, RefusedChangeLeavesTheTrajectoryAlone) {
  Simulation gas = simulate(R"({"box": {"min": [0, 0], "max": [12, 12]}, "gas": {"disks": 20}})");
  Simulation untouched = gas;
  gas.run({.until = 5});
  EXPECT_THROW(gas.change(Change::AddDisk{{gas.disk(0).position, {}, 0.5, 1.0, {}}}), InputError);
  EXPECT_THROW(gas.change(Change::RemoveDisk{20}), InputError);
  gas.run({.until = 100});
  untouched.run({.until = 100});
  EXPECT_EQ(gas.fingerprint(), untouched.fingerprint());
}

}  // namespace
}  // namespace carom::testing
