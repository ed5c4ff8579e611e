// Problems with round numbers: whole masses and velocities are drawn until the answers are round too.
//
//   grade 1   on a line, elastic, disk 1 at rest      grade 4   in the plane, elastic, disk 1 at rest
//         2   on a line, elastic                            5   in the plane, any restitution
//         3   on a line, inelastic
#include <array>
#include <cmath>
#include <random>

#include "base/tolerances.hpp"
#include "editing/questions/question.hpp"

namespace carom::editing {
namespace {

bool is_multiple(Vec2 velocity, double step) {
  const auto is_whole = [](double value) {
    return std::abs(value - std::round(value)) < tolerance::round_number;
  };
  return is_whole(velocity.x / step) && is_whole(velocity.y / step);
}

}  // namespace

Scene practice_problem(std::uint64_t set, int grade, std::uint64_t number) {
  std::seed_seq seeds{set, std::uint64_t(grade), number};
  std::mt19937 bits(seeds);  // whose values the standard fixes, unlike those of its distributions
  const auto from = [&](int low, int high) { return double(low + int(bits() % unsigned(high - low + 1))); };
  const bool in_plane = grade >= 4;
  const bool is_at_rest = grade == 1 || grade == 4;
  constexpr std::array restitutions{0.5, 0.8, 0.6, 0.25, 0.0, 0.75, 1.0};
  constexpr std::array<Vec2, 4> slants{{{4, 3}, {3, 4}, {4, -3}, {3, -4}}};  // all of length 5
  Scene scene;
  if (grade == 3 || grade == 5) scene.restitution = restitutions[std::size_t(from(0, grade == 3 ? 5 : 6))];
  for (;;) {
    const Vec2 offset = in_plane ? slants[std::size_t(from(0, 3))] : Vec2{5, 0};
    const std::array masses{from(1, 6), from(1, 6)};
    const Vec2 first{from(1, 9), in_plane ? from(-5, 5) : 0};
    const Vec2 second = is_at_rest ? Vec2{} : Vec2{from(-6, 4), in_plane ? from(-5, 5) : 0};
    // A problem is worth setting if the disks meet briskly, and no special case makes it easier than its
    // grade.
    const bool is_worth_setting = dot(first - second, offset) >= 10 &&
                                  (!in_plane || cross(first - second, offset) != 0) &&
                                  (is_at_rest || (second != Vec2{} && masses[0] != masses[1]));
    const Velocities after = collide(offset, first, second, masses[0], masses[1], scene.restitution);
    const double step = in_plane ? 0.2 : grade == 3 ? 0.5 : 1;
    if (!is_worth_setting || !is_multiple(after.first, step) || !is_multiple(after.second, step)) continue;

    // They touch at time 1, with disk 0 at the origin, and the heavier is the larger.
    const double radius = masses[0] > masses[1] ? 3 : masses[0] < masses[1] ? 2 : 2.5;
    scene.disks = {{Vec2{} - first, first, radius, masses[0], {"", "#0072b2"}},
                   {offset - second, second, 5 - radius, masses[1], {"", "#e69f00"}}};
    scene.until = 2;
    return scene;
  }
}

}  // namespace carom::editing
