#include "editing/questions/question.hpp"

#include <algorithm>
#include <cmath>

#include "base/tolerances.hpp"

namespace carom::editing {
namespace {

// None if the guess is right. The slips of the last steps are tried first: they spoil a right result, and so
// would pass for any earlier mistake.
std::optional<Mistake> mistake_in(const Explanation& truth, const Explanation::Body& body, Vec2 guess,
                                  double leeway) {
  const Vec2 before = body.before.velocity;
  const Vec2 after = body.after.velocity;
  const Vec2 change = after - before;
  const auto is = [&](Vec2 velocity) { return length(guess - velocity) <= leeway; };
  if (is(after)) return std::nullopt;
  const Vec2 unit = truth.p / length(truth.p);
  if (!truth.on_a_line) {
    if (is({after.y, after.x}) || is(before + Vec2{-change.x, change.y}) ||
        is(before + Vec2{change.x, -change.y}))
      return Mistake{4, "components"};
    if (is(before + change * truth.p_squared) || is(before + change * length(truth.p)))
      return Mistake{3, "not_divided"};
  }
  if (std::abs(cross(unit, guess - after)) > leeway) return Mistake{2, "across"};
  if (is(before + change / truth.factor)) return Mistake{1, "stuck"};
  if (truth.factor != 2 && is(before + change * (2 / truth.factor))) return Mistake{1, "elastic"};
  return Mistake{1, is(after - body.after.along_part * 2) ? "sign" : "along"};
}

}  // namespace

std::optional<Collision> collision_numbered(const Timeline& timeline, std::uint64_t number) {
  Simulation replay = timeline.replay_from(0);
  replay.run({.collisions = number - 1, .effort = 1U << 22U});
  std::vector<Collision> log;
  replay.run({.collisions = number, .effort = 1U << 16U}, &log);
  return replay.totals().collisions == number && !log.empty() ? std::optional(log.back()) : std::nullopt;
}

Verdict judge(const Explanation& truth, const Answer& answer) {
  double speed = 0;
  for (const Explanation::Body& body : truth.bodies)
    speed = std::max({speed, length(body.before.velocity), length(body.after.velocity)});
  const double leeway = (answer.is_rough ? tolerance::dragged_answer : tolerance::typed_answer) * speed;
  Verdict verdict;
  Vec2 surplus;  // of momentum
  for (const int index : {0, 1}) {
    const std::optional<Vec2> guess = answer.velocities[index];
    if (!guess) continue;
    const Explanation::Body& body = truth.bodies[index];
    const std::optional<Mistake> mistake = mistake_in(truth, body, *guess, leeway);
    verdict.velocity_is_right[index] = !mistake;
    if (mistake && (!verdict.mistake || mistake->step < verdict.mistake->step)) verdict.mistake = mistake;
    surplus = surplus + (*guess - body.after.velocity) * body.mass;
  }
  if (answer.energy)
    verdict.energy_is_right =
        std::abs(*answer.energy - truth.after.energy) <= tolerance::typed_answer * truth.before.energy;
  const double mass = truth.bodies[0].mass + truth.bodies[1].mass;
  if (verdict.mistake && mass != infinite_mass) verdict.keeps_momentum = length(surplus) <= leeway * mass;
  return verdict;
}

}  // namespace carom::editing
