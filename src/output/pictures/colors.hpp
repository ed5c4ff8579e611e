// The colours of pictures and plots, which match the applet's.
#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <string>

namespace carom {

using Rgb = std::array<std::uint8_t, 3>;

struct Inks {
  Rgb table, wall, ink, faint, warm, before, change, after;
};

const Inks& inks_of(bool dark);

// From "#rrggbb", and back.
Rgb rgb_of(const std::string& color);
std::string css(Rgb color);
Rgb mixed(Rgb from, Rgb to, double share);

// Colours that tell things apart.
Rgb distinct_color(std::size_t number);
// From blue at 0 to yellow at 1. It grows lighter all the way, so it reads without its hues too.
Rgb scale_color(double share);
// The phase as a hue, fading to grey as the size falls from 1 to 0.
Rgb phase_color(std::complex<double> value);

}  // namespace carom
