// A scene: everything that decides a trajectory. The fields mirror the JSON keys (docs/scenes.md).
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "carom/collision.hpp"

namespace carom {

// Lengths, speeds and masses up to this size can be multiplied four at a time without overflow.
inline constexpr double largest_quantity = 1e60;
inline constexpr double smallest_quantity = 1e-60;
inline constexpr double largest_time = 1e100;
inline constexpr std::uint32_t most_disks = 250'000'000;
inline constexpr std::size_t most_obstacle_names = 1000;
// Of a scene that has rules for kinds: its kinds, its pairs, and its reactions.
inline constexpr std::size_t most_kinds = 250;
inline constexpr std::size_t most_rules = 1000;
inline constexpr std::size_t most_dividers = 60;
inline constexpr std::size_t most_corners = 100'000;  // of a polygon
inline constexpr std::size_t most_sources = 1000;
inline constexpr std::size_t most_bonds = 10'000'000;  // that a scene lists

// Walls are numbered 2 × axis + (0 for the low side, 1 for the high side).
inline constexpr int wall_count = 4;
inline constexpr std::array<std::string_view, wall_count> wall_names{"left", "right", "bottom", "top"};

struct Bounds {
  Vec2 min;
  Vec2 max;
};

// The wall swings by amplitude × sin(2π (t / period + phase)). The box's bounds say where it is at time 0.
struct Vibration {
  double amplitude = 0;
  double period = 1;
  double phase = 0;  // in turns
};

// A thin free wall across the box, at an x or at a y. Dividers are numbered after the four walls.
struct Divider {
  std::optional<double> x = {};
  std::optional<double> y = {};
  double mass = 1;
  double velocity = 0;

  [[nodiscard]] int axis() const { return x ? 0 : 1; }
  [[nodiscard]] double place() const { return x ? *x : *y; }
};

template <class Value>
using OfWalls = std::array<std::optional<Value>, wall_count>;

struct Box {
  std::optional<Bounds> bounds;  // absent: from the gas's packing and aspect
  std::array<bool, 2> periodic{};
  std::array<double, wall_count> wall_velocity{};  // along the axis, so -1 moves the right wall inwards
  std::array<std::optional<double>, wall_count> wall_temperature{};
  OfWalls<double> wall_mass{};                  // such a wall is free along its axis
  std::array<double, wall_count> wall_force{};  // on a free wall, along its axis
  OfWalls<Vibration> wall_vibration{};
  std::array<double, wall_count> wall_slide{};  // of its surface, along +x or +y
  std::vector<Divider> dividers = {};
};

struct Appearance {
  std::string kind;   // a name to measure by
  std::string color;  // "#rrggbb", or empty
};

// An angular velocity. z is about the vertical, anticlockwise; only balls on a table have the other two.
struct Spin {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(Spin, Spin) = default;
};

struct Disk {
  Vec2 position;
  Vec2 velocity;
  double radius = 0.5;
  std::optional<double> mass;  // may be infinite_mass; absent: from the scene's density, or else 1
  Appearance appearance;
  Spin spin = {};
  double age = 0;  // how long it has had its kind, which counts towards a reaction `after` a time
};

struct Gas {
  enum class Start { automatic, lattice, random };
  enum class Velocities { maxwell, equal_speed, free };

  std::uint64_t disks = 0;
  std::optional<double> packing;
  std::optional<double> aspect;  // height / width
  double radius = 0.5;
  std::optional<double> max_radius;  // if given, radii are spread from `radius` up to this
  std::optional<double> mass;
  double temperature = 1;
  Start start = Start::automatic;
  Velocities velocities = Velocities::maxwell;
  std::uint64_t seed = 0;
  std::optional<Bounds> region;  // absent: the whole box
  Appearance appearance;
  struct Round {
    Vec2 center;
    double radius = 0;
  };
  std::optional<Round> round_region = {};
  std::optional<Vec2> inside = {};      // it fills only the closed outline that is around this point
  Vec2 drift = {};                      // added to every velocity
  bool draw_radii = false;              // from `radius` to `max_radius` by the seed, in place of even steps
  std::optional<double> max_mass = {};  // if given, masses are drawn from `mass` up to this
};

// Which disks pass an obstacle: those of which all that is given holds as they first touch it.
struct PassRule {
  enum class Side { left, right, inside, outside };

  std::optional<std::string> kind = {};
  std::optional<Side> from = {};
  std::optional<double> faster_than = {};
  std::optional<double> slower_than = {};
};

// What an obstacle has besides its shape.
struct ObstacleTraits {
  std::string name;                        // obstacles of one name are measured together
  std::optional<double> restitution = {};  // in place of the walls'
  std::optional<double> temperature = {};
  std::optional<std::string> becomes = {};           // the kind that a disk takes by hitting it
  std::optional<std::vector<PassRule>> passes = {};  // with an empty list, only disks that start on it
  bool absorbs = false;
  std::optional<double> friction = {};
};

// A thin line, of which disks meet both sides. It is straight unless it has a `curve`.
struct Segment {
  struct Straight {};
  struct Arc {
    Vec2 through;
  };
  struct Polygon {
    std::vector<Vec2> corners;
  };
  struct Ellipse {
    Vec2 center;
    Vec2 radii;
  };

