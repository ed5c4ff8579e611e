#include "editing/questions/question.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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
  if (truth.group() != nullptr) return Mistake{0, "group"};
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
  if (truth.factor < 2 && is(before + change * (2 / truth.factor))) return Mistake{1, "elastic"};
  return Mistake{1, is(after - body.after.along_part * 2) ? "sign" : "along"};
}

// How far a velocity may be off. A share of the largest speed would hide all that happens to a heavy disk. So
// it is a share of the change that the disk would have in an elastic collision head on, if that is less. But
// there is always room for rounding the answer to four digits, and to three where the change still shows.
double leeway_of(const Explanation& truth, int index, bool is_dragged) {
  const auto& [first, second] = truth.bodies;
  double fastest = 0;
  for (const Explanation::Body& body : truth.bodies)
    fastest = std::max({fastest, length(body.before.velocity), length(body.after.velocity)});
  const Weights masses = weights(first.mass, second.mass);
  const double others_share = (index == 0 ? masses.second : masses.first) / (masses.first + masses.second);
  const double change = 2 * others_share * length(first.before.velocity - second.before.velocity);
  const double three_digits = tolerance::three_digits * length(truth.bodies[index].after.velocity);
  return std::max(
      {(is_dragged ? tolerance::dragged_answer : tolerance::typed_answer) * std::min(change, fastest),
       std::min(three_digits, change / 4), three_digits / 10});
}

// Likewise, an energy must show the loss or the gain, unless that is too small for four digits.
double leeway_of_energy(const Explanation& truth) {
  const double change = std::abs(truth.after.energy - truth.before.energy);
  const double four_digits = tolerance::three_digits / 10 * truth.after.energy;
  const double usual =
      tolerance::typed_answer * truth.after.energy + tolerance::round_number * truth.before.energy;
  return change > four_digits ? std::max(std::min(usual, change / 4), four_digits) : usual;
}

Verdict judge_by(const Explanation& truth, const Answer& answer) {
  Verdict verdict;
  verdict.expected = {{truth.bodies[0].after.velocity, truth.bodies[1].after.velocity}, truth.after.energy};
  Vec2 surplus;  // of momentum
  double allowed_surplus = 0;
  for (const int index : {0, 1}) {
    const std::optional<Vec2> guess = answer.velocities[index];
    if (!guess) continue;
    const Explanation::Body& body = truth.bodies[index];
    const double leeway = leeway_of(truth, index, answer.is_dragged[index]);
    const std::optional<Mistake> mistake = mistake_in(truth, body, *guess, leeway);
    verdict.velocity_is_right[index] = !mistake;
    if (mistake && (!verdict.mistake || mistake->step < verdict.mistake->step)) verdict.mistake = mistake;
    surplus = surplus + (*guess - body.after.velocity) * body.mass;
    allowed_surplus += leeway * body.mass;
  }
  if (answer.energy)
    verdict.energy_is_right = std::abs(*answer.energy - truth.after.energy) <= leeway_of_energy(truth);
  const bool is_isolated =
      truth.bodies[0].mass + truth.bodies[1].mass != infinite_mass && truth.group() == nullptr;
  if (verdict.mistake && is_isolated) verdict.keeps_momentum = length(surplus) <= allowed_surplus;
  return verdict;
}

int count_right(const Verdict& verdict) {
  return int(verdict.velocity_is_right[0] == true) + int(verdict.velocity_is_right[1] == true) +
         int(verdict.energy_is_right == true);
}

Explanation without_friction(const Explanation& truth) {
  Collision smooth = truth.collision;
  smooth.details = {};
  smooth.first.velocity_after = smooth.first.velocity_after - truth.bodies[0].change_by_friction;
  smooth.second.velocity_after = smooth.second.velocity_after - truth.bodies[1].change_by_friction;
  return explain(smooth);
}

// Each contact of a group is logged with the velocities before and after its own impulse.
Collision with_its_group(Collision collision, const std::vector<Collision>& log) {
  if (collision.group_number() == 0) return collision;
  for (Party* party : {&collision.first, &collision.second}) {
    bool is_first = true;
    for (const Collision& event : log) {
      const bool is_second = event.has_two_disks() && event.second.number == party->number;
      if (event.group_number() != collision.group_number() ||
          !(is_second || event.first.number == party->number))
        continue;
      const Party& logged = is_second ? event.second : event.first;
      if (std::exchange(is_first, false)) party->velocity_before = logged.velocity_before;
      party->velocity_after = logged.velocity_after;
    }
  }
  return collision;
}

}  // namespace

std::optional<Collision> collision_numbered(const Timeline& timeline, std::uint64_t number) {
  // A stop cannot split a group, so the log begins well before the one that is wanted.
  Simulation replay = timeline.replay_before(0);
  replay.run({.collisions = number - std::min(number, most_in_an_instant), .effort = 1U << 22U});
  std::uint64_t passed = replay.totals().collisions;
  std::vector<Collision> log;
  for (int slice = 0; slice < 8 && passed < number; ++slice) {
    log.clear();
    const Outcome outcome = replay.run({.collisions = number, .effort = 1U << 14U}, &log);
    for (const Collision& event : log) {
      if (event.with == Collision::With::disk && ++passed == number) return with_its_group(event, log);
    }
    if (outcome != Outcome::paused) break;
  }
  return std::nullopt;
}

Verdict judge(const Explanation& truth, const Answer& answer) {
  const Verdict by_truth = judge_by(truth, answer);
  if (truth.friction() == nullptr || truth.group() != nullptr) return by_truth;
  Verdict by_steps = judge_by(without_friction(truth), answer);
  by_steps.leaves_out_friction = true;
  return count_right(by_truth) > count_right(by_steps) ? by_truth : by_steps;
}

}  // namespace carom::editing
