#include "dynamics/ties/ties.hpp"

#include "dynamics/state/wells.hpp"
#include "dynamics/world/world.hpp"

namespace carom {
namespace {

// A position is rounded by 2⁻⁵³ of itself, and a time likewise. These allow for some dozens of roundings.
// They are no wider, lest a gas meet them by chance.
constexpr double rounding_of_gaps = 0x1p-47;
constexpr double rounding_of_times = 0x1p-46;

// In units of the time to cross a diameter, or the scene where it has wells, at the scene's fastest speed.
double slack_of(const Setting& setting) {
  const Scales& scales = setting.scales;
  const double speed = scales.speed > 0 ? scales.speed : scales.length;
  const double for_wells = has_wells(setting.surroundings) ? 0x1p-24 * scales.extent / speed : -never;
  if (setting.surroundings.simultaneous == Simultaneous::in_turn) return for_wells;
  const bool is_wide = setting.surroundings.simultaneous == Simultaneous::together;
  return std::max((is_wide ? 0x1p-16 : 0x1p-30) * scales.length / speed, for_wells);
}

Bounds sides_at(const Setting& setting, double time) {
  const auto place = [&](std::uint32_t wall) { return wall_flight(setting, wall).at(time).place; };
  return {{place(0), place(2)}, {place(1), place(3)}};
}

}  // namespace

TieRule::TieRule(const Setting& setting)
    : simultaneous_(setting.surroundings.simultaneous), slack_(slack_of(setting)) {}

double TieRule::gap_when_due(double reach, double coordinate) const {
  return std::max(simultaneous_ == Simultaneous::together ? touching_tolerance(reach, coordinate) : 0,
                  rounding_of_gaps * (reach + coordinate));
}

// It covers the margin by which a well's edge is met early.
double TieRule::gap_when_touching(double reach, double coordinate) const {
  return std::max(gap_when_due(reach, coordinate), 4 * margin_share * (reach + coordinate));
}

// Entering a well is no contact, but it waits for those of a row that holds the pair at the edge.
bool World::can_tie(const Event& event) const {
  if (event.target == target(EventType::pair, enter_well)) return true;
  if (!ties_.forms_groups()) return false;
  switch (event.type()) {
    case EventType::pair:
    case EventType::wall:
      return true;
    case EventType::obstacle:
      return obstacles_[event.which()].traits == nullptr || !obstacles_[event.which()].traits->absorbs;
    default:
      return event.type() == EventType::clock && event.which() >= anchor_clock;
  }
}

Touch World::touch_of(const Event& event, double time) const {
  const auto [type, disk, link, what] = event.rank_at_a_tie();
  Touch touch{{time, link, disk, 0, what}, {}};
  Body body = bodies_[disk];
  const Motion motion = state_->flight(disk).at(time);
  body.position = motion.position;
  body.velocity = motion.velocity;
  if (touch.is_pair()) {
    const Vec2 offset = (second_motion(touch, time).position - body.position) + shifts_[image_of(link)];
    if (offset != Vec2{}) touch.normal = offset / (touch.is_bond() ? -length(offset) : length(offset));
    return touch;
  }
  if (touch.is_anchor()) {
    const Vec2 inwards =
        nearest(state_->surroundings.bonds[event.which() - anchor_clock].anchor - body.position);
    touch.surface = {.normal = inwards / length(inwards), .curves_inwards = true};
  } else {
    touch.surface = surface_at(what, body, time);
  }
  touch.normal = -touch.surface.normal;
  return touch;
}

// Of a surface, only the velocity is given.
Motion World::second_motion(const Touch& touch, double time) const {
  if (touch.is_pair()) return state_->flight(touch.other()).at(time);
  Vec2 velocity = touch.surface.velocity;
  if (touch.is_free_wall()) {
    const WallFlight wall = wall_flight(*state_, touch.event.which());
    velocity[wall.axis] = wall.at(time).velocity;
  }
  return {{}, velocity};
}

double World::time_since_last_event(const Event& event, double time) const {
  const double wall = hits_a_free_wall(event) ? wall_flight(*state_, event.which()).time : 0;
  return time - std::max({bodies_[event.disk].time, bodies_[index_of(event.other)].time, wall});
}

// By how much rounding may have moved the time of a contact.
double World::tie_window(const Touch& touch, double time) const {
  const Motion one = state_->flight(touch.event.disk).at(time);
  const Motion two = second_motion(touch, time);
  const double coordinate = std::max(largest_coordinate(one.position), largest_coordinate(two.position));
  const double gap =
      touch.event.target == target(EventType::pair, enter_well)
          ? 16 * rounding_margin(state_->scales, one.position, two.position)
          : ties_.gap_when_due(bodies_[touch.event.disk].radius + bodies_[touch.other()].radius, coordinate);
  const double closing = std::abs(dot(one.velocity - two.velocity, touch.normal));
  const double widest = ties_.horizon(time) - time;
  return gap < widest * closing ? std::min(gap / closing + rounding_of_times * time, widest) : widest;
}

bool World::may_be_tied(const Event& event, double next_time) {
  if (!can_tie(event)) return false;
  if (ties_.ties_all_that_touch() || is_at_a_corner(event)) return true;
  const double window = tie_window(touch_of(event, event.time), event.time);
  if (next_time <= event.time + window) return true;
  // The queue of a part of the scene does not hold all that touching may link to this contact.
  return time_since_last_event(event, event.time) <= window &&
         (subdomain_ || next_time <= tie_horizon(event.time));
}

// An engine knows only the first of a disk's events with walls, and the first with obstacles.
bool World::nears_two_surfaces(const Event& event) {
  const bool is_wall = event.type() == EventType::wall;
  if (event.type() == EventType::pair || !can_tie(event)) return false;
  if (event.type() == EventType::clock) return true;
  const Vec2 center = state_->flight(event.disk).at(event.time).position;
  const double radius = bodies_[event.disk].radius;
  const double reach = radius + 2 * ties_.gap_when_touching(2 * radius, std::max(largest_coordinate(center),
                                                                                 state_->scales.extent));
  if (box_ != nullptr && (is_rough_ || !is_wall)) {
    const Bounds sides = is_plain_box_ ? *box_->bounds : sides_at(*state_, event.time);
    int near = 0;
    for (int axis = 0; axis < 2; ++axis) {
      if (box_->periodic[axis]) continue;
      near += int(center[axis] - sides.min[axis] <= reach) + int(sides.max[axis] - center[axis] <= reach);
    }
    if (near > (is_wall && event.which() < wall_count ? 1 : 0)) return true;
  }
  return is_wall ? obstacles_.has_any_near(center, reach)
                 : obstacles_.has_another_near(event.which(), center, reach);
}

}  // namespace carom
