// The one palette: of pictures, plots, the applet's scenes and Matplotlib's.
#pragma once

#include <complex>

#include "carom/drawing.hpp"

namespace carom {

// The colours of all but the disks. `ink` is for lettering, `warm` for thermal
// surfaces and `sink` for absorbers. `before`, `change` and `after` are for the velocities at a collision.
struct Inks {
  Rgb background, wall, ink, faint, warm, before, change, after, sink;
};

const Inks& inks_of(bool dark);

// As "#rrggbb".
std::string css(Rgb color);
Rgb mixed(Rgb from, Rgb to, double share);

// Colours that tell things apart. The first few do so best.
inline constexpr std::size_t plain_colors = 6;
Rgb distinct_color(std::size_t number);
// By the number of Voronoi neighbours: disks with five or seven stand out from those with six. Other counts
// are green, and a cell at the border is pale.
Rgb defect_color(std::uint32_t neighbours, bool is_at_border);
// The phase as a hue, fading to grey as the size falls from 1 to 0.
Rgb phase_color(std::complex<double> value);

}  // namespace carom
