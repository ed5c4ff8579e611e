// The faces of an arrangement of curves: the regions into which they cut the plane, with their exact areas.
// They are found by a sweep along x, which cuts the plane into upright slabs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/edges.hpp"

namespace carom {

class Faces {
 public:
  using Face = std::uint32_t;

  // One side of a stretch of a curve.
  struct Side {
    std::uint32_t curve = 0;
    bool is_left = false;  // it is the left of a segment, or the inside of a circle
    Face face = 0;
    double length = 0;
    Vec2 middle;
    double area = 0;  // over the sides of a bounded face, these add up to its own
  };

  // Absent if the curves are too many or too tangled to sort out in about a second.
  static std::optional<Faces> of(std::vector<Curve> curves, double tolerance);
  // A quick test that finds most such curves.
  static bool are_too_tangled(const std::vector<Curve>& curves);

  [[nodiscard]] const std::vector<Side>& sides() const { return sides_; }
  // The other curves that run along a side's stretch.
  [[nodiscard]] const std::vector<std::uint32_t>& twins_of(const Side& side) const {
    return edges_[std::size_t(&side - sides_.data()) / 2].twins;
  }
  [[nodiscard]] const Side& opposite_of(const Side& side) const {
    return sides_[std::size_t(&side - sides_.data()) ^ 1U];
  }
  // The face that reaches to infinity. The others have lower numbers.
  [[nodiscard]] Face outer() const { return Face(sides_.size()); }
  // Absent if the point is on a curve.
  [[nodiscard]] std::optional<Face> at(Vec2 point) const;

 private:
  // An upright strip in which no edge begins or ends.
  struct Slab {
    double begin = 0;
    std::size_t first = 0;  // in crossing_
  };

  bool sweep();
  void add_slab(double begin, double end, std::vector<std::uint32_t>& crossing);
  void list_sides();

  Vec2 turn_;  // the cosine and sine of the angle by which the curves are turned
  double tolerance_ = 0;
  std::vector<Edge> edges_;
  std::vector<Slab> slabs_;
  std::vector<std::uint32_t> crossing_;  // the edges of each slab, from the bottom up
  std::vector<Face> parents_;  // a union-find over sides: edge e has the side 2 e below it, and 2 e + 1 above
  std::vector<Side> sides_;
};

}  // namespace carom
