#include "scene/ranges.hpp"

#include "scene/keys.hpp"

namespace carom {

void check_range(double value, double least, double most, const Field& field) {
  if (value >= least && value <= most) return;
  field.refuse({"out_of_range", "is {}, but must be from {} to {}.", value, least, most});
}

void check_positive(double value, const Field& field) {
  if (value <= 0) field.refuse({"not_positive", "is {}, but must be positive.", value});
  check_range(value, smallest_quantity, largest_quantity, field);
}

void check_size(double value, const Field& field) {
  if (value < 0) field.refuse({"is_negative", "is {}, but cannot be negative.", value});
  if (value != 0) check_positive(value, field);
}

void check_time(std::string_view what, std::optional<double> time) {
  if (!time || (*time >= 0 && *time <= largest_time)) return;
  refuse({"time_out_of_range", "{} must be from 0 to {}, not {}.", what, largest_time, *time});
}

void check_vector(Vec2 value, const Field& field) { check_fields(value, field, check_number); }

}  // namespace carom
