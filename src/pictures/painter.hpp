// Puts one moment after another on a canvas.
#pragma once

#include <iosfwd>

#include "pictures/canvas.hpp"
#include "pictures/framing.hpp"
#include "pictures/palette.hpp"

namespace carom {

class Trails;

class Painter {
 public:
  Painter(const Framing& framing, const Look& look)
      : framing_(framing),
        inks_(inks_of(look.dark)),
        arrows_(look.arrows),
        palette_(look.color, framing.top_speed) {}

  void paint(Canvas& canvas, const Scene& surroundings, const DiskSource& source,
             const Trails* trails = nullptr);

  [[nodiscard]] const Framing& framing() const { return framing_; }
  [[nodiscard]] Rgb background() const { return inks_.table; }

 private:
  Framing framing_;
  Inks inks_;
  bool arrows_;
  Palette palette_;
};

// For a picture of the present alone.
Painter painter_for(const Simulation& simulation, const Look& look, const PictureSize& size);

Image paint_image(Painter& painter, const Simulation& simulation, const Trails* trails = nullptr);
void paint_svg(std::ostream& out, Painter& painter, const Simulation& simulation,
               const Trails* trails = nullptr);

}  // namespace carom
