#include "carom/picture.hpp"

#include <sstream>

#include "base/files/output_file.hpp"
#include "base/words.hpp"
#include "output/pictures/painter.hpp"
#include "output/pictures/svg_canvas.hpp"

namespace carom {

ColorBy color_by_named(std::string_view text) {
  const std::string name = lower_case(text);
  if (name == "scene") return ColorBy::scene;
  if (name == "kind") return ColorBy::kind;
  if (name == "speed") return ColorBy::speed;
  if (name == "psi6") return ColorBy::psi6;
  if (name == "psi6-angle") return ColorBy::psi6_angle;
  if (name == "neighbours" || name == "neighbors") return ColorBy::neighbours;
  refuse(
      {"unknown_coloring", "\"{}\" is not one of scene, kind, speed, psi6, psi6-angle, neighbours.", text});
}

void Painter::write_svg(std::ostream& out, const Moment& moment) {
  SvgCanvas canvas(out, framing_.width, framing_.height, inks_of(look_.dark).background,
                   moment.surroundings.title);
  paint(canvas, moment);
  canvas.finish();
}

void Painter::save(const std::string& path, const Moment& moment) {
  if (extension_of(path) != ".svg") return write_file(path, to_png(image(moment)));
  write_file(path, [&](std::ostream& out) { write_svg(out, moment); });
}

Image draw_image(const Simulation& simulation, std::uint32_t width, std::uint32_t height, const Look& look) {
  const Moment moment = moment_of(simulation);
  return Painter(moment, look, {width, height}).image(moment);
}

std::vector<std::int32_t> draw_mask(const Simulation& simulation, std::uint32_t width, std::uint32_t height,
                                    const Look& look) {
  const Moment moment = moment_of(simulation);
  return Painter(moment, look, {width, height}).mask(moment);
}

std::string draw_svg(const Simulation& simulation, std::uint32_t width, std::uint32_t height,
                     const Look& look) {
  const Moment moment = moment_of(simulation);
  std::ostringstream out;
  Painter(moment, look, {width, height}).write_svg(out, moment);
  return out.str();
}

}  // namespace carom
