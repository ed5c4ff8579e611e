// The third step of an event: writing it down. Between timed changes, only these functions and the short
// paths of apply/apply.hpp write to the state.
#pragma once

#include "dynamics/resolve/resolution.hpp"

namespace carom {

// Ends a disk's flight at the time of its event, which is then the present. Returns how long the flight was.
double arrive(World& world, std::uint32_t disk, double time, bool flight_ends_itself = false);

// Writes an event to its disks, the totals and the log, and begins the disks' next flights.
void book(World& world, const Resolution& resolution);

// Two events need no Resolution. In the first a disk only moves to the other side of a periodic box, and the
// second has no disk.
void book_crossing(World& world, const Event& event);
void book_wall_meeting(World& world, const WallMeeting& meeting, const Bounce& bounce);

// Where along its axis a crossing puts the disk.
inline double far_side(const World& world, const Event& crossing) {
  const Bounds& sides = *world.box()->bounds;
  return (crossing.which() % 2 == 1 ? sides.min : sides.max)[static_cast<int>(crossing.which() / 2)];
}

// The totals of a hit on a surface. `impulse` is what the disk took.
inline void count_surface_hit(Totals& totals, std::uint32_t place, const SurfacePoint& surface, Vec2 impulse,
                              double radius, double heat) {
  const double push = dot(impulse, surface.normal);
  ++totals.wall_collisions;
  totals.surface_virial += push * radius;
  SurfaceTotals& own = grown_to_hold(totals.surfaces, place);
  ++own.hits;
  own.impulse = own.impulse - impulse;
  own.heat += heat;
  if (surface.side != nullptr) own.*surface.side += push;
}

// ---- log.cpp ----

// Appends an event that has just been written to its disks.
void log_event(const World& world, const Resolution& resolution, const std::array<Spin, 2>& spins_before);
// Marks the entries from that one on as one group.
void log_group(const World& world, std::size_t first_entry, std::uint64_t number,
               const std::shared_ptr<const std::vector<GroupContact>>& contacts);

// ---- population.cpp ----

// Each also books the steps in the energy of the wells that the disk is in.
void give_kind(World& world, std::uint32_t disk, KindIndex kind);
void remove_disk(World& world, std::uint32_t disk);
// Has a source add its disk now, in the first spare place, which it returns unless there was no room.
std::optional<std::uint32_t> emit_disk(World& world, std::uint32_t source);

}  // namespace carom
