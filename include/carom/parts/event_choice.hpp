// Keeps only some of a run's events.
#pragma once

#include <set>
#include <span>

#include "carom/simulation.hpp"

namespace carom {

// An event is kept if one of its disks is among `disks` or of one of the `kinds`, and it is at one of the
// `surfaces`. What is left empty asks nothing.
struct EventChoice {
  std::vector<std::uint32_t> disks;
  std::vector<std::string> kinds;     // as they are after the event
  std::vector<std::string> surfaces;  // the names in a summary, or "walls"

  [[nodiscard]] bool is_empty() const { return disks.empty() && kinds.empty() && surfaces.empty(); }
};

class EventFilter {
 public:
  // Throws InputError for a name that the scene does not have.
  EventFilter(EventChoice choice, const Simulation& simulation);

  // Of the events that have just happened. Valid until the next call.
  std::span<const Collision> kept(std::span<const Collision> events);

 private:
  [[nodiscard]] bool has_disk(std::uint32_t number, std::uint8_t kind) const;
  [[nodiscard]] bool is_at_surface(const Collision& event) const;

  EventChoice choice_;
  const Simulation& simulation_;
  std::set<std::uint32_t> disks_;  // with those that have a chosen kind for good
  std::set<std::string> surfaces_;
  std::vector<Collision> kept_;
  std::vector<std::string> obstacle_names_;  // by number
};

}  // namespace carom
