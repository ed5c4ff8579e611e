// When two disks collide, meet the edge of their well, or pull their string taut.
#include "dynamics/predict/predict.hpp"
#include "dynamics/state/wells.hpp"

namespace carom {
namespace {

// The path of the second disk as the first sees it, from the later of their last events. Swapping the two
// only flips signs. The functions give values of the path's parameter, which in most flights is the delay
// itself.
struct RelativePath {
  double start;
  Motion one;
  Motion two;
  Motion motion;
  Vec2 acceleration;  // 0 where both disks fall alike
  double limit;       // where the first of the two flights ends by itself

  RelativePath(const State& state, std::uint32_t disk, std::uint32_t other, Vec2 shift)
      : start(std::max(state.bodies[disk].time, state.bodies[other].time)),
        one(motion_of(state, disk, start)),
        two(motion_of(state, other, start)),
        motion{(two.position - one.position) + shift, two.velocity - one.velocity} {
    const Parabola first = path_of(state, disk);
    const Parabola second = path_of(state, other);
    acceleration = second.acceleration - first.acceleration;
    limit = std::max(std::min((first.body.time - start) + first.search.limit,
                              (second.body.time - start) + second.search.limit),
                     0.0);
  }

  [[nodiscard]] bool is_straight() const { return acceleration == Vec2{}; }

  [[nodiscard]] double enters(double distance) const {
    return is_straight() ? time_to_contact(motion.position, motion.velocity, distance)
                         : time_to_circle(motion, distance, acceleration, {nullptr, limit});
  }
  [[nodiscard]] double leaves(double distance) const {
    return is_straight() ? time_to_part(motion, distance)
                         : time_to_ring(motion, distance, acceleration, {nullptr, limit});
  }

  // As meeting_time() does: a contact that is due at once must close by more than rounding.
  [[nodiscard]] double touches_in_line(double reach) const {
    const auto [offset, velocity] = motion;
    const double delay = time_to_contact(offset, velocity, reach);
    return delay == 0 && -dot(offset, velocity) <= rounding_in_closing() ? never : delay;
  }

  // A curved path can meet again the disk that it has just left. A contact that is nearer than `deepest` does
  // not count, since the two are passing through each other. A closing speed that may be rounding alone is
  // reversed first.
  [[nodiscard]] double touches_on_a_curve(double reach, double deepest) const {
    struct NotPassing final : ContactFilter {
      const RelativePath& pair;
      double deepest;
      NotPassing(const RelativePath& pair, double deepest) : pair(pair), deepest(deepest) {}
      [[nodiscard]] bool counts(double delay) const override {
        return length(motion_after(pair.motion, delay, pair.acceleration).position) >= deepest;
      }
    } const filter(*this, deepest);
    auto [offset, velocity] = motion;
    const double closing = -dot(offset, velocity);
    if (closing > 0 && closing <= rounding_in_closing())
      velocity = velocity + offset * (2 * closing / dot(offset, offset));
    return time_to_circle({offset, velocity}, reach, acceleration, {deepest > 0 ? &filter : nullptr, limit});
  }

  [[nodiscard]] double rounding_in_closing() const {
    return tolerance::rounding_of_speeds * taxicab_length(motion.position) *
           (taxicab_length(one.velocity) + taxicab_length(two.velocity));
  }
};

}  // namespace

double collision_time(const World& world, std::uint32_t disk, Link other) {
  if (have_just_parted(world, disk, other)) return never;
  const Body& one = world.body(disk);
  const Body& two = world.body(index_of(other));
  if (one.radius + two.radius == 0) return never;
  const Vec2 shift = world.shifts()[image_of(other)];
  return world.falls() ? meeting_time<true>(one, two, shift, world.gravity())
                       : meeting_time<false>(one, two, shift, {});
}

[[gnu::flatten]] Event pair_event(const World& world, std::uint32_t disk, Link other) {
  if (world.features().are_within(feature_sets::hard_disks))
    return {collision_time(world, disk, other), other, disk, 0, target(EventType::pair)};
  const State& state = world.state();
  const std::uint32_t second = index_of(other);
  const double reach = world.body(disk).radius + world.body(second).radius;
  if (reach == 0 || is_vacant(world.body(second))) return {};
  const KindRules::PairLaw& law = world.law_between(disk, second);
  const RelativePath pair(state, disk, second, world.shifts()[image_of(other)]);
  const auto event = [&](double along, PairEvent which) {
    return Event{pair.start + delay_along_path(state, disk, along), other, disk, 0,
                 target(EventType::pair, which)};
  };
  const double squared_distance = dot(pair.motion.position, pair.motion.position);
  const double margin = rounding_margin(state.scales, pair.one.position, pair.two.position);
  const double edge = law.well.range * reach;
  const bool has_well = law.well.depth != 0;
  if (has_well && !are_in_their_well(state, disk, second, squared_distance, edge, margin))
    return event(pair.enters(edge + margin), enter_well);

  const double deepest = world.features().has(Feature::passing_pairs)
                             ? std::max(reach * (1 - tolerance::passing_depth) - margin, 0.0)
                             : 0;
  double touching = never;
  if (law.collides && !pair.is_straight()) {
    touching = pair.touches_on_a_curve(reach, deepest);
  } else if (law.collides && squared_distance >= deepest * deepest && !have_just_parted(world, disk, other)) {
    touching = pair.touches_in_line(reach);
  }
  // Only a curved path can leave the well and then come back to touch.
  const double leaving =
      has_well && (touching == never || !pair.is_straight()) ? pair.leaves(edge - margin) : never;
  return leaving < touching ? event(leaving, leave_well) : event(touching, touch_disks);
}

// A bond is shorter than half a period, so the image that it joins is the nearest.
[[gnu::flatten]] Event bond_event(const World& world, std::uint32_t disk, Bonds::End end) {
  const State& state = world.state();
  const Bond& bond = state.surroundings.bonds[end.bond];
  if (end.other == disk) {
    const auto [body, acceleration, search] = path_of(state, disk);
    const double along = time_to_ring({world.nearest(body.position - bond.anchor), body.velocity},
                                      bond.length, acceleration, search);
    return {body.time + delay_along_path(state, disk, along), link_to(disk), disk, 0,
            target(EventType::clock, first_anchor_clock + end.bond)};
  }
  if (is_vacant(world.body(end.other))) return {};
  RelativePath pair(state, disk, end.other, {});
  const Vec2 shift = -image_shift(pair.motion.position, world.period());
  pair.motion.position = pair.motion.position + shift;
  const auto periods_in = [](double length) { return length > 0 ? 1 : (length < 0 ? -1 : 0); };
  const PeriodicImage image = image_along(0, periods_in(shift.x)) | image_along(1, periods_in(shift.y));
  const double along = time_to_ring(pair.motion, bond.length, pair.acceleration, {nullptr, pair.limit});
  return {pair.start + delay_along_path(state, disk, along), link_to(end.other, image), disk, 0,
          target(EventType::pair, tighten_bond)};
}

}  // namespace carom
