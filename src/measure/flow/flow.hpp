// Telling flow from heat: a test for whether disks flow (evidence.cpp), and fits that take the flow off
// (fit.cpp).
#pragma once

#include <span>

#include "base/archive.hpp"
#include "geometry/shapes.hpp"
#include "scene/kinds.hpp"

namespace carom {

// A disk of finite mass, as the search for flow sees it.
struct Mover {
  Vec2 position = {};
  Vec2 velocity = {};  // less whatever flow has been taken off
  double mass = 0;
  double freedoms = 2;  // that this leaves it: m |v|² has the mean kT times this
  std::uint32_t index = 0;
  std::uint16_t species = 0;  // disks of one species share a flow
  KindIndex kind = 0;

  [[nodiscard]] double heat() const { return mass * dot(velocity, velocity); }
};

// The mass and the momentum of some disks.
struct CentreOfMass {
  double mass = 0;
  Vec2 momentum;

  void add(double more, Vec2 its_velocity) {
    mass += more;
    momentum = momentum + its_velocity * more;
  }
  [[nodiscard]] Vec2 velocity() const { return momentum / mass; }
  void transfer(Archive& archive) { archive(mass, momentum); }
};

inline Bounds bounds_of(std::span<const Mover> movers) {
  Bounds bounds = empty_bounds;
  for (const Mover& mover : movers) bounds = merged(bounds, {mover.position, mover.position});
  return bounds;
}

// Equal cells over the rectangle around some disks.
class FlowGrid {
 public:
  FlowGrid(const Bounds& bounds, std::size_t columns, std::size_t rows)
      : corner_(bounds.min), columns_(columns), rows_(rows) {
    const Vec2 size = bounds.max - bounds.min;
    scale_ = {size.x > 0 ? double(columns) / size.x : 0, size.y > 0 ? double(rows) / size.y : 0};
  }

  [[nodiscard]] std::size_t size() const { return columns_ * rows_; }
  // From the corner, in cells.
  [[nodiscard]] Vec2 place_of(const Mover& mover) const {
    return {(mover.position.x - corner_.x) * scale_.x, (mover.position.y - corner_.y) * scale_.y};
  }
  [[nodiscard]] std::size_t cell_of(const Mover& mover) const {
    const Vec2 place = place_of(mover);
    return std::min(std::size_t(int(place.y)), rows_ - 1) * columns_ +
           std::min(std::size_t(int(place.x)), columns_ - 1);
  }

 private:
  Vec2 corner_;
  Vec2 scale_;
  std::size_t columns_;
  std::size_t rows_;
};

// Whether disks that are near each other move alike, more than chance would have them.
// Thermal motion alone reaches the evidence E with a chance of less than exp(−E), on any one grid of cells.
double evidence_of_flow(std::span<const Mover> movers);

// So a gas in equilibrium is taken for a flow less than once in ten million looks.
inline constexpr double clear_evidence = 18;
// No fewer disks can give that, however exactly they move alike.
inline constexpr std::size_t fewest_that_flow = 23;

// Fitting a flow to disks, and taking it off. Least squares are weighted by mass, so that what is left of
// each disk's m |v|² has the mean 2 kT (1 − h). Its leverage h is its own share in the fit at its place.

// The velocity of their centre of mass.
void take_off_uniform_flow(std::span<Mover> movers);

// In each cell of some 16 disks, a velocity that changes evenly from place to place. That is exact for
// shear, turning and expansion.
void take_off_linear_flow(std::span<Mover> movers);

}  // namespace carom
