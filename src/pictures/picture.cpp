#include "carom/picture.hpp"

#include <sstream>

#include "pictures/painter.hpp"
#include "pictures/pixel_canvas.hpp"
#include "pictures/svg_canvas.hpp"

namespace carom {

Painter painter_for(const Simulation& simulation, const Look& look, const PictureSize& size) {
  Extent extent;
  extent.add(simulation.surroundings(), disks_of(simulation));
  return {Framing(extent, look, size), look};
}

Image paint_image(Painter& painter, const Simulation& simulation, const Trails* trails) {
  PixelCanvas canvas(painter.framing().width, painter.framing().height, painter.background());
  painter.paint(canvas, simulation.surroundings(), disks_of(simulation), trails);
  return canvas.take();
}

void paint_svg(std::ostream& out, Painter& painter, const Simulation& simulation, const Trails* trails) {
  SvgCanvas canvas(out, painter.framing().width, painter.framing().height, painter.background(),
                   simulation.scene().title);
  painter.paint(canvas, simulation.surroundings(), disks_of(simulation), trails);
  canvas.finish();
}

Image draw_image(const Simulation& simulation, std::uint32_t width, std::uint32_t height, const Look& look) {
  Painter painter = painter_for(simulation, look, {width, height});
  return paint_image(painter, simulation);
}

std::string draw_svg(const Simulation& simulation, std::uint32_t width, std::uint32_t height,
                     const Look& look) {
  Painter painter = painter_for(simulation, look, {width, height});
  std::ostringstream out;
  paint_svg(out, painter, simulation);
  return out.str();
}

}  // namespace carom
