// What two disks do to each other without touching: wells and bonds.
#include "dynamics/state/wells.hpp"
#include "dynamics/world/world.hpp"

namespace carom {
namespace {

// Two flights from the later of their starts, as the first disk sees the second. Swapping them only flips
// signs.
struct RelativeFlight {
  double start;
  Motion one;
  Motion two;
  Motion motion;
  Vec2 acceleration;  // 0 but on a table
  double limit;       // of both flights, from the start

  RelativeFlight(const Flight& first, const Flight& second, Vec2 shift)
      : start(std::max(first.body.time, second.body.time)),
        one(first.at(start)),
        two(second.at(start)),
        motion{(two.position - one.position) + shift, two.velocity - one.velocity},
        acceleration(second.acceleration - first.acceleration),
        limit(std::max(std::min((first.body.time - start) + first.search.limit,
                                (second.body.time - start) + second.search.limit),
                       0.0)) {}

  [[nodiscard]] double delay_to_enter(double distance) const {
    return acceleration == Vec2{} ? time_to_contact(motion.position, motion.velocity, distance)
                                  : time_to_circle(motion, distance, acceleration, {nullptr, limit});
  }
  [[nodiscard]] double delay_to_leave(double distance) const {
    return acceleration == Vec2{} ? time_to_part(motion, distance)
                                  : time_to_ring(motion, distance, acceleration, {nullptr, limit});
  }

  // A curved flight can meet again what it has just left, or what it is passing through: one that begins
  // deeper than `deepest` is. A closing speed that may be rounding alone is taken off first.
  [[nodiscard]] double delay_on_a_curve(double reach, double deepest) const {
    struct Fresh final : ContactFilter {
      const RelativeFlight& pair;
      double deepest;
      Fresh(const RelativeFlight& pair, double deepest) : pair(pair), deepest(deepest) {}
      [[nodiscard]] bool counts(double delay) const override {
        return length(motion_after(pair.motion, delay, pair.acceleration).position) >= deepest;
      }
    } const fresh(*this, deepest);
    auto [offset, velocity] = motion;
    const double closing = -dot(offset, velocity);
    if (closing > 0 && closing <= rounding_in_closing())
      velocity = velocity + offset * (2 * closing / dot(offset, offset));
    return time_to_circle({offset, velocity}, reach, acceleration, {deepest > 0 ? &fresh : nullptr, limit});
  }

  [[nodiscard]] double rounding_in_closing() const {
    return rounding_share * taxicab_length(motion.position) *
           (taxicab_length(one.velocity) + taxicab_length(two.velocity));
  }

