// The curves that bound the disks at one moment.
#pragma once

#include <cstdint>
#include <vector>

#include "dynamics/state/state.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/edges.hpp"

namespace carom {

// Whether some disks may pass through it.
inline bool is_membrane(const Obstacle& obstacle) {
  const ObstacleTraits& traits = obstacle.traits;
  return !traits.absorbs && traits.passes && !traits.passes->empty();
}

// Among the disks of finite mass, and those of the sources.
double least_finite_radius(const State& state);

class Outline {
 public:
  // What a curve is part of.
  struct Origin {
    // A plug closes a gap that no disk fits through.
    enum class Type : std::uint8_t { wall, obstacle, infinite_mass, plug, periodic_edge };

    Type type = Type::plug;
    std::uint32_t surface = 0;  // of a wall or an obstacle, in Totals::surfaces; the side of a periodic edge
    bool is_ring = false;
    bool is_porous = false;
    bool is_closed = false;  // so that its sides are an inside and an outside

    [[nodiscard]] bool is_surface() const { return type == Type::wall || type == Type::obstacle; }
  };

  explicit Outline(const State& state);

  // Gaps narrower than this are sealed, to points too.
  [[nodiscard]] double tolerance() const { return tolerance_; }
  // Where two coincide, the earlier is the one that disks meet.
  [[nodiscard]] const std::vector<Curve>& curves() const { return curves_; }
  [[nodiscard]] const Origin& origin(std::uint32_t curve) const { return origins_[curve]; }
  // Whether no wall, obstacle or infinite mass comes nearer to the point.
  [[nodiscard]] bool is_clear(Vec2 point, double distance) const;
  // A centre that lies on a curve, as a point's can, is moved this far to its own side.
  [[nodiscard]] Vec2 stepped_back(Vec2 centre, double step) const;

 private:
  void add(const Curve& curve, Origin origin);
  void add_box(const Box& box, bool periodic_sides);
  void add_plugs(double diameter);
  void add_plugs_from(Vec2 corner, const Curve& one, double diameter);
  void add_plug(Vec2 near, Vec2 far, double diameter);

  double tolerance_ = 0;
  std::vector<Curve> curves_;
  std::vector<Origin> origins_;
  std::vector<Ellipse> ellipses_;
  BoundsTree solid_;  // the curves that come before the plugs
};

}  // namespace carom
