// The rules applied to a State: when each event happens (world.cpp) and what it does (bounces.cpp). Both are
// in clocks.cpp for the events of a disk alone, in pairs.cpp for wells and bonds, in free_walls.cpp for
// those, in ties.cpp and together.cpp for groups of contacts, and in population.cpp for disks that come and
// go. Engines differ only in which events they ask about.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "dynamics/resolve/lasting.hpp"
#include "dynamics/state/flight_integrals.hpp"
#include "dynamics/state/kinds.hpp"
#include "dynamics/state/state.hpp"
#include "dynamics/state/walls.hpp"
#include "dynamics/ties/ties.hpp"
#include "dynamics/world/bonds.hpp"
#include "dynamics/world/event.hpp"
#include "dynamics/world/molecules.hpp"
#include "dynamics/world/obstacles.hpp"
#include "geometry/shapes.hpp"
#include "physics/double2.hpp"
#include "physics/friction.hpp"
#include "scene/features.hpp"

namespace carom {

using Shifts = std::array<Vec2, image_mask + 1>;

// For a state that holds only some of a scene's disks.
struct Subdomain {
  double largest_radius = 0;  // of them all, which decides how obstacles are numbered
  Bounds region;              // where these disks mostly are; it may reach across a periodic edge
};

// How an engine spares the world a look at every disk.
class Neighbourhood {
 public:
  // Links to all the disks whose zones reach into this circle now, and perhaps to more, some more than once.
  virtual std::span<const Link> disks_near(Vec2 center, double reach) = 0;
  // Links to all the disks that touch this one now, and perhaps to more, some more than once.
  virtual std::span<const Link> neighbours_of(std::uint32_t disk) = 0;

 protected:
  ~Neighbourhood() = default;
};

// Valid until a change is made to the state.
class World {
 public:
  explicit World(State& state, const std::optional<Subdomain>& subdomain = {});

  [[nodiscard]] const State& state() const { return *state_; }
  [[nodiscard]] Features features() const { return features_; }
  [[nodiscard]] Vec2 gravity() const { return gravity_; }
  [[nodiscard]] bool falls() const { return gravity_ != Vec2{}; }
  [[nodiscard]] bool has_table() const { return has_table_; }
  [[nodiscard]] const Box* box() const { return box_; }
  [[nodiscard]] const std::optional<Subdomain>& subdomain() const { return subdomain_; }
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }
  // The copies of a disk that another can meet, and how far each is moved.
  [[nodiscard]] std::span<const PeriodicImage> images() const { return {images_.data(), image_count_}; }
  [[nodiscard]] const Shifts& shifts() const { return shifts_; }

  // Two disks whose last event was with each other cannot meet again, whatever rounding says.
  [[nodiscard]] bool have_just_parted(std::uint32_t disk, Link other) const {
    return bodies_[disk].partner == other && bodies_[index_of(other)].partner == link_back(disk, other);
  }
  // The time of a collision between `disk` and `other`, or `never`.
  [[nodiscard]] double pair_time(std::uint32_t disk, Link other) const;
  // Whether the disks stay the same, fly alike and do nothing to each other but collide. If not, an engine
  // must ask pair_event() and bond_event() in place of pair_time(), and pass over vacant places.
  [[nodiscard]] bool is_simple() const { return is_simple_; }
  // A disk's zone has this many times its radius. Unless bonded, two disks act only where their zones touch.
  [[nodiscard]] double range() const { return range_; }
  // Their first collision, or meeting with the edge of their well.
  [[nodiscard]] Event pair_event(std::uint32_t disk, Link other) const;
  [[nodiscard]] const KindRules& kinds() const { return kinds_; }
  [[nodiscard]] const Bonds& bonds() const { return bonds_; }
  [[nodiscard]] Event bond_event(std::uint32_t disk, Bonds::End end) const;
  // The disk's first event with a wall or of its clocks, with one of `pieces`, or of those and its bonds.
  [[nodiscard]] Event box_event(std::uint32_t disk) const {
    return is_plain_box_ ? plain_box_event(disk) : std::min(side_event(disk, false), clock_event(disk));
  }
  [[nodiscard]] Event obstacle_event(std::uint32_t disk, std::span<const std::uint32_t> pieces) const;
  [[nodiscard]] Event own_event(std::uint32_t disk) const;
  // box_event() leaves out the free walls, since a hit on one changes its events with all disks.
  [[nodiscard]] std::span<const std::uint32_t> free_walls() const { return free_walls_; }
  [[nodiscard]] bool is_free(std::uint32_t wall) const { return wall >= wall_count || box_->wall_mass[wall]; }
  [[nodiscard]] bool hits_a_free_wall(const Event& event) const {
    return event.type() == EventType::wall && is_free(event.which());
  }
  // With a wall that is free or vibrates.
  [[nodiscard]] Event moving_wall_event(std::uint32_t disk, std::uint32_t wall) const;
  // It comes after the disks' events of the same time.
  [[nodiscard]] WallMeeting next_wall_meeting() const;
  // The clocks that can go off anywhere, and not only at an edge. box_event() includes them.
  [[nodiscard]] bool has_timers() const { return has_timers_; }
  [[nodiscard]] Event timer_event(std::uint32_t disk) const;

