// Telling the user that matter at rest takes most of a run.
#pragma once

#include <algorithm>
#include <optional>

#include "carom/error.hpp"
#include "carom/simulation.hpp"
#include "simulation/parts.hpp"

namespace carom {

// Of the contacts since the totals `before`. A contact may be under several rules, so the most frequent rule
// gives a least share.
inline std::optional<Message> advice_on_resting(const Simulation& simulation, const Totals& before = {}) {
  constexpr std::uint64_t fewest_that_matter = 100'000;
  const auto count = [&](std::uint64_t Totals::*of) { return simulation.totals().*of - before.*of; };
  const std::uint64_t contacts = simulation.totals().contacts() - before.contacts();
  const std::uint64_t in_piles = count(&Totals::deep_pile_contacts) + count(&Totals::wedged_contacts);
  const std::uint64_t resting = std::min(std::max(count(&Totals::pressed_contacts), in_piles), contacts);
  const double rest_speed = parts_of(simulation).trajectory.globals().scales.rest_speed;
  if (resting < fewest_that_matter || 2 * resting < contacts || rest_speed == 0) return std::nullopt;
  return Message{
      "mostly_resting",
      "At least {}% of the contacts are those of disks that rest on something. A larger \"rest_speed\" in "
      "the scene than its {:.2g} makes them rarer in proportion, and the pile livelier.",
      100 * resting / contacts, rest_speed};
}

}  // namespace carom
