// Puts one moment after another on a canvas.
#pragma once

#include <iosfwd>

#include "output/pictures/canvas.hpp"
#include "output/pictures/framing.hpp"
#include "output/pictures/palette.hpp"

namespace carom {

class Trails;

struct Moment {
  Scene surroundings;
  DiskSource disks;
  const Trails* trails = nullptr;
};

inline Moment moment_of(const Simulation& simulation, const Trails* trails = nullptr) {
  return {simulation.surroundings(), disks_of(simulation), trails};
}

class Painter {
 public:
  Painter(const Framing& framing, const Look& look)
      : framing_(framing),
        inks_(inks_of(look.dark)),
        arrows_(look.arrows),
        palette_(look.color, framing.top_speed) {}

  void paint(Canvas& canvas, const Moment& moment);

  [[nodiscard]] const Framing& framing() const { return framing_; }
  [[nodiscard]] Rgb background() const { return inks_.table; }

 private:
  Framing framing_;
  Inks inks_;
  bool arrows_;
  Palette palette_;
};

// For a picture of this moment alone.
Painter painter_for(const Moment& moment, const Look& look, const PictureSize& size);

Image paint_image(Painter& painter, const Moment& moment);
void paint_svg(std::ostream& out, Painter& painter, const Moment& moment);
// As SVG or PNG, by the path's extension.
void paint_file(const std::string& path, Painter& painter, const Moment& moment);

}  // namespace carom
