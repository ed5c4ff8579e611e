// Which means have no meaning in a scene, and why.
#pragma once

#include "measure/means/block.hpp"

namespace carom {

// Whether the pressure is the mean over the area by the virial theorem, and not that on the box's walls.
bool takes_virial(const Reading& reading);
// These go by the surroundings of one moment.
std::optional<Message> why_no_pressure(const Reading& reading);
std::optional<Message> why_no_compressibility(const Reading& reading);

// Quantities that have sums, but that the run as a whole shows to be meaningless.
struct Omission {
  std::vector<Quantity> quantities;
  Message reason = {};  // empty if it goes without saying
};
std::vector<Omission> omissions_from(const Block& total, const Reading& now);

// Why a quantity is missing from these sums, or what it is a mean over.
std::vector<Message> notes_on(const Block& total, const Reading& now);

}  // namespace carom
