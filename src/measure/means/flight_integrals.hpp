// The integrals over time from which temperatures are made.
#pragma once

#include "base/tolerances.hpp"
#include "measure/reading/reading.hpp"

namespace carom {

// Whether the flights between two readings have been integrated. If not, the disks' energy stood still, or a
// change lies between two readings of one moment.
bool are_integrated(const Reading& from, const Reading& to);
// Over those flights, of the whole for part 0 and else of that kind.
FlightTotals flights_between(const Reading& from, const Reading& to, std::size_t part);

// ∫ heat dt and ∫ freedoms dt of such a part. Absent where the two readings tell them better: then
// sampled_thermal_sums() does.
std::optional<ThermalSums> integrated_thermal_sums(const Reading& from, const Reading& to, std::size_t part);
ThermalSums sampled_thermal_sums(const Reading& from, const Reading& to, std::size_t part);

// By more than the rounding of a long sum. Where it does not, the readings are taken, so that what is
// conserved stays exactly level.
inline bool differs(double integrated, double sampled) {
  return std::abs(integrated - sampled) > tolerance::integral_against_readings * std::abs(sampled);
}

}  // namespace carom