  // Collisions are appended to `log` from now on, unless it is null.
  void log_to(std::vector<Collision>* log) { log_ = log; }
  [[nodiscard]] std::vector<Collision>* log() const { return log_; }
  void find_neighbours_by(Neighbourhood* neighbourhood) { neighbourhood_ = neighbourhood; }
  // Applies the event, and with it any contacts that are tied to it.
  void apply(const Event& event);
  void apply(const WallMeeting& meeting);
  // What the last apply() of an event found and did besides that event.
  [[nodiscard]] const GroupOutcome& group() const { return group_; }

  // To look for a tie takes a search of the neighbours. An engine may call apply_alone() in place of apply()
  // if it has no other event up to tie_horizon(), and is_at_a_corner() is false; or else if may_be_tied() is.
  [[nodiscard]] double tie_horizon(double time) const { return ties_.watch_until(time); }
  [[nodiscard]] bool is_at_a_corner(const Event& event) { return has_corners_ && nears_two_surfaces(event); }
  // No other event of the scene comes before `next_time`.
  [[nodiscard]] bool may_be_tied(const Event& event, double next_time);
  void apply_alone(const Event& event);
  // Has a source add its disk now, in the first spare place, which it returns unless there was no room.
  std::optional<std::uint32_t> emit(std::uint32_t source);
  template <bool falling>
  void apply_pair(double time, std::uint32_t disk, Link other);
  // For an event of one disk in a simple world.
  void apply_own(const Event& event);

 private:
  class Cluster;
  class Group;
  // Of a plain box, with an axis in each lane.
  struct Sides {
    Double2 low;
    Double2 high;
    Double2 are_walls;  // 1, or 0 for periodic edges
    Int2 targets;       // of the lower sides
    Int2 wins_a_tie;
  };

