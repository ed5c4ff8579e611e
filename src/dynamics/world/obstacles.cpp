#include "dynamics/world/obstacles.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/fields.hpp"
#include "geometry/curves.hpp"
#include "geometry/shapes.hpp"

namespace carom {
namespace {

// The surfaces that make up an obstacle, or its periodic image at `shift`. Each end and corner is a circle of
// radius 0. A circle or a ring has its second side only if disks can get there and be stopped.
std::vector<Surface> surfaces_of(const Obstacle& obstacle, Vec2 shift) {
  std::vector<Surface> surfaces;
  const auto add = [&](const auto&... each) { (surfaces.emplace_back(each), ...); };
  const auto add_edge = [&](const Segment& edge, bool is_closed) {
    const Vec2 span = edge.to - edge.from;
    add(FlatSurface{edge.from + shift, span / length(span), length(span), is_closed},
        Convex{edge.from + shift});
  };
  const auto add_segment = [&](const Segment& segment) {
    add_edge(segment, false);
    add(Convex{segment.to + shift});
  };
  const auto add_arc = [&](const Arc& arc) {
    const Arc image{arc.from + shift, arc.through + shift, arc.to + shift};
    add(ArcSurface{CenteredArc::of(image)}, Convex{image.from}, Convex{image.to});
  };
  const auto add_polygon = [&](const Polygon& polygon) {
    for (const Segment& edge : edges_of(polygon)) add_edge(edge, true);
  };
  const auto add_ellipse = [&](const Ellipse& ellipse) {
    add(EllipseSurface{ellipse.center + shift, ellipse.radii});
  };
  const auto add_circle = [&](const Circle& circle) {
    add(Convex{circle.center + shift, circle.radius});
    if (obstacle.traits.absorbs) add(Concave{circle.center + shift, circle.radius});
  };
  const auto add_ring = [&](const Ring& ring) {
    add(Concave{ring.center + shift, ring.radius});
    if (!is_solid(obstacle)) add(Convex{ring.center + shift, ring.radius});
  };
  std::visit(Overloaded{add_segment, add_arc, add_polygon, add_ellipse, add_circle, add_ring},
             obstacle.shape);
  return surfaces;
}

}  // namespace

Obstacles::Obstacles(const GlobalState& globals, std::span<const std::uint32_t> laws, double largest_radius)
    : largest_radius_(largest_radius) {
  const Scene& scene = globals.surroundings;
  double extent = globals.scales.extent;
  for (const Obstacle& obstacle : scene.obstacles) {
    extent = std::max(extent, largest_coordinate(bounds_of(obstacle.shape)));
    if (const auto* arc = std::get_if<Arc>(&obstacle.shape))
      extent = std::max(extent, CenteredArc::of(*arc).radius);
  }
  least_radius_ = tolerance::least_distance * extent;

  const Bounds box = scene.box ? *scene.box->bounds : Bounds{};
  const auto shifts_along = [&](int axis, const Obstacle& obstacle) {
    if (!scene.box || !scene.box->periodic[axis] ||
        (std::holds_alternative<Ring>(obstacle.shape) && is_solid(obstacle))) {
      return std::vector<double>{0};
    }
    const Bounds felt = widened(bounds_of(obstacle.shape), largest_radius + 4 * least_radius_);
    std::vector<double> shifts;
    for (const int periods : {0, -1, 1, -2, 2}) {
      const double shift = periods * (box.max[axis] - box.min[axis]);
      if (felt.min[axis] + shift <= box.max[axis] && felt.max[axis] + shift >= box.min[axis]) {
        shifts.push_back(shift);
      }
    }
    return shifts;
  };
  for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
    const Obstacle& obstacle = scene.obstacles[index];
    for (const double y : shifts_along(1, obstacle)) {
      for (const double x : shifts_along(0, obstacle))
        add(obstacle, scene, globals.obstacle_numbers[index], laws[index], {x, y});
    }
  }
  // At a tie a face comes before any end, so that a joint between segments in line is flat.
  std::stable_partition(pieces_.begin(), pieces_.end(), std::not_fn(is_an_end));
  std::vector<BoundsTree::Item> items;
  for (std::uint32_t piece = 0; piece < size(); ++piece) {
    if (std::holds_alternative<Concave>(pieces_[piece].surface) && pieces_[piece].permeable == nullptr) {
      rings_.push_back(piece);
    } else {
      items.push_back({bounds_of(pieces_[piece]), piece});
    }
  }
  tree_ = BoundsTree(std::move(items));
}

