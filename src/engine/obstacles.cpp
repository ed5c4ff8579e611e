#include "engine/obstacles.hpp"

#include <cmath>

namespace carom {
namespace {

constexpr std::uint32_t leaf_size = 4;

Bounds piece_bounds(const Piece& piece) {
  const Vec2 from = piece.face.origin;
  const Vec2 to = from + piece.face.along * piece.face.length;
  return widened(joined({from, from}, {to, to}), piece.radius);
}

bool is_within(const Piece& piece, Vec2 point, double reach) {
  const Vec2 offset = point - piece.face.origin;
  const Vec2 apart = offset - piece.face.along * std::clamp(dot(offset, piece.face.along), 0.0, piece.face.length);
  return dot(apart, apart) <= (reach + piece.radius) * (reach + piece.radius);
}

}  // namespace

Bounds bounds_of(const Obstacle& obstacle) {
  if (const auto* segment = std::get_if<Segment>(&obstacle)) {
    return joined({segment->from, segment->from}, {segment->to, segment->to});
  }
  if (const auto* circle = std::get_if<Circle>(&obstacle)) {
    return widened({circle->center, circle->center}, circle->radius);
  }
  const Ring& ring = std::get<Ring>(obstacle);
  return widened({ring.center, ring.center}, ring.radius);
}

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
  for (std::uint32_t piece = 0; piece < size(); ++piece) {
    (pieces_[piece].shape == Piece::Shape::ring ? rings_ : order_).push_back(piece);
  }
  grow_tree(0, static_cast<std::uint32_t>(order_.size()));
}

void Obstacles::add(const Obstacle& obstacle, std::uint32_t number, Vec2 shift) {
  const auto add_round = [&](Piece::Shape shape, Vec2 center, double radius) {
    pieces_.push_back({shape, number, {center + shift, {}, 0}, radius});
  };
  if (const auto* segment = std::get_if<Segment>(&obstacle)) {
    const Vec2 span = segment->to - segment->from;
    pieces_.push_back({Piece::Shape::face, number, {segment->from + shift, span / length(span), length(span)}});
    add_round(Piece::Shape::end, segment->from, 0);
    add_round(Piece::Shape::end, segment->to, 0);
  } else if (const auto* circle = std::get_if<Circle>(&obstacle)) {
    add_round(Piece::Shape::circle, circle->center, circle->radius);
  } else {
    add_round(Piece::Shape::ring, std::get<Ring>(obstacle).center, std::get<Ring>(obstacle).radius);
  }
}

void Obstacles::grow_tree(std::uint32_t first, std::uint32_t last) {
  const auto middle_of = [&](std::uint32_t piece) {
    const Face& face = pieces_[piece].face;
    return face.origin + face.along * (0.5 * face.length);
  };
  Bounds bounds = empty_bounds;
  Bounds middles = empty_bounds;
  for (std::uint32_t place = first; place < last; ++place) {
    bounds = joined(bounds, piece_bounds(pieces_[order_[place]]));
    middles = joined(middles, {middle_of(order_[place]), middle_of(order_[place])});
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({bounds, first, last});
  if (last - first > leaf_size) {
    const int axis = middles.max.x - middles.min.x >= middles.max.y - middles.min.y ? 0 : 1;
    const std::uint32_t half = first + (last - first) / 2;
    std::nth_element(order_.begin() + first, order_.begin() + half, order_.begin() + last,
                     [&](std::uint32_t a, std::uint32_t b) { return middle_of(a)[axis] < middle_of(b)[axis]; });
    grow_tree(first, half);
    grow_tree(half, last);
  }
  nodes_[node].next = static_cast<std::uint32_t>(nodes_.size());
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
  const Bounds around = widened({center, center}, reach);
  for (std::size_t node = 0; node < nodes_.size();) {
    const Node& branch = nodes_[node];
    const bool near = intersect(branch.bounds, around);
    if (near && branch.last - branch.first <= leaf_size) {
      for (std::uint32_t place = branch.first; place < branch.last; ++place) {
        if (is_within(pieces_[order_[place]], center, reach)) found.push_back(order_[place]);
      }
    }
    node = near ? node + 1 : branch.next;
  }
}

}  // namespace carom
