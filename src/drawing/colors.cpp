#include "drawing/colors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>

namespace carom {
namespace {

constexpr Rgb hex(unsigned long rgb) {
  return {std::uint8_t(rgb >> 16), std::uint8_t(rgb >> 8), std::uint8_t(rgb)};
}

// Okabe and Ito's set, which stays distinct under the common kinds of colour blindness.
constexpr std::array<Rgb, plain_colors> distinct{hex(0x0072b2), hex(0xe69f00), hex(0x009e73),
                                                 hex(0xd55e00), hex(0x56b4e9), hex(0xcc79a7)};
constexpr std::array scale{hex(0x3449b5), hex(0x8546bb), hex(0xcf4f86), hex(0xf0813f), hex(0xf5c52e)};
constexpr std::size_t most_in_turn = 60;

}  // namespace

const Inks& inks_of(bool dark) {
  static constexpr Inks by_day{hex(0xffffff), hex(0x2b3640), hex(0x1b242c), hex(0x8a949d), hex(0xd55e00),
                               hex(0x0066a6), hex(0xc4480a), hex(0x00795a), hex(0x9b8bc4)};
  static constexpr Inks by_night{hex(0x0f171d), hex(0x8fa1af), hex(0xedf1f4), hex(0x74828e), hex(0xf58a3c),
                                 hex(0x6cbcf5), hex(0xff9552), hex(0x4fdcae), hex(0x63539a)};
  return dark ? by_night : by_day;
}

std::string css(Rgb color) { return fmt::format("#{:02x}{:02x}{:02x}", color[0], color[1], color[2]); }

Rgb mixed(Rgb from, Rgb to, double share) {
  for (int i = 0; i < 3; ++i) from[i] = std::uint8_t(std::lrint(from[i] + (to[i] - from[i]) * share));
  return from;
}

Rgb distinct_color(std::size_t number) {
  if (number < distinct.size()) return distinct[number];
  // Steps of the golden angle never come back to a hue.
  return phase_color(std::polar(0.85, double(number) * 2 * std::numbers::pi / std::numbers::phi));
}

Rgb scale_color(double share) {
  const double place = std::clamp(share, 0.0, 1.0) * (scale.size() - 1);
  const std::size_t below = std::min(std::size_t(place), scale.size() - 2);
  return mixed(scale[below], scale[below + 1], place - double(below));
}

Rgb defect_color(std::uint32_t neighbours, bool is_at_border) {
  if (is_at_border) return hex(0xd9dcdf);
  if (neighbours == 5) return hex(0x0072b2);
  if (neighbours == 6) return hex(0xa6aeb5);
  return hex(neighbours == 7 ? 0xd55e00 : 0x009e73);
}

// Each channel is the projection on one of three directions, a third of a turn apart.
Rgb phase_color(std::complex<double> value) {
  const double across = value.imag() * std::numbers::sqrt3 / 2;
  const auto channel = [](double part) { return std::uint8_t(std::lrint(140 + 100 * part)); };
  return {channel(value.real()), channel(across - value.real() / 2), channel(-across - value.real() / 2)};
}

Palette::Palette(std::size_t disks, const std::function<const Appearance&(std::size_t)>& appearance,
                 const std::vector<Appearance>& kinds)
    : in_turn_(disks <= most_in_turn && kinds.empty()) {
  for (const Appearance& listed : kinds) kinds_[listed.kind] = color_of(listed, 0);
  for (std::size_t i = 0; in_turn_ && i < disks; ++i) {
    in_turn_ = appearance(i).color.empty() && appearance(i).kind == appearance(0).kind;
  }
}

Rgb Palette::color_of(const Appearance& appearance, std::uint32_t number) {
  if (!appearance.color.empty()) return hex(std::strtoul(appearance.color.c_str() + 1, nullptr, 16));
  return in_turn_ ? distinct[number % plain_colors] : color_of_kind(appearance.kind);
}

Rgb Palette::color_of_kind(const std::string& kind) {
  const auto [entry, is_new] = kinds_.try_emplace(kind);
  if (is_new) entry->second = distinct_color(kinds_.size() - 1);
  return entry->second;
}

}  // namespace carom
