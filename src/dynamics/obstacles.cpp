#include "dynamics/obstacles.hpp"

#include <algorithm>
#include <cmath>

#include "scene/geometry.hpp"

namespace carom {
namespace {

Bounds piece_bounds(const Piece& piece) {
  const Vec2 from = piece.face.origin;
  const Vec2 to = from + piece.face.along * piece.face.length;
  return widened(merged({from, from}, {to, to}), piece.radius);
}

bool is_within(const Piece& piece, Vec2 point, double reach) {
  const Vec2 offset = point - piece.face.origin;
  const Vec2 apart =
      offset - piece.face.along * std::clamp(dot(offset, piece.face.along), 0.0, piece.face.length);
  return dot(apart, apart) <= (reach + piece.radius) * (reach + piece.radius);
}

}  // namespace

Obstacles::Obstacles(const Scene& scene, const std::vector<std::uint32_t>& numbers, double extent,
                     double largest_radius) {
  for (const Obstacle& obstacle : scene.obstacles) {
    extent = std::max(extent, largest_coordinate(bounds_of(obstacle)));
  }
  least_radius_ = 0x1p-40 * extent;

  const Bounds box = scene.box ? *scene.box->bounds : Bounds{};
  const auto shifts_along = [&](int axis, const Obstacle& obstacle) {
    if (!scene.box || !scene.box->periodic[axis] || std::holds_alternative<Ring>(obstacle)) {
      return std::vector<double>{0};
    }
    const Bounds felt = widened(bounds_of(obstacle), largest_radius + 4 * least_radius_);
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
      for (const double x : shifts_along(0, obstacle)) add(obstacle, numbers[index], {x, y});
    }
  }
  // At a tie a face comes before any end, so that a joint between segments in line is flat.
  std::stable_partition(pieces_.begin(), pieces_.end(),
                        [](const Piece& piece) { return piece.shape != Piece::Shape::end; });
  std::vector<BoundsTree::Item> items;
  for (std::uint32_t piece = 0; piece < size(); ++piece) {
    if (pieces_[piece].shape == Piece::Shape::ring) {
      rings_.push_back(piece);
    } else {
      items.push_back({piece_bounds(pieces_[piece]), piece});
    }
  }
  tree_ = BoundsTree(std::move(items));
}

void Obstacles::add(const Obstacle& obstacle, std::uint32_t number, Vec2 shift) {
  const auto add_round = [&](Piece::Shape shape, Vec2 center, double radius) {
    pieces_.push_back({shape, number, {center + shift, {}, 0}, radius});
  };
  if (const auto* segment = std::get_if<Segment>(&obstacle)) {
    const Vec2 span = segment->to - segment->from;
    pieces_.push_back(
        {Piece::Shape::face, number, {segment->from + shift, span / length(span), length(span)}});
    add_round(Piece::Shape::end, segment->from, 0);
    add_round(Piece::Shape::end, segment->to, 0);
  } else if (const auto* circle = std::get_if<Circle>(&obstacle)) {
    add_round(Piece::Shape::circle, circle->center, circle->radius);
  } else {
    add_round(Piece::Shape::ring, std::get<Ring>(obstacle).center, std::get<Ring>(obstacle).radius);
  }
}

double Obstacles::meeting_time(std::uint32_t piece, const Body& body, Vec2 gravity) const {
  const Piece& target = pieces_[piece];
  const double radius = std::max(body.radius, least_radius_);
  const Motion relative{body.position - target.face.origin, body.velocity};
  double delay = never;
  if (target.shape == Piece::Shape::face) {
    delay = time_to_face(target.face, {body.position, body.velocity}, radius, least_radius_, gravity);
  } else if (target.shape == Piece::Shape::ring) {
    delay = time_to_ring(relative, target.radius - radius, gravity);
  } else {
    delay = time_to_circle(relative, target.radius + radius, gravity);
  }
  const double time = body.time + delay;
  return time - body.time > delay ? std::nextafter(time, 0.0) : time;
}

Vec2 Obstacles::normal(std::uint32_t piece, Motion disk) const {
  const Piece& target = pieces_[piece];
  const Vec2 offset = disk.position - target.face.origin;
  if (target.shape == Piece::Shape::face) {
    return dot(offset, target.face.normal()) >= 0 ? target.face.normal() : -target.face.normal();
  }
  // A disk exactly as large as its ring sits at the centre, and meets it straight ahead.
  if (offset == Vec2{}) return disk.velocity == Vec2{} ? Vec2{0, 1} : disk.velocity / -length(disk.velocity);
  return offset / (target.shape == Piece::Shape::ring ? -length(offset) : length(offset));
}

void Obstacles::find_near(Vec2 center, double reach, std::vector<std::uint32_t>& found) const {
  reach += 4 * least_radius_;
  for (const std::uint32_t ring : rings_) {
    if (length(center - pieces_[ring].face.origin) + reach >= pieces_[ring].radius) found.push_back(ring);
  }
  const Bounds around = square_around(center, reach);
  tree_.search([&](const Bounds& bounds) { return intersect(bounds, around); },
               [&](std::uint32_t piece) {
                 if (is_within(pieces_[piece], center, reach)) found.push_back(piece);
               });
}

}  // namespace carom
