// Chooses what a picture shows and at what scale. A film keeps one choice throughout.
#pragma once

#include <cstddef>
#include <cstdint>

#include "carom/picture.hpp"
#include "formats/frames/writing.hpp"
#include "geometry/shapes.hpp"

namespace carom {

// The room and the speeds that some moments need.
struct Extent {
  Bounds bounds = empty_bounds;
  double top_speed = 0;
  std::size_t disks = 0;

  Extent& add(const Scene& surroundings, const DiskSource& source);
  // The look, with what it leaves open chosen so as to show all those moments.
  [[nodiscard]] Look fitted(Look look) const;
};

// Whether the view or the top speed that a picture chooses for itself can change as the scene runs.
bool framing_can_change(const Scene& scene, const Look& look);

struct PictureSize {
  std::uint32_t width = 0;  // 0: chosen
  std::uint32_t height = 0;
  // The range of the longer side, if both are chosen.
  std::uint32_t least = 800;
  std::uint32_t most = 3000;
};

// Throws InputError.
void check_look(const Look& look, const PictureSize& size);

struct Framing {
  // A side that it chooses is even, as video needs.
  Framing(const Extent& extent, const Look& look, const PictureSize& size);

  [[nodiscard]] Vec2 place(Vec2 point) const {
    return {width / 2.0 + (point.x - center.x) * scale, height / 2.0 - (point.y - center.y) * scale};
  }
  // On the page y runs downwards.
  [[nodiscard]] Bounds place_of(const Bounds& area) const {
    return {place({area.min.x, area.max.y}), place({area.max.x, area.min.y})};
  }
  [[nodiscard]] Bounds page() const { return {{0, 0}, {double(width), double(height)}}; }

  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Vec2 center;
  double scale = 0;    // pixels per length
  double pen = 0;      // the width of a fine line, in pixels
  double spacing = 0;  // between disks that are spread evenly, in pixels
  double top_speed = 0;
};

}  // namespace carom