  Vec2 from;  // of a polygon or an ellipse, this and the next mean nothing
  Vec2 to;
  ObstacleTraits traits = {};
  std::variant<Straight, Arc, Polygon, Ellipse> curve = {};

  static Segment arc(Vec2 from, Vec2 through, Vec2 to) { return {from, to, {}, Arc{through}}; }
  static Segment polygon(std::vector<Vec2> corners) { return {{}, {}, {}, Polygon{std::move(corners)}}; }
  static Segment ellipse(Vec2 center, Vec2 radii) { return {{}, {}, {}, Ellipse{center, radii}}; }
};

// Disks stay outside.
struct Circle {
  Vec2 center;
  double radius = 0;
  ObstacleTraits traits = {};
};

// Disks stay inside.
struct Ring {
  Vec2 center;
  double radius = 0;
  ObstacleTraits traits = {};
};

using Obstacle = std::variant<Segment, Circle, Ring>;

inline const ObstacleTraits& traits_of(const Obstacle& obstacle) {
  return *std::visit([](const auto& shape) { return &shape.traits; }, obstacle);
}

inline ObstacleTraits& traits_of(Obstacle& obstacle) {
  return *std::visit([](auto& shape) { return &shape.traits; }, obstacle);
}

// Whether no disk can be on top of it.
inline bool is_solid(const Obstacle& obstacle) {
  return !traits_of(obstacle).passes && !traits_of(obstacle).absorbs;
}

inline constexpr std::string_view any_kind = "*";

// A pair's potential energy is −depth within range × their contact distance.
struct Well {
  double range = 1.5;
  double depth = 0;
};

// What holds between two kinds, in either order.
struct PairRule {
  std::vector<std::string> kinds;
  std::optional<double> restitution = {};
  std::optional<bool> collide = {};
  std::optional<bool> stick = {};
  std::optional<Well> well = {};
  std::optional<double> friction = {};
  std::optional<double> tangential_restitution = {};
};

// A string from a disk to another, or else to the anchor.
struct Bond {
  std::uint32_t disk = 0;
  std::optional<std::uint32_t> other = {};
  Vec2 anchor = {};
  double length = 0;
  bool stuck = false;  // the two have stuck together, so their contacts are elastic
};

// Adds a copy of its disk `every` so often, or at random at a `rate`.
struct Source {
  Disk disk;
  std::optional<double> every = {};
  std::optional<double> rate = {};
  double start = 0;
  std::optional<std::uint64_t> count = {};
  std::optional<Bounds> region = {};       // of the centre, in place of the disk's position
  std::optional<double> temperature = {};  // of a velocity that is added to the disk's
};

// Two disks react as they collide. One reacts by itself, `after` a time or at a `rate`.
struct Reaction {
  std::vector<std::string> from;
  std::vector<std::string> to;
  double activation = 0;
  double release = 0;
  double probability = 1;
  std::optional<double> after = {};
  std::optional<double> rate = {};
};

// Andersen's: at this rate, each disk takes a new velocity from Maxwell's distribution.
struct Thermostat {
  double temperature = 1;
  double rate = 1;
};

// The disks lie on it, and it slows them by these coefficients of friction. With `rolling` they are balls,
// and else pucks.
struct TableTop {
  double g = 9.81;
  double sliding = 0.2;
  std::optional<double> rolling = {};
  double spinning = 0;
};

// How contacts of one instant are taken.
// Which contacts are taken at once: none, those within the gap that counts as touching, or those whose times
// differ only by rounding.
enum class Simultaneous : std::uint8_t { in_turn, together, symmetric };

// Something done to the scene at a set time, after the events at that time.
struct Change {
  struct SetWallVelocity {
    int wall = 0;
    double velocity = 0;
  };
  static constexpr int thermostat = wall_count;
  struct SetWallTemperature {
    int wall = 0;                       // or `thermostat`
    std::optional<double> temperature;  // absent: the wall reflects again
  };
  struct AddObstacle {
    Obstacle obstacle;  // takes the next unused number
  };
  struct RemoveObstacle {
    std::uint32_t number = 0;
  };
  struct ScaleVelocities {
    double factor = 1;  // heats, cools, or with -1 reverses; infinite masses are scaled too
  };
  struct AddDisk {
    Disk disk;  // takes the next unused number
  };
  struct RemoveDisk {
    std::uint32_t number = 0;
  };
  struct DiskValues {
    std::optional<Vec2> position = {};
    std::optional<Vec2> velocity = {};
    std::optional<double> radius = {};
    std::optional<double> mass = {};
    std::optional<std::string> kind = {};
    std::optional<Spin> spin = {};
    std::optional<Vec2> tip =
        {};  // of a cue that gives the velocity: right of the centre and above it, in radii
  };
  struct SetVelocity {
    std::uint32_t number = 0;
    Vec2 velocity;
    std::optional<DiskValues> values = {};  // for "set_disk": those that it gives, in place of `velocity`
  };
  struct SetGravity {
    Vec2 gravity;
  };
  // Every action on a rule that has none of its own. One member is given.
  struct Rules {
    std::optional<bool> stick = {};
    std::optional<std::vector<PairRule>> pairs = {};
    std::optional<Bond> add_bond = {};
    std::optional<std::vector<std::uint32_t>> remove_bonds = {};  // those of one disk, or between two
    std::optional<double> friction = {};
    std::optional<double> wall_friction = {};
    std::optional<double> tangential_restitution = {};
    std::optional<TableTop> table = {};
    std::optional<Simultaneous> simultaneous = {};
    OfWalls<double> wall_mass{};  // an infinite one stops the wall and holds it
    OfWalls<double> wall_force{};
    OfWalls<Vibration> wall_vibration{};
    OfWalls<double> wall_slide{};
    std::optional<std::vector<Divider>> dividers = {};
  };
  struct SetRestitution {
    double restitution = 1;
    std::optional<Rules> rules = {};  // in its place
  };
  struct SetWallRestitution {
    double restitution = 1;
  };
  using Action =
      std::variant<SetWallVelocity, SetWallTemperature, AddObstacle, RemoveObstacle, ScaleVelocities, AddDisk,
                   RemoveDisk, SetVelocity, SetGravity, SetRestitution, SetWallRestitution>;

