// What pictures are made of. Coordinates are in pixels from the top left corner; pixel (0, 0) is the unit
// square.
#pragma once

#include <optional>

#include "carom/scene.hpp"
#include "drawing/colors.hpp"

namespace carom {

class Canvas {
 public:
  virtual ~Canvas() = default;

  // Confines the disks and lines that follow, until the next call.
  virtual void clip(const Bounds& area) = 0;
  // Disks in a row are taken not to overlap.
  virtual void disk(Vec2 center, double radius, Rgb color) = 0;
  // With round ends.
  virtual void line(Vec2 from, Vec2 to, double width, Rgb color) = 0;
  virtual void ring(Vec2 center, double radius, double width, Rgb color) = 0;

  // The head shrinks with a short arrow.
  void arrow(Vec2 from, Vec2 to, double width, Rgb color);
  void dashes(Vec2 from, Vec2 to, double width, Rgb color);
};

// The part of a segment within an area.
std::optional<Segment> part_within(Segment segment, const Bounds& area);

}  // namespace carom
