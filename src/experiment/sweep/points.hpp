// The points of a sweep, and the scene of each run.
#pragma once

#include "carom/scene_json.hpp"
#include "carom/sweep.hpp"

namespace carom::sweeps {

// The values at each point; the last variation changes fastest. Throws InputError for a sweep that makes no
// sense, is too large, or gives some point a bad field.
std::vector<std::vector<Override>> points_of(const Sweep& sweep);

// "gas.disks=72, gas.packing=0.7"
std::string label_of(const std::vector<Override>& point);

Scene scene_at(const Sweep& sweep, const std::vector<Override>& point, std::uint64_t seed_offset);

}  // namespace carom::sweeps
