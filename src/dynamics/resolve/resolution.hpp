// All that one event does. resolve/ fills it in, and book/ writes it to the state, the totals and the log.
#pragma once

#include "dynamics/world/world.hpp"

namespace carom {

// How the disks of an event came to it. An array over those has the lower disk first, and a lone disk twice.
struct Approach {
  std::array<double, 2> flights;  // the times since their last events
  bool follows_a_collision = false;
};

struct Resolution {
  // It begins as an event that leaves its disks as they are. They must have been brought to its time.
  Resolution(const World& world, const Event& event, const Approach& approach);

  [[nodiscard]] std::uint32_t disk() const { return arrivals[0].disk; }
  [[nodiscard]] std::uint32_t other() const { return arrivals[1].disk; }
  [[nodiscard]] double shortest_flight() const { return std::min(arrivals[0].flight, arrivals[1].flight); }

  Event event;  // named from its lower disk
  Collision::With with = Collision::With::disk;
  std::uint32_t number = 0;  // of the wall, the obstacle or the source

  // Where it happens.
  Vec2 offset;  // as in Collision
  SurfacePoint surface{};
  Velocities before;  // the second is a disk's or the surface's

  // What the disks become.
  Bounce bounce;  // the velocities, the rule that acted, and the entries for the ledger
  std::array<Spin, 2> spins;
  std::array<KindIndex, 2> kinds;
  std::array<Arrival, 2> arrivals;  // with what they remember for the rules of lasting contacts
  bool sticks = false;
  bool removes = false;  // the first disk

  // For the totals and the log.
  std::optional<double> closing;  // the speed at which it closed its gap, by which a jam is noticed
  Vec2 impulse_from_surface;
  double heat_of_spin = 0;  // from the thermostat
  std::optional<Friction> friction;
  std::optional<Collision::Reacted> reaction;
  bool is_hop = false;  // it stands for a lasting contact, and so ends no free path
  bool is_grouped = false;
  bool is_logged = true;

  // At the edge of a well.
  double well_step = 0;  // in the potential energy
  bool ends_inside = false;
  bool holds_a_wedged_row = false;
};

[[gnu::always_inline]] inline Resolution::Resolution(const World& world, const Event& event,
                                                     const Approach& approach)
    : event(event),
      before{world.body(event.disk).velocity, world.body(event.other_disk()).velocity},
      bounce{before},
      spins{world.state().stored_spin(event.disk),
            event.is_pair() ? world.state().stored_spin(event.other_disk()) : Spin{}},
      kinds{kind_of(world.state(), event.disk), kind_of(world.state(), event.other_disk())},
      arrivals{world.lasting().arrival(event.disk, approach.flights[0]),
               world.lasting().arrival(event.other_disk(), approach.flights[1])} {
  if (event.is_pair())
    offset =
        (world.body(other()).position - world.body(disk()).position) + world.shifts()[image_of(event.other)];
}

}  // namespace carom
