// A disk that touches a disk or a surface, or whose string is taut. It need not be closing.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

struct Contact {
  Event event;  // at the instant in question; of a pair, from its lower disk
  Vec2 normal;  // the way in which that disk closes it
  SurfacePoint surface = {};

  [[nodiscard]] std::uint32_t disk() const { return event.disk; }
  [[nodiscard]] std::uint32_t other() const { return event.other_disk(); }
  [[nodiscard]] bool is_pair() const { return event.is_pair(); }
  [[nodiscard]] bool is_string() const { return event.is(tighten_bond) || event.is_anchor(); }
  [[nodiscard]] bool is_free_wall() const { return surface.mass != infinite_mass; }
};

// The contact that an event is about, as it is at `time`.
[[nodiscard]] Contact contact_of(const World& world, const Event& event, double time);
// How the second party moves. Of a surface, only the velocity is given.
[[nodiscard]] Motion second_motion(const World& world, const Contact& contact);
// Since the latest event of either party.
[[nodiscard]] double time_since_last_event(const World& world, const Contact& contact);
// By how much rounding may have moved the time of the contact.
[[nodiscard]] double tie_window(const World& world, const Contact& contact);

}  // namespace carom
