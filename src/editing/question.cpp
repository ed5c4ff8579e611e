#include "editing/question.hpp"

#include <algorithm>
#include <cmath>

#include "editing/json.hpp"

namespace carom::editing {
namespace {

// Of the largest speed, or of the energy.
constexpr double typed_tolerance = 0.01;
constexpr double dragged_tolerance = 0.05;

struct Slip {
  int step = 0;  // of docs/collision.md
  const char* name = "";
};

// Those that spoil a right result come first, since they would look like any other mistake.
Slip slip_in(const Explanation& truth, const Explanation::Body& body, Vec2 guess, double tolerance) {
  const Vec2 before = body.before.velocity;
  const Vec2 after = body.after.velocity;
  const Vec2 change = after - before;
  const auto is = [&](Vec2 velocity) { return length(guess - velocity) <= tolerance; };
  if (is(after)) return {};
  const Vec2 unit = truth.p / length(truth.p);
  if (!truth.on_a_line) {
    if (is({after.y, after.x}) || is(before + Vec2{-change.x, change.y}) ||
        is(before + Vec2{change.x, -change.y}))
      return {4, "components"};
    if (is(before + change * truth.p_squared) || is(before + change * length(truth.p)))
      return {3, "not_divided"};
  }
  if (std::abs(cross(unit, guess - after)) > tolerance) return {2, "across"};
  if (is(before + change / truth.factor)) return {1, "stuck"};
  if (truth.factor != 2 && is(before + change * (2 / truth.factor))) return {1, "elastic"};
  return {1, is(after - body.after.along_part * 2) ? "sign" : "along"};
}

}  // namespace

std::optional<Collision> collision_numbered(const Timeline& timeline, std::uint64_t number) {
  Simulation replay = timeline.replay_from(0);
  replay.run({.collisions = number - 1, .effort = 1U << 22U});
  std::vector<Collision> log;
  replay.run({.collisions = number, .effort = 1U << 16U}, &log);
  return replay.totals().collisions == number && !log.empty() ? std::optional(log.back()) : std::nullopt;
}

std::string verdict_json(const Explanation& truth, const JsonField& prediction) {
  double speed = 0;
  for (const Explanation::Body& body : truth.bodies)
    speed = std::max({speed, length(body.before.velocity), length(body.after.velocity)});
  const double tolerance = (flag(prediction["isRough"]) ? dragged_tolerance : typed_tolerance) * speed;
  JsonObject right;
  Slip first_slip;
  Vec2 surplus;  // of momentum
  for (const int index : {0, 1}) {
    const char* name = index == 0 ? "first" : "second";
    if (!prediction[name]) continue;
    const Explanation::Body& body = truth.bodies[index];
    const Slip slip = slip_in(truth, body, prediction[name].vector(), tolerance);
    right.add(name, json_truth(slip.step == 0));
    if (first_slip.step == 0 || (slip.step > 0 && slip.step < first_slip.step)) first_slip = slip;
    surplus = surplus + (prediction[name].vector() - body.after.velocity) * body.mass;
  }
  if (const std::optional<double> energy = prediction["energy"].optional_number())
    right.add("energy",
              json_truth(std::abs(*energy - truth.after.energy) <= typed_tolerance * truth.before.energy));

  JsonObject json;
  const double mass = truth.bodies[0].mass + truth.bodies[1].mass;
  if (first_slip.step > 0) {
    json.add("step", std::to_string(first_slip.step)).add("slip", json_text(first_slip.name));
    if (mass != infinite_mass) json.add("keepsMomentum", json_truth(length(surplus) <= tolerance * mass));
  }
  return json.add("right", right.str()).str();
}

}  // namespace carom::editing
