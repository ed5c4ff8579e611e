#include "measure/plots/plot.hpp"

#include <cmath>

#include "geometry/shapes.hpp"

namespace carom {

Plot::Curve& Plot::curve_named(const std::string& label, Style style) {
  for (Curve& curve : curves) {
    if (curve.label == label) return curve;
  }
  return curves.emplace_back(Curve{label, style});
}

void Plot::add_theory(std::string label, const std::function<double(double)>& function) {
  constexpr int steps = 200;
  const auto [min, max] = extent();
  if (min.x >= max.x) return;
  Curve& curve = curves.emplace_back(Curve{std::move(label), Style::theory});
  for (int step = 0; step <= steps; ++step) {
    const double x = min.x + (max.x - min.x) * step / steps;
    curve.points.push_back({x, function(x)});
  }
}

void Plot::make_y_logarithmic_if_steep() {
  constexpr double steep_ratio = 50;
  is_y_logarithmic = true;  // so that the extent leaves out zeros
  const auto [min, max] = extent();
  is_y_logarithmic = max.y > steep_ratio * min.y;
}

std::vector<Plot::Point> Plot::drawable(const Curve& curve) const {
  std::vector<Point> points = curve.points;
  std::erase_if(points, [&](const Point& point) {
    return !std::isfinite(point.x + point.y) || (is_x_logarithmic && point.x <= 0) ||
           (is_y_logarithmic && point.y <= 0);
  });
  return points;
}

Bounds Plot::extent() const {
  Bounds bounds = empty_bounds;
  for (const Curve& curve : curves) {
    if (curve.style == Style::theory) continue;
    for (const Point& point : drawable(curve)) {
      const double bar = is_y_logarithmic ? 0 : point.bar();
      bounds = merged(bounds, {{point.x, point.y - bar}, {point.x, point.y + bar}});
    }
  }
  if (shows_zero) bounds = merged(bounds, {{never, 0}, {-never, 0}});
  return bounds;
}

}  // namespace carom
