#include "measure/enclosure/enclosure.hpp"

#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "dynamics/changes/schedule.hpp"
#include "dynamics/state/observe.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

using Type = Outline::Origin::Type;

constexpr double nudge = 64;  // tolerances: surely off a curve, and still next to it

std::size_t side_of(const Outline::Origin& origin, const Curve& curve, bool is_left) {
  if (origin.type == Type::wall) return Side::inside;
  if (origin.is_closed) return is_left ? Side::inside : Side::outside;
  return is_left != (curve.arc && curve.arc->is_clockwise) ? Side::left : Side::right;
}

}  // namespace

std::shared_ptr<const Enclosure> Enclosure::of(const Simulation& simulation, const Population& population) {
  const State& state = state_of(simulation);
  std::vector<double> moment{double(count_changes_made(state)),
                             population.infinite_masses_move ? state.time() : 0};
  if (state.surroundings.box) {
    const Box box = box_at(state, state.clock.now);
    const auto [min, max] = *box.bounds;
    moment.insert(moment.end(), {min.x, min.y, max.x, max.y});
    for (const Divider& divider : box.dividers) moment.push_back(divider.place());
  }
  if (population.can_change)
    moment.insert(moment.end(), {least_finite_radius(state), population.infinite_masses});
  const std::lock_guard lock(parts_of(simulation).enclosure_lock);
  std::shared_ptr<const Enclosure>& kept = parts_of(simulation).enclosure;
  if (kept && kept->moment_ == moment &&
      (!(population.can_change || kept->has_membranes_) || !kept->faces_ ||
       kept->chambers_in_use(state) == kept->chambers_))
    return kept;
  auto found = std::make_shared<Enclosure>(state);
  found->moment_ = std::move(moment);
  found->has_membranes_ = !all_of(state.surroundings.obstacles, is_solid);
  return kept = found;
}

Enclosure::Enclosure(const State& state)
    : outline_(state), faces_(Faces::of(outline_.curves(), outline_.tolerance())), bounds_(empty_bounds) {
  if (state.surroundings.box) {
    box_ = box_at(state, state.clock.now).bounds;
    period_ = periods(state.surroundings);
  }
  room_.surfaces.resize(first_named_surface + state.obstacle_names.size());
  room_.is_known = faces_.has_value();
  for (std::uint32_t curve = 0; curve < outline_.curves().size(); ++curve) {
    const Outline::Origin& origin = outline_.origin(curve);
    if (!origin.is_surface()) continue;
    for (const bool is_left : {true, false})
      room_.surfaces[origin.surface][side_of(origin, outline_.curves()[curve], is_left)] = 0;
  }
  if (!faces_) return;
  join_across_edges();
  for (Faces::Face face = 0; face < joined_.size(); ++face) joined_[face] = find_root(joined_, face);
  chambers_ = chambers_in_use(state);
  room_.chambers = std::uint32_t(chambers_.size());
  for (const Faces::Face chamber : joined_) occupied_.push_back(chambers_.contains(chamber));
  measure();
}

void Enclosure::join_across_edges() {
  joined_ = indices_below(faces_->outer() + 1);
  for (const Faces::Side& side : faces_->sides()) {
    const auto [type, edge, is_ring, is_porous, is_closed] = outline_.origin(side.curve);
    const auto is_solid = [&](std::uint32_t curve) { return !outline_.origin(curve).is_porous; };
    if (is_porous && !any_of(faces_->twins_of(side), is_solid))
      joined_[find_root(joined_, side.face)] = find_root(joined_, faces_->opposite_of(side).face);
    if (type != Type::periodic_edge || !side.is_left || side.length < nudge * outline_.tolerance()) continue;
    const int axis = int(edge / 2);
    Vec2 opposite = side.middle;
    opposite[axis] += (edge % 2 == 0 ? 1 : -1) * (period_[axis] - nudge * outline_.tolerance());
    if (const auto face = faces_->at(opposite))
      joined_[find_root(joined_, side.face)] = find_root(joined_, *face);
  }
}

