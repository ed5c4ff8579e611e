#include "output/pictures/painter.hpp"

#include <algorithm>
#include <cmath>

#include "output/pictures/trails.hpp"

namespace carom {
namespace {

constexpr Bounds everywhere{{-never, -never}, {never, never}};

// The parts of one moment, from the back to the front.
struct Layers {
  Canvas& canvas;
  const Framing& framing;
  const Inks& inks;
  const Scene& surroundings;
  const DiskSource& source;
  std::vector<Rgb> colors;
  Bounds box = surroundings.box.value_or(Box()).bounds.value_or(everywhere);
  Vec2 period = periods(surroundings);

  [[nodiscard]] Bounds box_on_canvas() const {
    return {framing.place({box.min.x, box.max.y}), framing.place({box.max.x, box.min.y})};
  }

  // What sticks out through one periodic edge comes in at the other.
  template <class Draw>
  void at_each_image(const Bounds& bounds, Draw draw) const {
    for_each_image(period, 1, [&](Vec2 shift) {
      if (intersect({bounds.min + shift, bounds.max + shift}, box)) draw(shift);
    });
  }

  void trail_piece(Vec2 from, Vec2 to, double width, Rgb color) const {
    for (int axis = 0; axis < 2; ++axis) {
      if (period[axis] == 0) continue;
      const double turns = std::floor((from[axis] - box.min[axis]) / period[axis]);
      from[axis] -= turns * period[axis];
      to[axis] -= turns * period[axis];
    }
    at_each_image(merged({from, from}, {to, to}), [&](Vec2 shift) {
      canvas.line(framing.place(from + shift), framing.place(to + shift), width, color);
    });
  }

  // A flight is cut into pieces short enough to fade, to bend under gravity, and to cross one edge at most.
  void trail(const Trails& trails, const Trails::Flight& flight, Rgb color) const {
    const double begin = std::max(flight.begin, trails.now() - trails.duration());
    const double time = std::min(flight.end, trails.now()) - begin;
    if (time <= 0) return;
    // A chord over the time τ strays from its parabola by g τ² / 8, which is to be an eighth of a pixel.
    double wanted =
        std::max(16 * time / trails.duration(), time * std::sqrt(length(flight.gravity) * framing.scale));
    const Vec2 way = flight.position_at(begin + time) - flight.position_at(begin);
    for (int axis = 0; axis < 2; ++axis) {
      if (period[axis] > 0) wanted = std::max(wanted, 2 * std::abs(way[axis]) / period[axis]);
    }
    const int pieces = int(std::min(wanted, 1e4)) + 1;
    const double width = std::min(1.2 * framing.pen, trails.of_all() ? framing.spacing / 10 : never);
    for (int piece = 0; piece < pieces; ++piece) {
      const double from = begin + time * piece / pieces;
      const double to = begin + time * (piece + 1) / pieces;
      const double age = (trails.now() - (from + to) / 2) / trails.duration();
      trail_piece(flight.position_at(from), flight.position_at(to), width,
                  mixed(color, inks.table, 0.15 + 0.75 * std::clamp(age, 0.0, 1.0)));
    }
  }

  void all_trails(const Trails& trails) const {
    std::vector<Rgb> by_number(source.size == 0 ? 0 : source.disk(source.size - 1).number + 1, inks.faint);
    for (std::size_t i = 0; i < source.size; ++i) by_number[source.disk(i).number] = colors[i];
    trails.for_each([&](const Trails::Flight& flight) {
      trail(trails, flight, flight.number < by_number.size() ? by_number[flight.number] : inks.faint);
    });
  }

  void disks() const {
    // A disk too small to see is drawn as a dot, as long as the dots stay apart.
    const double dot = std::min(3 * framing.pen, framing.spacing / 7);
    const double speck = std::min(dot, 1.0);
    for (std::size_t i = 0; i < source.size; ++i) {
      const DiskState disk = source.disk(i);
      const double radius = disk.radius == 0 ? dot : std::max(disk.radius * framing.scale, speck);
      at_each_image(square_around(disk.position, radius / framing.scale), [&](Vec2 shift) {
        canvas.disk(framing.place(disk.position + shift), radius, colors[i]);
      });
    }
  }

  void arrows() const {
    if (framing.top_speed == 0) return;
    const double longest = std::min(1.5 * framing.spacing, std::sqrt(framing.width * framing.height) / 8);
    const double width = std::min(1.3 * framing.pen, longest / 20);
    for (std::size_t i = 0; i < source.size; ++i) {
      const DiskState disk = source.disk(i);
      const Vec2 from = framing.place(disk.position);
      const Vec2 way = Vec2{disk.velocity.x, -disk.velocity.y} * (longest / framing.top_speed);
      canvas.arrow(from, from + way, width, inks.ink);
    }
  }

  void obstacle(const Obstacle& shape) const {
    const double width = 2 * framing.pen;
    if (const auto* segment = std::get_if<Segment>(&shape)) {
      canvas.line(framing.place(segment->from), framing.place(segment->to), width, inks.wall);
    } else if (const auto* ring = std::get_if<Ring>(&shape)) {
      canvas.ring(framing.place(ring->center), ring->radius * framing.scale + width / 2, width, inks.wall);
    } else if (const auto* circle = std::get_if<Circle>(&shape)) {
      canvas.disk(framing.place(circle->center), std::max(circle->radius * framing.scale, 1.0), inks.wall);
    }
  }

  // A wall lies just outside the box, so that disks touch it and do not overlap it.
  void walls(const Box& sides) const {
    const Bounds page = widened({{0, 0}, {double(framing.width), double(framing.height)}}, 4 * framing.pen);
    const auto [a, b] = widened(box_on_canvas(), framing.pen);
    const std::array<Segment, wall_count> lines{
        {{a, {a.x, b.y}}, {{b.x, a.y}, b}, {{a.x, b.y}, b}, {a, {b.x, a.y}}}};
    for (int wall = 0; wall < wall_count; ++wall) {
      const std::optional<Segment> part = part_within(lines[wall], page);
      if (!part) continue;
      if (sides.periodic[wall / 2]) {
        canvas.dashes(part->from, part->to, framing.pen, inks.faint);
      } else {
        canvas.line(part->from, part->to, 2 * framing.pen,
                    sides.wall_temperature[wall] ? inks.warm : inks.wall);
      }
    }
  }
};

}  // namespace

void Painter::paint(Canvas& canvas, const Moment& moment) {
  const auto& [surroundings, source, trails] = moment;
  const Layers layers{canvas, framing_, inks_, surroundings, source, palette_.colors(surroundings, source)};
  canvas.clip(layers.box_on_canvas());
  // The paths of a chosen few would be lost under the crowd.
  if (trails != nullptr && trails->of_all()) layers.all_trails(*trails);
  layers.disks();
  if (trails != nullptr && !trails->of_all()) {
    trails->for_each([&](const Trails::Flight& flight) { layers.trail(*moment.trails, flight, inks_.ink); });
  }
  for (const Obstacle& obstacle : surroundings.obstacles) {
    for (const Obstacle& image : images_of(obstacle, surroundings)) layers.obstacle(image);
  }
  canvas.clip(everywhere);
  if (surroundings.box && surroundings.box->bounds) layers.walls(*surroundings.box);
  if (arrows_) layers.arrows();
}

}  // namespace carom