  void list_free_walls();
  [[nodiscard]] bool can_tie(const Event& event) const;
  [[nodiscard]] bool nears_two_surfaces(const Event& event);
  [[nodiscard]] Touch touch_of(const Event& event, double time) const;
  [[nodiscard]] Motion second_motion(const Touch& touch, double time) const;
  [[nodiscard]] double time_since_last_event(const Event& event, double time) const;
  [[nodiscard]] double tie_window(const Touch& touch, double time) const;
  // Calls visit(link) for each disk whose zone may touch this one's, and perhaps for more.
  template <class Visit>
  void for_each_neighbour(std::uint32_t disk, Visit visit) {
    if (neighbourhood_ != nullptr) {
      for (const Link link : neighbourhood_->neighbours_of(disk)) visit(link);
      return;
    }
    for (std::uint32_t other = 0; other < state_->size(); ++other) {
      for (const PeriodicImage image : images()) visit(link_to(other, image));
    }
  }
  std::vector<Touch> edges_tied_to(const Event& event);
  bool apply_tied_edges(const Event& event);
  [[nodiscard]] double step_at_edge(const Event& event) const;
  void book_edge(const Event& event, bool crosses);
  void log_at_a_distance(const Event& event, Vec2 offset, Velocities before, Collision::Rule rule);
  void log_group(std::size_t first_entry, std::uint64_t number,
                 const std::shared_ptr<const std::vector<GroupContact>>& contacts);
  [[nodiscard]] Event wall_event(std::uint32_t disk, std::uint32_t wall) const;
  void collide_now(std::uint32_t disk, Link other, double first_flight, double second_flight);
  void collide_in_full(std::uint32_t disk, Link other, double first_flight, double second_flight);
  void plan_flights(std::uint32_t disk, std::uint32_t other);
  [[nodiscard]] SurfacePoint surface_at(Target surface, const Body& body, double time) const;
  [[nodiscard]] Material material_of(Target surface) const;
  void account_surface(Target target, const SurfacePoint& surface, Vec2 impulse, double radius, double heat);
  void log_surface(std::uint32_t disk, Target target, const SurfacePoint& surface, Vec2 before,
                   Collision::Rule rule, double restitution);
  [[nodiscard]] Rotor rotor(std::uint32_t disk) const;
  void store_rotor(std::uint32_t disk, const Rotor& rotor);
  double warm_spin(std::uint32_t disk, double temperature);
  void log_details(std::array<std::uint32_t, 2> disks, std::array<Spin, 2> before,
                   const std::optional<Friction>& friction = {});
  [[nodiscard]] Spin stored_spin(std::uint32_t disk) const {
    return spins_ == nullptr ? Spin{} : spins_[disk].value;
  }
  template <bool falling>
  static double fly(Body& body, double time, Vec2 gravity);
  [[nodiscard]] Event plain_box_event(std::uint32_t disk) const;
  [[nodiscard]] Event side_event(std::uint32_t disk, bool of_periodic_axes) const;
  [[nodiscard]] Event clock_event(std::uint32_t disk) const;
  void apply_clock(const Event& event, double flight);
  void cross_edge(const Event& event);
  void react_alone(std::uint32_t disk);
  void meet_thermostat(std::uint32_t disk);
  void meet_anchor(const Event& event, double flight);
  void apply_at_a_distance(const Event& event);
  [[nodiscard]] bool are_in_their_well(std::uint32_t disk, std::uint32_t other, double squared_distance,
                                       double edge, double margin) const;
  [[nodiscard]] bool are_stuck(std::uint32_t disk, std::uint32_t other) const;
  void stick(std::uint32_t disk, std::uint32_t other);
  std::optional<Collision::Reacted> react(std::uint32_t disk, std::uint32_t other, Vec2 offset,
                                          const KindRules::Meeting& meeting, Material& material);
  void give_kind(std::uint32_t disk, KindIndex kind);
  void add_well_energy(double step);
  void count_wells_of(std::uint32_t disk, double sign);
  std::span<const std::uint32_t> disks_near(Vec2 center, double reach);
  [[nodiscard]] Vec2 nearest(Vec2 offset) const { return offset - image_shift(offset, period_); }
  bool has_room_for(const Body& body, KindIndex kind);
  void count_presence(std::uint32_t disk, double sign);
  void remove(std::uint32_t disk);
  void absorb(const Event& event);
  double fly(std::uint32_t disk, double time, bool ends_flight = false);
  std::array<double, 2> fly_both(const Event& event);
  void log_alone(std::uint32_t disk, Collision::With with, std::uint32_t number, Vec2 velocity_before,
                 std::optional<Spin> spin_before = {});
  void log_anchor(const Event& event, Vec2 outwards, Vec2 velocity_before, Collision::Rule rule);
  void score(std::uint32_t disk, double closing, double flight);
  void account(const Bounce& bounce);
  [[nodiscard]] bool is_plain_after_all(std::uint32_t disk, std::uint32_t other, double approach) const;
  void bounce_pair(std::uint32_t disk, Link other, Vec2 offset, std::array<double, 2> flights);
  [[nodiscard]] Material material_between(std::uint32_t disk, std::uint32_t other) const;
  [[nodiscard]] bool table_presses(std::uint32_t disk, std::uint32_t other, Vec2 offset) const;
  [[nodiscard]] Vec2 acceleration_against(std::uint32_t disk, Target surface) const;
  void hit_surface(const Event& event, double flight, bool is_alone);
  [[nodiscard]] Party party(std::uint32_t disk, Vec2 velocity_before) const;
  void log_pair(std::uint32_t disk, Link other, Vec2 offset, Velocities before, Collision::Rule rule,
                double restitution);