  // As meeting_time() does.
  [[nodiscard]] double delay_to_touch(double reach) const {
    const auto [offset, velocity] = motion;
    const double delay = time_to_contact(offset, velocity, reach);
    return delay == 0 && -dot(offset, velocity) <= rounding_in_closing() ? never : delay;
  }
};

}  // namespace

bool World::are_in_their_well(std::uint32_t disk, std::uint32_t other, double squared_distance, double edge,
                              double margin) const {
  return is_in_well(squared_distance, edge, margin, [&] {
    const LargeVector<EdgeHistory>& histories = state_->column<EdgeHistory>();
    return remembered_side(histories[disk], state_->tags[disk].number, histories[other],
                           state_->tags[other].number);
  });
}

[[gnu::flatten]] Event World::pair_event(std::uint32_t disk, Link other) const {
  if (is_simple_) return {pair_time(disk, other), other, disk, 0, target(EventType::pair)};
  const std::uint32_t second = index_of(other);
  const double reach = bodies_[disk].radius + bodies_[second].radius;
  if (reach == 0 || is_vacant(bodies_[second])) return {};
  const KindRules::Meeting& meeting = kinds_.meeting(kind_of(*state_, disk), kind_of(*state_, second));
  const RelativeFlight pair(state_->flight(disk), state_->flight(second), shifts_[image_of(other)]);
  const auto event = [&](double delay, PairEvent which) {
    return Event{pair.start + delay, other, disk, 0, target(EventType::pair, which)};
  };
  const double squared_distance = dot(pair.motion.position, pair.motion.position);
  const double margin = rounding_margin(state_->scales, pair.one.position, pair.two.position);
  const double edge = meeting.well.range * reach;
  const bool has_well = meeting.well.depth != 0;
  const bool is_inside = has_well && are_in_their_well(disk, second, squared_distance, edge, margin);
  if (has_well && !is_inside) return event(pair.delay_to_enter(edge + margin), enter_well);

  const double deepest = lets_overlap_ ? std::max(reach * (1 - 0x1p-26) - margin, 0.0) : 0;
  double touching = never;
  if (meeting.collides && pair.acceleration != Vec2{}) {
    touching = pair.delay_on_a_curve(reach, deepest);
  } else if (meeting.collides && squared_distance >= deepest * deepest && !have_just_parted(disk, other)) {
    touching = pair.delay_to_touch(reach);
  }
  const double leaving =
      has_well && (touching == never || has_table_) ? pair.delay_to_leave(edge - margin) : never;
  return leaving < touching ? event(leaving, leave_well) : event(touching, touch_disks);
}

// A bond is shorter than half a period, so the image that it joins is the nearest.
Event World::bond_event(std::uint32_t disk, Bonds::End end) const {
  const Bond& bond = state_->surroundings.bonds[end.bond];
  const Flight flight = state_->flight(disk);
  if (end.other == disk) {
    const Motion motion{nearest(flight.body.position - bond.anchor), flight.body.velocity};
    return {flight.body.time + time_to_ring(motion, bond.length, flight.acceleration, flight.search),
            link_to(disk), disk, 0, target(EventType::clock, anchor_clock + end.bond)};
  }
  if (is_vacant(bodies_[end.other])) return {};
  RelativeFlight pair(flight, state_->flight(end.other), {});
  const Vec2 shift = -image_shift(pair.motion.position, period_);
  const auto periods_in = [](double length) { return length > 0 ? 1 : (length < 0 ? -1 : 0); };
  pair.motion.position = pair.motion.position + shift;
  return {pair.start + time_to_ring(pair.motion, bond.length, pair.acceleration, {nullptr, pair.limit}),
          link_to(end.other, image_along(0, periods_in(shift.x)) | image_along(1, periods_in(shift.y))), disk,
          0, target(EventType::pair, tighten_bond)};
}

// Either disk may have predicted the event, so the lower one is taken first.
void World::apply_at_a_distance(const Event& event) {
  const auto [type, disk, link, what] = event.rank_at_a_tie();
  const std::uint32_t other = index_of(link);
  const std::array flights = fly_both(event);
  const double flight = std::min(flights[0], flights[1]);
  ++state_->quiet_events;
  Body& one = bodies_[disk];
  Body& two = bodies_[other];
  const Vec2 offset = (two.position - one.position) + shifts_[image_of(link)];
  const Velocities before{one.velocity, two.velocity};
  // A pair may skim along the edge or the end of its string, so it is its whole speed that closes a gap.
  score(disk, taxicab_length(before.second - before.first), flight);

  Bounce bounce;
  if (event.which() == tighten_bond) {
    const Past past = lasting_.note_string(std::array{disk, other}, false);
    bounce = pull_taut(one, two, offset,
                       lasting_.on_string(past, offset / length(offset), before.second - before.first));
    ++state_->totals.bond_events;
  } else {
    const bool outwards = event.which() == leave_well;
    const double pull = dot(state_->flight(other).acceleration - state_->flight(disk).acceleration, offset);
    const bool is_pressed = has_table_ && (outwards ? pull > 0 : pull < 0);
    const EdgeOutcome outcome = meet_edge(one, two, offset, outwards, step_at_edge(event),
                                          is_pressed ? state_->scales.rest_speed : 0);
    bounce = outcome.bounce;
    if (outwards && !outcome.crosses) {  // the edge may hold a third disk between the two
      const Vec2 normal = offset / length(offset);
      const double gap = dot(before.second - before.first, normal) * flight;
      const Wedge first = lasting_.note_wedge(disk, -normal, gap, Hindrance::edge_of_a_well);
      const Wedge second = lasting_.note_wedge(other, normal, gap, Hindrance::edge_of_a_well);
      state_->totals.wedged_well_events += first.is_stuck && second.is_stuck ? 1 : 0;
    }
    book_edge(event, outcome.crosses);
  }
  one.velocity = bounce.after.first;
  two.velocity = bounce.after.second;
  account(bounce);
  if (log_ != nullptr) log_at_a_distance({event.time, link, disk, 0, what}, offset, before, bounce.rule);
}

double World::step_at_edge(const Event& event) const {
  const double depth =
      kinds_.meeting(kind_of(*state_, event.disk), kind_of(*state_, index_of(event.other))).well.depth;
  return event.which() == leave_well ? depth : -depth;
}

void World::book_edge(const Event& event, bool crosses) {
  const std::uint32_t other = index_of(event.other);
  const bool ends_inside = crosses != (event.which() == leave_well);
  if (crosses) add_well_energy(step_at_edge(event));
  LargeVector<EdgeHistory>& histories = state_->column<EdgeHistory>();
  remember_side(histories[event.disk], state_->tags[other].number, ends_inside);
  remember_side(histories[other], state_->tags[event.disk].number, ends_inside);
  ++state_->totals.well_events;
}

// To its disk, an anchor's string is the inside of a smooth and elastic ring.
void World::meet_anchor(const Event& event, double flight) {
  Body& body = bodies_[event.disk];
  const Vec2 before = body.velocity;
  const SurfacePoint surface = touch_of(event, event.time).surface;
  score(event.disk, std::max(taxicab_length(before), state_->scales.rest_speed), flight);
  const Circumstances around =
      lasting_.on_string(lasting_.note_string(std::array{event.disk}, true), surface.normal, before);
  const Bounce bounce = bounce_off_surface(body, surface, smooth_and_elastic, around,
                                           random_for(*state_, event.disk, Random::Purpose::thermal_wall));
  body.velocity = bounce.after.first;
  account(bounce);
  ++state_->totals.bond_events;
  if (log_ != nullptr) log_anchor(event, -surface.normal, before, bounce.rule);
}

bool World::are_stuck(std::uint32_t disk, std::uint32_t other) const {
  return any_of(bonds_.of(disk), [&](Bonds::End end) {
    return end.other == other && state_->surroundings.bonds[end.bond].stuck;
  });
}

void World::stick(std::uint32_t disk, std::uint32_t other) {
  state_->surroundings.bonds.push_back(
      {.disk = state_->tags[disk].number,
       .other = state_->tags[other].number,
       .length = stuck_length * (bodies_[disk].radius + bodies_[other].radius),
       .stuck = true});
  molecules_.join(*state_, bonds_, disk, other);
  bonds_.add(disk, other);
}

void World::add_well_energy(double step) {
  state_->totals.well_energy += step;
  state_->totals.well_moment += step * (state_->clock.epoch_start + state_->clock.now);
}

// Books the energy of the wells that a disk is in: with 1 as it comes or takes a kind, with −1 as it leaves.
void World::count_wells_of(std::uint32_t disk, double sign) {
  if (range_ == 1) return;
  const Vec2 position = bodies_[disk].position;
  double energy = 0;
  for (const std::uint32_t other : disks_near(position, range_ * bodies_[disk].radius)) {
    const Well& well = kinds_.meeting(kind_of(*state_, disk), kind_of(*state_, other)).well;
    const double edge = well.range * (bodies_[disk].radius + bodies_[other].radius);
    if (other == disk || well.depth == 0 || edge == 0) continue;
    const Vec2 place = state_->motion(other).position;
    const Vec2 offset = nearest(place - position);
    if (are_in_their_well(disk, other, dot(offset, offset), edge,
                          rounding_margin(state_->scales, position, place)))
      energy -= well.depth;
  }
  add_well_energy(sign * energy);
  state_->totals.ledger.well_steps += sign * energy;
}

void World::give_kind(std::uint32_t disk, KindIndex kind) {
  if (kind == kind_of(*state_, disk)) return;
  count_wells_of(disk, -1);
  kinds_.give_kind(*state_, disk, kind);
  count_wells_of(disk, 1);
}

}  // namespace carom
