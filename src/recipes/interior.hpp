// The inside of closed outlines, for a gas to fill.
#pragma once

#include "geometry/faces.hpp"

namespace carom {

class Interior {
 public:
  // Of the outline around a point, or else of all. Walls, edges and dividers close an outline too.
  Interior(const Scene& surroundings, std::optional<Vec2> around);

  [[nodiscard]] bool is_known() const { return faces_.has_value(); }
  // Empty if there is no such outline.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] bool holds(Vec2 point) const;
  [[nodiscard]] const std::optional<Vec2>& around() const { return around_; }

 private:
  [[nodiscard]] bool is_wanted(Faces::Face face) const {
    return face != faces_->outer() && (!around_ || face == face_);
  }

  std::optional<Vec2> around_;
  std::vector<Ellipse> ellipses_;
  std::optional<Faces> faces_;
  std::optional<Faces::Face> face_;
  Bounds bounds_;
};

}  // namespace carom
