#include "carom/picture.hpp"

#include <sstream>

#include "carom/output_file.hpp"
#include "output/pictures/painter.hpp"
#include "output/pictures/pixel_canvas.hpp"
#include "output/pictures/svg_canvas.hpp"

namespace carom {

Painter painter_for(const Moment& moment, const Look& look, const PictureSize& size) {
  Extent extent;
  extent.add(moment.surroundings, moment.disks);
  return {Framing(extent, look, size), look};
}

Image paint_image(Painter& painter, const Moment& moment) {
  PixelCanvas canvas(painter.framing().width, painter.framing().height, painter.background());
  painter.paint(canvas, moment);
  return canvas.finish();
}

void paint_svg(std::ostream& out, Painter& painter, const Moment& moment) {
  SvgCanvas canvas(out, painter.framing().width, painter.framing().height, painter.background(),
                   moment.surroundings.title);
  painter.paint(canvas, moment);
  canvas.finish();
}

void paint_file(const std::string& path, Painter& painter, const Moment& moment) {
  OutputFile file(path);
  if (extension_of(path) == ".svg") {
    paint_svg(file.stream(), painter, moment);
  } else {
    file.stream() << to_png(paint_image(painter, moment));
  }
  file.commit();
}

Image draw_image(const Simulation& simulation, std::uint32_t width, std::uint32_t height, const Look& look) {
  const Moment moment = moment_of(simulation);
  Painter painter = painter_for(moment, look, {width, height});
  return paint_image(painter, moment);
}

std::string draw_svg(const Simulation& simulation, std::uint32_t width, std::uint32_t height,
                     const Look& look) {
  const Moment moment = moment_of(simulation);
  Painter painter = painter_for(moment, look, {width, height});
  std::ostringstream out;
  paint_svg(out, painter, moment);
  return out.str();
}

}  // namespace carom