  double time = 0;
  Action action;
  std::optional<double> every = {};  // it is made again after each such time
};

inline Change::DiskValues values_of(const Change::SetVelocity& set) {
  return set.values.value_or(Change::DiskValues{.velocity = set.velocity});
}

// Null if the action is of another sort.
inline const Change::Rules* rules_of(const Change::Action& action) {
  const auto* set = std::get_if<Change::SetRestitution>(&action);
  return set != nullptr && set->rules ? &*set->rules : nullptr;
}

struct Scene {
  std::string title;
  std::string description;
  std::optional<Box> box;  // absent: the open plane
  std::vector<Disk> disks;
  std::vector<Gas> gases;
  std::optional<double> density;
  std::vector<Obstacle> obstacles;
  Vec2 gravity;
  double restitution = 1;
  double wall_restitution = 1;
  std::optional<double> rest_speed;
  std::uint64_t seed = 0;       // for what is drawn during the run
  std::vector<Change> changes;  // in order of time
  std::optional<double> until;
  std::vector<Appearance> kinds = {};  // their colours
  std::vector<PairRule> pairs = {};
  std::vector<Reaction> reactions = {};
  std::optional<Thermostat> thermostat = {};
  bool stick = false;
  bool allow_overlap = false;  // disks that overlap pass through each other until they are clear
  std::vector<Bond> bonds = {};
  std::vector<Source> sources = {};
  std::optional<double> inertia = {};  // I / m r²; absent: 0.5, and for balls 0.4
  double friction = 0;                 // Coulomb's coefficient; this and the next may be infinite
  double wall_friction = 0;
  double tangential_restitution = 0;
  std::optional<TableTop> table = {};
  Simultaneous simultaneous = Simultaneous::symmetric;
};

// A shape unpacks into its geometry alone: auto [center, radius] = circle.
template <class Shape>
concept ObstacleShape =
    std::same_as<Shape, Segment> || std::same_as<Shape, Circle> || std::same_as<Shape, Ring>;

template <std::size_t index, class Shape>
requires ObstacleShape<std::remove_cvref_t<Shape>>
constexpr auto&& get(Shape&& shape) {
  constexpr bool is_segment = std::same_as<std::remove_cvref_t<Shape>, Segment>;
  if constexpr (is_segment) return std::forward<Shape>(shape).*(index == 0 ? &Segment::from : &Segment::to);
  if constexpr (!is_segment && index == 0) return (std::forward<Shape>(shape).center);
  if constexpr (!is_segment && index == 1) return (std::forward<Shape>(shape).radius);
}

// Likewise: auto [time, action] = change.
template <std::size_t index, class Timed>
requires std::same_as<std::remove_cvref_t<Timed>, Change>
constexpr auto&& get(Timed&& change) {
  if constexpr (index == 0) return (std::forward<Timed>(change).time);
  if constexpr (index == 1) return (std::forward<Timed>(change).action);
}

}  // namespace carom

template <>
struct std::tuple_size<carom::Change> : std::integral_constant<std::size_t, 2> {};
template <std::size_t index>
struct std::tuple_element<index, carom::Change>
    : std::conditional<index == 0, double, carom::Change::Action> {};

template <carom::ObstacleShape Shape>
struct std::tuple_size<Shape> : std::integral_constant<std::size_t, 2> {};
template <std::size_t index, carom::ObstacleShape Shape>
struct std::tuple_element<index, Shape> : std::remove_reference<decltype(carom::get<index>(Shape{}))> {};
