// Boost's builder is exact for points on a grid of whole numbers, so the centres are put on one of 2³⁰ steps
// a side, which fit its 32 bits.
#include <boost/polygon/voronoi_builder.hpp>
#include <boost/polygon/voronoi_diagram.hpp>

#include "carom/order.hpp"
#include "geometry/shapes.hpp"
#include "measure/structure/global_order.hpp"

namespace carom {
namespace {

using Diagram = boost::polygon::voronoi_diagram<double>;

class Tiling {
 public:
  // Periodic images are added as far as `margin` from the bounds.
  Tiling(const std::vector<Vec2>& positions, const Bounds& bounds, Vec2 period, double margin)
      : positions_(positions),
        bounds_(bounds),
        period_(period),
        covered_(widened(bounds, margin)),
        step_(0x1p-30 * largest_coordinate(covered_.max - covered_.min)) {
    boost::polygon::default_voronoi_builder builder;
    const auto add = [&](Vec2 point) {
      const Vec2 steps = (point - covered_.min) / step_;
      builder.insert_point(std::int32_t(std::lround(steps.x)), std::int32_t(std::lround(steps.y)));
    };
    for (const Vec2 position : positions) add(position);
    for_each_image(period, 2, [&](Vec2 shift) {
      for (std::size_t index = 0; index < positions.size() && shift != Vec2{}; ++index) {
        const Vec2 image = positions[index] + shift;
        if (intersect(covered_, {image, image})) add(image);
      }
    });
    builder.construct(&diagram_);
  }

  // Absent if an image beyond the margin could have changed a cell.
  [[nodiscard]] std::optional<std::vector<VoronoiCell>> cells(bool is_last_try) const {
    // Of points that coincide only one gets a cell, and the others count as being at the border.
    std::vector<VoronoiCell> cells(positions_.size(), {0, true});
    for (const Diagram::cell_type& cell : diagram_.cells()) {
      if (cell.source_index() >= positions_.size() || cell.incident_edge() == nullptr) continue;
      VoronoiCell& own = cells[cell.source_index()] = {};
      const Diagram::edge_type* edge = cell.incident_edge();
      do {
        const std::optional<Vec2> corner = place_of(edge->vertex0());
        const bool is_outside = !corner || is_past_a_wall(*corner);
        own.is_at_border = own.is_at_border || is_outside;
        own.neighbours +=
            is_outside && is_past_a_wall(place_of(edge->vertex1()).value_or(Vec2{never, never})) ? 0 : 1;
        const bool is_sure = is_outside ? period_.x == 0 || period_.y == 0
                                        : is_certain(*corner, positions_[cell.source_index()]);
        if (!is_sure && !is_last_try) return std::nullopt;
        edge = edge->next();
      } while (edge != cell.incident_edge());
    }
    return cells;
  }

 private:
  [[nodiscard]] std::optional<Vec2> place_of(const Diagram::vertex_type* vertex) const {
    return vertex == nullptr ? std::nullopt
                             : std::optional(covered_.min + Vec2{vertex->x(), vertex->y()} * step_);
  }

  [[nodiscard]] bool is_past_a_wall(Vec2 point) const {
    const auto is_past = [&](int axis) {
      return period_[axis] == 0 && (point[axis] < bounds_.min[axis] || point[axis] > bounds_.max[axis]);
    };
    return is_past(0) || is_past(1);
  }

  // A corner stands if its empty circle lies where all images are known.
  [[nodiscard]] bool is_certain(Vec2 corner, Vec2 centre) const {
    const Bounds circle = square_around(corner, length(corner - centre));
    const auto fits = [&](int axis) {
      return period_[axis] == 0 ||
             (circle.min[axis] >= covered_.min[axis] && circle.max[axis] <= covered_.max[axis]);
    };
    return fits(0) && fits(1);
  }

  const std::vector<Vec2>& positions_;
  Bounds bounds_;
  Vec2 period_;
  Bounds covered_;
  double step_;
  Diagram diagram_;
};

}  // namespace

std::vector<VoronoiCell> voronoi_cells(const std::vector<Vec2>& positions, const std::optional<Box>& box) {
  Bounds bounds = box && box->bounds ? *box->bounds : empty_bounds;
  Vec2 period;
  for (int axis = 0; axis < 2; ++axis) {
    if (box && box->bounds && box->periodic[axis]) period[axis] = bounds.max[axis] - bounds.min[axis];
  }
  for (const Vec2 position : positions) bounds = merged(bounds, {position, position});
  const double size = largest_coordinate(bounds.max - bounds.min);
  if (positions.empty() || size == 0) return {positions.size(), {0, true}};
  for (double margin = 4 * size / std::sqrt(double(positions.size()));; margin *= 3) {
    if (auto cells = Tiling(positions, bounds, period, margin).cells(margin > 2 * size))
      return std::move(*cells);
  }
}

std::vector<VoronoiCell> voronoi_cells(const Simulation& simulation) {
  return voronoi_cells(centres_of(simulation), simulation.surroundings().box);
}

}  // namespace carom
