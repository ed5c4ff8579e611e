// Checks of single values, which the list of keys refers to. Each throws InputError.
#pragma once

#include "carom/scene.hpp"
#include "scene/field.hpp"

namespace carom {

void check_range(double value, double least, double most, const Field& field);
void check_positive(double value, const Field& field);
// A size is 0, or positive.
void check_size(double value, const Field& field);
// A time that is given apart from the scene, such as a stop. `what` starts the message.
void check_time(std::string_view what, std::optional<double> time);
// The length of a step.
inline void check_duration(double duration) { check_time("the length of a step", duration); }
void check_vector(Vec2 value, const Field& field);

}  // namespace carom
