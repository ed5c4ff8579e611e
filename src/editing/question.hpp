// A collision that a pupil is to predict, and the verdict on the prediction.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "carom/explain.hpp"
#include "editing/timeline.hpp"
#include "scene/json/json_field.hpp"

namespace carom::editing {

// The disk–disk collision of that number, counted from 1, if it comes within a few million events.
std::optional<Collision> collision_numbered(const Timeline& timeline, std::uint64_t number);

// `prediction` has any of the velocities "first" and "second", and "energy". If it "isRough", it was dragged.
std::string verdict_json(const Explanation& truth, const JsonField& prediction);

// practice.cpp. Links name problems by these three numbers, so a release freezes them.
inline constexpr int practice_grades = 5;
Scene practice_problem(std::uint64_t set, int grade, std::uint64_t number);

}  // namespace carom::editing
