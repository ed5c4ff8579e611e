// Maps of density, flow and temperature as SVG.
#include <fmt/format.h>

#include <cmath>

#include "drawing/colors.hpp"
#include "output/report/page.hpp"

namespace carom::report {

std::string map_of(const Table& table, std::string_view column, std::string_view title) {
  const auto side = std::size_t(std::lround(std::sqrt(double(table.rows.size()))));
  const Vec2 span{table.rows.back()[0].number - table.rows[0][0].number,
                  table.rows.back()[1].number - table.rows[0][1].number};
  const Vec2 size = side > 1 ? span * std::min(420 / span.x, 240 / span.y) : Vec2{240, 240};
  const std::size_t index = *table.column(column);
  double low = never;
  double high = -never;
  for (const Row& row : table.rows) {
    low = std::fmin(low, row[index].number);
    high = std::fmax(high, row[index].number);
  }
  if (low > high) return "";
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 320" role="img" aria-label="{0}" font-size="12" text-anchor="middle" shape-rendering="crispEdges">)"
      R"(<text x="240" y="18" font-size="14" font-weight="bold">{0}</text><text x="110" y="303">{1:.3g}</text><text x="370" y="303">{2:.3g}</text>)",
      title, low, high);
  const auto add = [&](Vec2 corner, Vec2 extent, double share) {
    svg += fmt::format(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}"/>)", corner.x,
                       corner.y, extent.x, extent.y, css(scale_color(share)));
  };
  const Vec2 cell = size / double(side);
  for (std::size_t place = 0; place < table.rows.size(); ++place) {
    const double value = table.rows[place][index].number;
    const std::size_t row = place / side;
    if (std::isfinite(value))
      add({240 - size.x / 2 + cell.x * double(place % side), 155 + size.y / 2 - cell.y * double(row + 1)},
          cell, high > low ? (value - low) / (high - low) : 0.5);
  }
  for (int step = 0; step < 40; ++step) add({140.0 + 5 * step, 293}, {5, 12}, step / 39.0);
  return svg + "</svg>\n";
}

}  // namespace carom::report
