// When a disk meets a wall or an obstacle, and when a free wall meets another wall.
#include "dynamics/predict/predict.hpp"

namespace carom {
namespace {

// Nothing comes nearer to a free wall than this, so its side is never in doubt.
double least_distance(const Scales& scales, double place) {
  return tolerance::least_distance * std::max(scales.extent, std::abs(place));
}

// For a wall that is free or vibrates. Like a pair's, this time counts from the later of the two last events.
[[gnu::noinline, gnu::flatten]] double time_at_moving_wall(const State& state, std::uint32_t disk,
                                                           std::uint32_t wall) {
  const WallFlight met = wall_flight(state, wall);
  const Body& body = state.bodies[disk];
  const double start = std::max(body.time, met.time);
  return visit_flight(state, disk, [&](const auto& flight) {
    if (wall < wall_count) return flight.time_at_moving_wall(met, start, wall % 2 == 0 ? 1 : -1, body.radius);
    const double place = flight.at(start).position[met.axis];
    return flight.time_at_moving_wall(met, start, place > met.at(start).place ? 1 : -1,
                                      std::max(body.radius, least_distance(state.scales, place)));
  });
}

}  // namespace

Event wall_event(const World& world, std::uint32_t disk, std::uint32_t wall) {
  const Box& box = *world.box();
  if (world.is_free(wall) || box.wall_vibration[wall])
    return {time_at_moving_wall(world.state(), disk, wall), link_to(disk), disk, 0,
            target(EventType::wall, wall)};
  const int axis = int(wall / 2);
  const bool is_lower = wall % 2 == 0;
  const Plane plane{axis, is_lower ? 1.0 : -1.0, (is_lower ? box.bounds->min : box.bounds->max)[axis],
                    box.wall_velocity[wall]};
  // A periodic edge is crossed by the centre.
  const double reach = box.periodic[axis] ? 0 : world.body(disk).radius;
  const double time = visit_flight(world.state(), disk,
                                   [&](const auto& flight) { return flight.time_at_plane(plane, reach); });
  return {time, link_to(disk), disk, 0,
          target(box.periodic[axis] ? EventType::clock : EventType::wall, wall)};
}

[[gnu::flatten]] Event box_event_in_full(const World& world, std::uint32_t disk) {
  Event first = world.has_timers() ? timer_event(world, disk) : Event{never, link_to(disk), disk};
  for (std::uint32_t wall = 0; wall < wall_count && world.box() != nullptr; ++wall) {
    if (world.is_free(wall)) continue;
    const Event event = wall_event(world, disk, wall);
    if (event.time < first.time || (event.time == first.time && event.target < first.target)) first = event;
  }
  return first;
}

// The time is rounded down, so that the disk is never found beyond the surface.
Event obstacle_event(const World& world, std::uint32_t disk, std::span<const std::uint32_t> pieces) {
  const State& state = world.state();
  const Parabola path = path_of(state, disk);
  Event first{never, link_to(disk), disk};
  for (const std::uint32_t piece : pieces) {
    const double along = world.obstacles().first_contact(piece, path, kind_of(state, disk));
    const double time = rounded_down(path.body.time, delay_along_path(state, disk, along));
    const Target which = target(EventType::obstacle, piece);
    const bool is_first = (time < first.time) | ((time == first.time) & (which < first.target));  // no branch
    first.target = is_first ? which : first.target;
    first.time = std::min(first.time, time);
  }
  return first;
}

Event own_event(const World& world, std::uint32_t disk) {
  Event first = box_event(world, disk);
  for (std::uint32_t piece = 0; piece < world.obstacles().size(); ++piece)
    first = std::min(first, obstacle_event(world, disk, {&piece, 1}));
  for (const std::uint32_t wall : world.free_walls()) first = std::min(first, wall_event(world, disk, wall));
  for (const Bonds::End end : world.bonds().of(disk)) first = std::min(first, bond_event(world, disk, end));
  return first;
}

double meeting_time(const World& world, const WallMeeting& meeting) {
  const WallFlight mover = wall_flight(world.state(), meeting.mover);
  const WallFlight other = wall_flight(world.state(), meeting.other);
  const double start = std::max(mover.time, other.time);
  const AxialMotion along = mover.at(start);
  return time_at_wall(along, start, other, meeting.side, least_distance(world.state().scales, along.place));
}

WallMeeting next_wall_meeting(const World& world) {
  WallMeeting first;
  for (WallMeeting meeting : world.neighbouring_walls()) {
    meeting.time = meeting_time(world, meeting);
    if (meeting.time < first.time) first = meeting;
  }
  return first;
}

}  // namespace carom
