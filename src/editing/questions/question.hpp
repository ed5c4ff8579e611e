// A collision that a pupil is to predict, and the verdict on the prediction.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "carom/explain.hpp"
#include "editing/timeline/timeline.hpp"

namespace carom::editing {

// The disk–disk collision of that number, counted from 1, if it comes within a few million events.
std::optional<Collision> collision_numbered(const Timeline& timeline, std::uint64_t number);

// Any of the two velocities and the kinetic energy, after the collision.
struct Answer {
  std::array<std::optional<Vec2>, 2> velocities = {};
  std::optional<double> energy = {};
  bool is_rough = false;  // the velocities were dragged as arrows, and not typed
};

// A usual mistake that would lead to a pupil's velocity.
struct Mistake {
  int step = 0;  // of the working in docs/collision.md
  std::string_view name;
};

// What was not answered is absent.
struct Verdict {
  std::array<std::optional<bool>, 2> velocity_is_right;
  std::optional<bool> energy_is_right;
  std::optional<Mistake> mistake;      // that of the earliest step
  std::optional<bool> keeps_momentum;  // in spite of that mistake
};

Verdict judge(const Explanation& truth, const Answer& answer);

// Links name a problem by these three numbers, so what they give must never change.
inline constexpr int practice_grades = 5;
Scene practice_problem(std::uint64_t set, int grade, std::uint64_t number);

}  // namespace carom::editing