void Obstacles::add(const Obstacle& obstacle, const Scene& scene, std::uint32_t number, std::uint32_t law,
                    Vec2 shift) {
  const PermeableObstacle* permeable = nullptr;
  if (!is_solid(obstacle)) {
    permeables_.push_back(std::make_unique<PermeableObstacle>(
        Obstacle(shifted(obstacle.shape, shift), obstacle.traits), scene));
    permeable = permeables_.back().get();
  }
  for (const Surface& surface : surfaces_of(obstacle, shift))
    pieces_.push_back({surface, number, law, permeable});
}

bool Obstacles::block(Vec2 center, double radius) const {
  std::vector<std::uint32_t> near;
  find_near(center, radius, near);
  const double reach = std::max(radius - touching_tolerance(radius, 0), least_radius_);
  return any_of(near, [&](std::uint32_t piece) {
    return pieces_[piece].permeable == nullptr && is_near(pieces_[piece], center, reach);
  });
}

void Obstacles::find_near(Vec2 center, double reach, std::vector<std::uint32_t>& found) const {
  reach += 4 * least_radius_;
  const auto add_if_near = [&](std::uint32_t piece) {
    if (is_near(pieces_[piece], center, reach)) found.push_back(piece);
  };
  for (const std::uint32_t ring : rings_) add_if_near(ring);
  const Bounds around = square_around(center, reach);
  tree_.search([&](const Bounds& bounds) { return intersect(bounds, around); }, add_if_near);
}

// A disk that is near an end is near its face too, so ends are left out.
Obstacles::Adjacent Obstacles::adjacent_to(std::uint32_t piece) const {
  Adjacent adjacent{0, static_cast<std::uint32_t>(adjacent_pieces_.size())};
  const auto is_full = [&] { return adjacent.count > Adjacent::most; };
  const auto add = [&](std::uint32_t other) {
    if (other == piece || is_an_end(pieces_[other]) || is_full()) return;
    ++adjacent.count;
    adjacent_pieces_.push_back(other);
  };
  for (const std::uint32_t ring : rings_) add(ring);
  const Bounds around = widened(bounds_of(pieces_[piece]), 2.0625 * largest_radius_ + 1024 * least_radius_);
  tree_.search([&](const Bounds& bounds) { return !is_full() && intersect(bounds, around); }, add);
  if (is_full()) adjacent_pieces_.resize(adjacent.first);
  return adjacent;
}

bool Obstacles::has_another_near(std::uint32_t piece, Vec2 center, double reach) const {
  if (adjacent_.empty()) adjacent_.resize(pieces_.size());
  Adjacent& adjacent = adjacent_[piece];
  if (adjacent.count == Adjacent::unknown) adjacent = adjacent_to(piece);
  if (adjacent.count > Adjacent::most) return has_any_near(center, reach, piece);
  return any_of(
      std::span(adjacent_pieces_).subspan(adjacent.first, adjacent.count),
      [&](std::uint32_t other) { return is_near(pieces_[other], center, reach + 4 * least_radius_); });
}

bool Obstacles::has_any_near(Vec2 center, double reach, std::uint32_t except) const {
  reach += 4 * least_radius_;
  bool found = false;
  const auto look_at = [&](std::uint32_t piece) {
    found =
        found || (piece != except && !is_an_end(pieces_[piece]) && is_near(pieces_[piece], center, reach));
  };
  for (const std::uint32_t ring : rings_) look_at(ring);
  const Bounds around = square_around(center, reach);
  tree_.search([&](const Bounds& bounds) { return intersect(bounds, around); }, look_at);
  return found;
}

}  // namespace carom
