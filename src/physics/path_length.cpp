// How far a disk travels along a parabola: mean_speed() of flight.hpp.
#include <cmath>

#include "base/tolerances.hpp"
#include "physics/flight.hpp"
#include "physics/random.hpp"

namespace carom {
namespace {

// With s the time from the middle in durations, the speed is |v| √((1 + b s)² + q s²), where b and √q are the
// parts of the change Δv along and across v, over |v|. The even terms of its series in s are
//
//   |v| (1 + q s² / 2 + q (4b² − q) s⁴ / 8),
//
// and from −½ to ½ the means of s² and s⁴ are 1/12 and 1/80.
double mean_speed_on_a_slight_curve(double squared_speed, double along, double across) {
  const double inverse = 1 / squared_speed;
  const double b = along * inverse;
  const double q = (across * inverse) * (across * inverse);
  return std::sqrt(squared_speed) * (1 + q * (1.0 / 24) + q * (4 * b * b - q) * (1.0 / 640));
}

// In units of |Δv|, the part u of the velocity along Δv grows by 1, and the part w across it stays. Then
//
//   ∫ √(u² + w²) du = (u √(u² + w²) + w² ln(u + √(u² + w²))) / 2.
//
// The result is even in the middle u, which is taken positive. Where the first u is negative, the argument of
// its logarithm is written as w² / (√(u² + w²) − u), which does not cancel.
double mean_speed_on_a_sharp_curve(double squared_change, double along, double across) {
  const double middle = std::abs(along) / squared_change;
  const double w = across / squared_change;
  const double first = middle - 0.5;
  const double last = middle + 0.5;
  const double first_speed = std::sqrt(first * first + w * w);
  const double last_speed = std::sqrt(last * last + w * w);
  double twice_the_mean = last * last_speed - first * first_speed;
  if (w * w > tolerance::negligible_curve) {
    const double below = first >= 0 ? first + first_speed : w * w / (first_speed - first);
    twice_the_mean += w * w * portable_log((last + last_speed) / below);
  }
  return std::sqrt(squared_change) * twice_the_mean / 2;
}

}  // namespace

double mean_speed(double squared_speed, double squared_change, double along, double across) {
  if (squared_change <= tolerance::negligible_curve * squared_speed) return std::sqrt(squared_speed);
  return 16 * squared_change < squared_speed ? mean_speed_on_a_slight_curve(squared_speed, along, across)
                                             : mean_speed_on_a_sharp_curve(squared_change, along, across);
}

}  // namespace carom