  State* state_;
  Features features_;
  Body* bodies_;
  DiskSpin* spins_;  // null if there are none
  const Box* box_;
  Vec2 gravity_;
  bool elastic_;  // so disks of finite mass take the inline path
  bool has_plain_meetings_ = false;
  bool has_timers_;
  bool has_table_;
  bool is_rough_;
  double inertia_;
  bool is_simple_;
  bool lets_overlap_;
  double range_;
  Vec2 period_;
  bool is_plain_box_ = false;      // nothing moves, and the edges are the only clock
  bool has_mirror_walls_ = false;  // in a plain box: they only turn a disk's velocity back
  bool has_corners_ = false;       // where a disk may meet two surfaces at once, and their order would matter
  Sides sides_{};
  TieRule ties_;
  LastingContacts lasting_;
  double jam_length_;  // an event that closes a longer gap than this is no sign of a jam
  std::vector<Collision>* log_ = nullptr;
  std::array<PeriodicImage, 9> images_{};
  std::size_t image_count_ = 0;
  Shifts shifts_{};
  Obstacles obstacles_;
  KindRules kinds_;  // empty unless the scene has rules for kinds
  Bonds bonds_;
  Molecules molecules_;
  FlightLog flight_log_;
  std::optional<Subdomain> subdomain_;
  Neighbourhood* neighbourhood_ = nullptr;  // if null, every disk is looked at
  std::vector<std::uint32_t> near_;
  GroupOutcome group_;
  std::vector<std::uint32_t> free_walls_;
  std::vector<WallMeeting> neighbouring_walls_;
  std::vector<std::uint32_t> divider_totals_;  // their places in Totals::surfaces
};

// Clocks 0 to 3 are the periodic edges. An anchor's is the last of these plus its bond's place.
enum Clocks : std::uint32_t { reaction_clock = wall_count, thermostat_clock, table_clock, anchor_clock };

inline Event World::timer_event(std::uint32_t disk) const {
  const auto due = [&](const auto& timers) { return timers.empty() ? never : timers[disk].value; };
  const double reaction = due(state_->column<ReactionTimer>());
  const double thermostat = due(state_->column<ThermostatTimer>());
  const double table = due(state_->column<TableTimer>());
  if (table < std::min(reaction, thermostat))
    return {table, link_to(disk), disk, 0, target(EventType::clock, table_clock)};
  return {std::min(reaction, thermostat), link_to(disk), disk, 0,
          target(EventType::clock, reaction <= thermostat ? reaction_clock : thermostat_clock)};
}

// side_event() for still walls without gravity, where a disk can only meet the side that it is heading for.
inline Event World::plain_box_event(std::uint32_t disk) const {
  const Body& body = bodies_[disk];
  const Double2 position = to_lanes(body.position);
  const Double2 velocity = to_lanes(body.velocity);
  // The signs are a matter of chance, so there must be no branch.
  const Int2 upwards = velocity > 0;
  const Double2 gaps =
      (upwards ? sides_.high - position : position - sides_.low) - sides_.are_walls * body.radius;
  const Double2 times = body.time + or_never((gaps > 0 ? gaps : Double2{}) / magnitudes(velocity));
  const Int2 is_x_first = (times < swapped(times)) | ((times == swapped(times)) & sides_.wins_a_tie);
  return {std::min(times[0], times[1]), link_to(disk), disk, 0,
          first_if(is_x_first, sides_.targets - upwards)};
}

