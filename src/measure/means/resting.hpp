// Telling the user that matter at rest takes most of a run.
#pragma once

#include <algorithm>
#include <optional>

#include "carom/error.hpp"
#include "carom/simulation.hpp"
#include "simulation/parts.hpp"

namespace carom {

// `counts` is a Summary or Totals. A contact may be under several rules, so the most frequent gives a least
// share.
template <class Counts>
std::optional<Message> advice_on_resting(const Counts& counts, const Simulation& simulation) {
  constexpr std::uint64_t fewest_that_matter = 100'000;
  const std::uint64_t contacts = counts.collisions + counts.wall_collisions;
  const std::uint64_t resting = std::min(
      std::max(counts.pressed_contacts, counts.deep_pile_contacts + counts.wedged_contacts), contacts);
  const double rest_speed = parts_of(simulation).trajectory.setting().scales.rest_speed;
  if (resting < fewest_that_matter || 2 * resting < contacts || rest_speed == 0) return std::nullopt;
  return Message{
      "mostly_resting",
      "At least {}% of the contacts are those of disks that rest on something. A larger \"rest_speed\" in "
      "the scene than its {:.2g} makes them rarer in proportion, and the pile livelier.",
      100 * resting / contacts, rest_speed};
}

}  // namespace carom
