#include "formats/table/units.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "base/words.hpp"

namespace carom {
namespace {

struct KnownUnit {
  Dimension dimension;
  std::string_view names;
  double size;
};

constexpr std::array<KnownUnit, 19> known_units{{
    {Dimension::length, " m meter meters metre metres メートル ", 1},
    {Dimension::length, " cm ㎝ センチ ", 1e-2},
    {Dimension::length, " mm ㎜ ミリ ", 1e-3},
    {Dimension::length, " um µm μm micron microns ", 1e-6},
    {Dimension::length, " nm ", 1e-9},
    {Dimension::length, " km ", 1e3},
    {Dimension::length, " in inch inches ", 0.0254},
    {Dimension::length, " ft feet ", 0.3048},
    {Dimension::time, " s sec secs second seconds 秒 ", 1},
    {Dimension::time, " ms msec ミリ秒 ", 1e-3},
    {Dimension::time, " us µs μs ", 1e-6},
    {Dimension::time, " min minute minutes 分 ", 60},
    {Dimension::time, " h hr hour hours 時 時間 ", 3600},
    {Dimension::angle, " rad rads radian radians 1 ラジアン ", 1},
    {Dimension::angle, " deg degs degree degrees ° º ˚ 度 ", std::numbers::pi / 180},
    {Dimension::angle, " rev revs revolution revolutions turn turns rot rotations cycles u tr 回 回転 ",
     2 * std::numbers::pi},
    {Dimension::mass, " kg ㎏ kilogram kilograms ", 1},
    {Dimension::mass, " g gram grams グラム ", 1e-3},
    {Dimension::mass, " mg ㎎ ", 1e-6},
}};

// Takes the exponent off "s^-1".
bool remove_inverse(std::string_view& unit) {
  for (const std::string_view exponent : {"^{-1}", "**-1", "^-1", "-1", "^−1", "−1", "⁻¹"}) {
    if (!unit.ends_with(exponent)) continue;
    unit.remove_suffix(exponent.size());
    return true;
  }
  return false;
}

// For spellings with nothing between the two parts: rpm, mps, ms⁻¹, s⁻¹.
RateUnit split_compact(Dimension of_amount, std::string_view unit, bool is_inverse) {
  const std::string lower = lower_case(unit);
  if (of_amount == Dimension::angle) {
    if (lower == "rpm") return {"rev", "min"};
    if (is_among(lower, " rps hz ")) return {"rev", "s"};
    if (lower == "dps") return {"deg", "s"};
    if (is_inverse && size_of_unit(Dimension::time, unit)) return {"", lower};
  }
  if (!is_inverse && size_of_unit(of_amount, unit)) return {std::string(unit), ""};
  for (const std::string_view second : {"ps", "s"}) {
    if (!lower.ends_with(second)) continue;
    const std::string amount(unit.substr(0, unit.size() - second.size()));
    if (size_of_unit(of_amount, amount) || amount == "px" || (is_inverse && second == "s"))
      return {amount, "s"};
  }
  return {std::string(unit), ""};
}

}  // namespace

std::optional<double> size_of_unit(Dimension dimension, std::string_view unit) {
  const std::string lower = lower_case(unit);
  for (const KnownUnit& known : known_units) {
    if (known.dimension == dimension && is_among(lower, known.names)) return known.size;
  }
  return std::nullopt;
}

std::optional<double> conversion_factor(Dimension dimension, std::string_view from, std::string_view to) {
  if (lower_case(from) == lower_case(to)) return 1;
  const std::optional<double> from_size = size_of_unit(dimension, from);
  const std::optional<double> to_size = size_of_unit(dimension, to);
  return from_size && to_size ? std::optional(*from_size / *to_size) : std::nullopt;
}

RateUnit split_rate(Dimension of_amount, std::string_view unit) {
  const bool is_inverse = remove_inverse(unit);
  const std::size_t end = std::min({unit.find_first_of("/ _.*"), unit.find("·"), unit.find("⋅")});
  if (end == std::string_view::npos) return split_compact(of_amount, unit, is_inverse);
  std::string_view time = unit.substr(end);
  for (std::size_t before = 0; before != time.size();) {
    before = time.size();
    for (const std::string_view joint : {"/", " ", "_", ".", "*", "·", "⋅", "per ", "per_"}) {
      if (time.starts_with(joint)) time.remove_prefix(joint.size());
    }
  }
  return {std::string(unit.substr(0, end)), std::string(time)};
}

}  // namespace carom