inline bool meets_an_edge(const Event& event) {
  return event.target == target(EventType::pair, enter_well) ||
         event.target == target(EventType::pair, leave_well);
}

inline bool crosses_an_edge(const Event& event) {
  return event.type() == EventType::clock && event.which() < wall_count;
}

// Brings a disk to the time of its event, and returns how long it flew.
template <bool falling>
double World::fly(Body& body, double time, Vec2 gravity) {
  const double flight = time - body.time;
  if constexpr (falling) {
    const Motion motion = motion_at<true>(body, time, gravity);
    body.position = motion.position;
    body.velocity = motion.velocity;
  } else {
    store(body.position, to_lanes(body.position) + to_lanes(body.velocity) * flight);
  }
  body.time = time;
  ++body.events;
  return flight;
}

// Most collisions of a reacting gas are between kinds that do not react, or too soft by a safe margin.
inline bool World::is_plain_after_all(std::uint32_t disk, std::uint32_t other, double approach) const {
  if (!has_plain_meetings_) return false;
  const Body& one = bodies_[disk];
  const Body& two = bodies_[other];
  const double reach = one.radius + two.radius;
  const double barrier = kinds_.meeting(kind_of(*state_, disk), kind_of(*state_, other)).plain_below;
  return one.mass * two.mass * approach * approach <
         barrier * (one.mass + two.mass) * reach * reach * (2 - 0x1p-6);
}

// Nearly every event of a gas is an elastic collision of finite masses, so that case is inline.
// Taking the disks the other way round only flips signs, and gives the same bits.
template <bool falling>
[[gnu::always_inline]] inline void World::apply_pair(double time, std::uint32_t disk, Link other) {
  // Either disk may have predicted the event, so the lower one is booked first.
  const std::uint32_t lower = std::min(disk, index_of(other));
  const std::uint32_t higher = disk ^ index_of(other) ^ lower;
  flight_log_.book(*state_, bodies_[lower], lower, time);
  flight_log_.book(*state_, bodies_[higher], higher, time);
  const double first_flight = fly<falling>(bodies_[disk], time, gravity_);
  const double second_flight = fly<falling>(bodies_[index_of(other)], time, gravity_);
  state_->clock.now = time;
  collide_now(disk, other, first_flight, second_flight);
}

[[gnu::always_inline]] inline void World::collide_now(std::uint32_t disk, Link other, double first_flight,
                                                      double second_flight) {
  Body& one = bodies_[disk];
  Body& two = bodies_[index_of(other)];
  one.partner = other;
  two.partner = link_back(disk, other);
  state_->quiet_events = 0;
  ++state_->totals.collisions;

  const Double2 p = (to_lanes(two.position) - to_lanes(one.position)) + to_lanes(shifts_[image_of(other)]);
  const Double2 v1 = to_lanes(one.velocity);
  const Double2 v2 = to_lanes(two.velocity);
  const double approach = -sum_of((v2 - v1) * p)[0];
  const double reach = one.radius + two.radius;
  const double flight = std::min(first_flight, second_flight);
  const double m1 = one.mass;
  const double m2 = two.mass;
  const bool is_usual = (elastic_ || is_plain_after_all(disk, index_of(other), approach)) &&
                        m1 + m2 < infinite_mass && log_ == nullptr && state_->jam_score == 0;
  const Double2 q = p * sum_of(magnitudes(p));
  const Double2 divisor = sum_of(p * q);
  if (!is_usual || !(approach * flight > 2 * jam_length_ * reach) || !(divisor[0] > 0)) [[unlikely]]
    return collide_in_full(disk, other, first_flight, second_flight);

  // The operations of collide(), for a pair that is known to close.
  const Double2 kick = 2 * sum_of((v2 - v1) * q) / (m1 * divisor + m2 * divisor);
  store(one.velocity, v1 + p * (kick * m2));
  store(two.velocity, v2 - p * (kick * m1));
  state_->totals.virial += 2 * approach * (m1 * m2 / (m1 + m2));
}

}  // namespace carom
