#include "output/pictures/palette.hpp"

#include "base/words.hpp"
#include "carom/order.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

// Up to this many disks that are alike are told apart by colour.
constexpr std::size_t few_disks = 60;
constexpr std::size_t plain_colors = 6;

bool few_and_alike(const DiskSource& source) {
  for (std::size_t i = 0; i < source.size; ++i) {
    const Appearance& appearance = source.appearance(i);
    if (i >= few_disks || !appearance.color.empty() || appearance.kind != source.appearance(0).kind)
      return false;
  }
  return true;
}

}  // namespace

ColorBy color_by_named(std::string_view text) {
  const std::string name = lower_case(text);
  if (name == "scene") return ColorBy::scene;
  if (name == "kind") return ColorBy::kind;
  if (name == "speed") return ColorBy::speed;
  if (name == "psi6") return ColorBy::psi6;
  if (name == "psi6-angle") return ColorBy::psi6_angle;
  refuse({"unknown_coloring", "\"{}\" is not one of scene, kind, speed, psi6, psi6-angle.", text});
}

std::vector<Rgb> Palette::colors(const Scene& surroundings, const DiskSource& source) {
  if (by_ == ColorBy::psi6 || by_ == ColorBy::psi6_angle) return by_order(surroundings, source);
  if (by_ != ColorBy::speed) return by_appearance(source);
  std::vector<Rgb> colors(source.size);
  for (std::size_t i = 0; i < source.size; ++i) {
    colors[i] = scale_color(top_speed_ > 0 ? length(source.disk(i).velocity) / top_speed_ : 0);
  }
  return colors;
}

std::vector<Rgb> Palette::by_order(const Scene& surroundings, const DiskSource& source) const {
  std::vector<Vec2> positions(source.size);
  for (std::size_t i = 0; i < source.size; ++i) positions[i] = source.disk(i).position;
  std::vector<Rgb> colors;
  colors.reserve(source.size);
  for (const std::complex<double> order : psi6(positions, periods(surroundings))) {
    colors.push_back(by_ == ColorBy::psi6 ? scale_color(std::abs(order)) : phase_color(order));
  }
  return colors;
}

std::vector<Rgb> Palette::by_appearance(const DiskSource& source) {
  const bool one_each = *(one_each_ = one_each_.value_or(by_ == ColorBy::scene && few_and_alike(source)));
  std::vector<Rgb> colors(source.size);
  for (std::size_t i = 0; i < source.size; ++i) {
    const Appearance& appearance = source.appearance(i);
    if (by_ == ColorBy::scene && !appearance.color.empty()) {
      colors[i] = rgb_of(appearance.color);
    } else if (one_each) {
      colors[i] = distinct_color(source.disk(i).number % plain_colors);
    } else {
      colors[i] = distinct_color(kinds_.try_emplace(appearance.kind, kinds_.size()).first->second);
    }
  }
  return colors;
}

}  // namespace carom