std::set<Faces::Face> Enclosure::chambers_in_use(const State& state) const {
  const double step = nudge * outline_.tolerance();
  // Off a wall a centre is stepped back as off any curve: a margin could push it into a peg beside the wall.
  const auto in_the_box = [&](Vec2 point) {
    for (int axis = 0; axis < 2 && box_; ++axis) {
      const double margin = period_[axis] > 0 ? step : 0;
      point[axis] = std::min(std::max(point[axis], box_->min[axis] + margin), box_->max[axis] - margin);
    }
    return point;
  };
  const auto face_at = [&](Vec2 centre, double radius) {
    return faces_->at(in_the_box(radius < step ? outline_.stepped_back(in_the_box(centre), step) : centre));
  };
  std::set<Faces::Face> chambers;
  for (std::size_t index = 0; index < state.total_size(); ++index) {
    const DiskState disk = observe_disk(state, index);
    if (disk.mass == infinite_mass) continue;
    if (const auto face = face_at(disk.position, disk.radius)) chambers.insert(joined_[*face]);
  }
  for (const Source& source : state.surroundings.sources) {
    constexpr int probes = 8;  // along each side of its region
    const auto [min, max] = region_of(source);
    for (int probe = 0; probe < probes * probes; ++probe) {
      const auto [row, column] = std::div(probe, probes);
      const Vec2 centre =
          min + Vec2{(max.x - min.x) * (column + 0.5), (max.y - min.y) * (row + 0.5)} / probes;
      const auto is_in_the_way = [&](const Obstacle& obstacle) {
        return is_solid(obstacle) && blocks(obstacle.shape, centre, source.disk.radius);
      };
      if (const auto face = face_at(centre, 0); face && !any_of(state.surroundings.obstacles, is_in_the_way))
        chambers.insert(joined_[*face]);
    }
  }
  return chambers;
}

void Enclosure::measure() {
  std::set<std::uint32_t> wetted;
  for (const Faces::Side& side : faces_->sides()) {
    if (!occupied_[side.face]) continue;
    const Outline::Origin& origin = outline_.origin(side.curve);
    const Curve& curve = outline_.curves()[side.curve];
    room_.area += side.area;
    bounds_ = merged(bounds_, bounds_of(curve));
    wetted.insert(side.curve);
    if (origin.is_surface())
      *room_.surfaces[origin.surface][side_of(origin, curve, side.is_left)] += side.length;
  }
  mark_shared_surfaces();
  if (occupied_[faces_->outer()] || !(room_.area > 0)) {
    room_.area = 0;
    return;
  }
  if (box_) bounds_ = common_part(bounds_, *box_);
  room_.span = bounds_.max - bounds_.min;
  is_round_ = all_of(wetted, [&](std::uint32_t curve) { return outline_.curves()[curve].is_circle(); });
  if (wetted.size() == 1) ring_radius_ = outline_.curves()[*wetted.begin()].radius;
}

// Where two surfaces lie on each other, rounding decides which of them takes a hit.
void Enclosure::mark_shared_surfaces() {
  const auto span_of = [&](std::uint32_t curve) {
    return outline_.curves()[curve].to - outline_.curves()[curve].from;
  };
  for (const Faces::Side& side : faces_->sides()) {
    if (!occupied_[side.face] || !outline_.origin(side.curve).is_surface()) continue;
    const std::uint32_t own = outline_.origin(side.curve).surface;
    for (const std::uint32_t twin : faces_->twins_of(side)) {
      const std::uint32_t other = outline_.origin(twin).surface;
      if (!outline_.origin(twin).is_surface() ||
          (other == own && dot(span_of(twin), span_of(side.curve)) >= 0))
        continue;
      for (const std::uint32_t surface : {own, other}) {
        for (std::optional<double>& length : room_.surfaces[surface]) {
          if (length) length = shared_length;
        }
      }
    }
  }
}

bool Enclosure::holds(Vec2 point, double radius) const {
  for (int axis = 0; axis < 2; ++axis) {
    if (period_[axis] > 0)
      point[axis] -= period_[axis] * std::floor((point[axis] - box_->min[axis]) / period_[axis]);
  }
  const std::optional<Faces::Face> face = faces_->at(point);
  return face && occupied_[*face] && outline_.is_clear(point, radius);
}

Room room_of_empty_box(const Box& box) {
  const Vec2 size = box.bounds->max - box.bounds->min;
  Room room{.is_known = true, .area = size.x * size.y, .span = size, .chambers = 1};
  for (int wall = 0; wall < wall_count; ++wall) {
    if (box.periodic[wall / 2]) continue;
    room.surfaces.resize(wall_count);
    room.surfaces[wall][Side::inside] = size[1 - wall / 2];
  }
  return room;
}

}  // namespace carom
