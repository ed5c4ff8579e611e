// The rules for contacts that last, or that come ever faster without end (docs/rules.md).
//
// A disk that lies, slides or hangs has no next collision, so it is kept hopping. Each rule goes by the
// contact itself and by what its own disks remember. Nothing that happens elsewhere has a say.
#pragma once

#include <span>

#include "dynamics/state/state.hpp"
#include "physics/contact.hpp"

namespace carom {

// A disk at one of its events, with the time since its last.
struct Arrival {
  std::uint32_t disk = 0;
  double flight = 0;
};

// What the disks of a contact, or of a group of contacts, have been through.
struct Past {
  double collapse_speed = 0;  // a contact this slow is the end of an inelastic collapse
  bool is_supported = false;  // it bears weight, and is not in free fall
  bool is_rattling = false;   // its last few flights were too short to gain the rest speed
  bool is_cramped = false;    // it has closed no gap at all since an earlier contact
  bool is_deep = false;       // its last few dozen flights were that short
};

// How a disk is held between two things on opposite sides.
struct Wedge {
  bool is_tight = false;   // it has had no room for several contacts
  bool is_stuck = false;   // for dozens
  bool is_locked = false;  // it is stuck at the end of a straight row that has no room at all
  Vec2 way_out = {};       // in which the two open, if it is tight
};

// What a disk meets. The less it can give way, the sooner a run of contacts with it shows a wedge.
enum class Hindrance : std::uint8_t { disk = 1, surface = 4, edge_of_a_well = 8 };

// Valid until a change is made to the state.
class LastingContacts {
 public:
  explicit LastingContacts(State& state);

  // Whether the disks remember anything. If so, no event may bypass these rules.
  [[nodiscard]] bool have_memory() const { return have_memory_; }

  // Each contact is noted once, at the time on the clock. `bears_weight` is for one with a surface or an
  // anchor.
  Past note(std::span<const Arrival> arrivals, double closing, bool bears_weight) {
    return have_memory_ ? remember(arrivals, closing, bears_weight) : Past();
  }
  // A string carries weight, but its tugs are no blows.
  Past note_string(std::span<const std::uint32_t> disks, bool bears_weight);
  // `normal` points away from the disk, and `gap` is the distance that the contact has closed in its last
  // flight.
  Wedge note_wedge(std::uint32_t disk, Vec2 normal, double gap, Hindrance met) {
    return counts_wedges_ ? count_wedge(disk, normal, gap, met) : Wedge();
  }

  // `table_presses` says that friction with the table pushes the two together.
  [[nodiscard]] Circumstances between_disks(const Past& past, Vec2 normal, double restitution,
                                            bool table_presses) const;
  // `acceleration` and `velocity` are the disk's less the surface's. `is_alone` says that no other disk
  // leans on it.
  [[nodiscard]] Circumstances at_surface(const Past& past, const SurfacePoint& surface, Vec2 acceleration,
                                         Vec2 velocity, bool is_alone) const;
  // `velocity` is that of one end less the other's.
  [[nodiscard]] Circumstances on_string(const Past& past, Vec2 normal, Vec2 velocity) const;

 private:
  Past remember(std::span<const Arrival> arrivals, double closing, bool bears_weight);
  Wedge count_wedge(std::uint32_t disk, Vec2 normal, double gap, Hindrance met);
  [[nodiscard]] bool is_recent(double time) const;
  [[nodiscard]] Circumstances in_flight(const Past& past) const;
  void press_on_curve(Circumstances& around, double sideways_speed, bool has_weight, double fineness) const;

  State* state_;
  Vec2 gravity_;
  double weight_;
  bool has_table_;
  bool is_given_;  // the scene states its rest speed
  bool counts_wedges_;
  bool have_memory_;
};

inline bool presses_on(const SurfacePoint& surface, Vec2 acceleration) {
  return surface.curves_inwards || dot(acceleration, surface.normal) < 0;
}

// The tangential restitution with which a hop of a rolling disk loses nothing. `slip` is along the tangent
// (normal.y, −normal.x), as are the Friction's vectors at a surface.
double rolling_restitution(const SurfacePoint& surface, Vec2 acceleration, Vec2 velocity, double slip,
                           double hop_speed);

}  // namespace carom
