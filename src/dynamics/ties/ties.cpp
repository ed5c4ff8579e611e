#include "dynamics/ties/ties.hpp"

#include "dynamics/state/jam.hpp"
#include "dynamics/ties/group.hpp"

namespace carom {
namespace {

// Entering a well is no contact, but it waits for those of a row that holds the pair at the edge.
bool can_tie(const World& world, const Event& event) {
  if (event.is(enter_well)) return true;
  if (!world.ties().forms_groups()) return false;
  if (event.type() == EventType::obstacle) return !world.law_at(event).absorbs;
  return event.is_pair() || event.type() == EventType::wall || event.is_anchor();
}

// Returns false if the event is to go alone.
bool apply_in_a_group(World& world, const Event& event) {
  Group group(world, event);
  const bool is_applied = group.apply();
  for (const Cluster::Member member : group.cluster().members()) {
    if (group.cluster().is_disk(member)) world.group_to_write().examined.push_back(member);
  }
  return is_applied;
}

}  // namespace

void apply_with_ties(World& world, const Event& event) {
  GroupOutcome& outcome = world.group_to_write();
  outcome.examined.clear();
  outcome.changed.clear();
  outcome.free_walls.clear();
  const bool is_applied =
      can_tie(world, event) && world.state().jam_score < jam_score_without_groups(world.state()) &&
      ((!event.is(leave_well) && apply_in_a_group(world, event)) ||
       (event.is_at_a_well_edge() && world.ties().forms_groups() && apply_tied_edges(world, event)));
  if (!is_applied) return apply_alone(world, event);
  // The event's own disks may not have changed, but its prediction has been used up.
  const Event ordered = event.from_lower_disk();
  for (const std::uint32_t disk : {ordered.disk, ordered.other_disk()}) {
    if (world.body(disk).time != event.time) {
      arrive(world, disk, event.time);
      plan_flight(world.state_to_write(), disk);
    }
    outcome.changed.push_back(disk);
  }
  sort_uniquely(outcome.changed);
  sort_uniquely(outcome.free_walls);
}

bool may_be_tied(const World& world, const Event& event, double next_time) {
  if (!can_tie(world, event)) return false;
  if (world.ties().ties_all_that_touch() || is_at_a_corner(world, event)) return true;
  const Contact contact = contact_of(world, event, event.time);
  const double window = tie_window(world, contact);
  if (next_time <= event.time + window) return true;
  // The queue of a part of the scene does not hold all that touching may link to this contact.
  return time_since_last_event(world, contact) <= window &&
         (world.subdomain() || next_time <= world.ties().watch_until(event.time));
}

bool nears_two_surfaces(const World& world, const Event& event) {
  if (event.is_pair() || !can_tie(world, event)) return false;
  if (event.is_anchor()) return true;
  const State& state = world.state();
  const bool is_wall = event.type() == EventType::wall;
  const Vec2 center = motion_of(state, event.disk, event.time).position;
  const double radius = world.body(event.disk).radius;
  const double reach =
      radius + 2 * world.ties().gap_when_touching(2 * radius,
                                                  std::max(largest_coordinate(center), state.scales.extent));
  if (world.box() != nullptr && (!is_wall || world.features().has_any(feature_sets::friction))) {
    const Bounds sides = world.features().has_any(feature_sets::moving_walls) ? sides_at(state, event.time)
                                                                              : *world.box()->bounds;
    int near = 0;
    for (int axis = 0; axis < 2; ++axis) {
      if (world.box()->periodic[axis]) continue;
      near += int(center[axis] - sides.min[axis] <= reach) + int(sides.max[axis] - center[axis] <= reach);
    }
    if (near > (is_wall && event.which() < wall_count ? 1 : 0)) return true;
  }
  return is_wall ? world.obstacles().has_any_near(center, reach)
                 : world.obstacles().has_another_near(event.which(), center, reach);
}

}  // namespace carom
