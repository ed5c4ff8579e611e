// When free walls meet disks and each other. Like a pair's, each such time is a function of two stored
// states.
#include "dynamics/world/world.hpp"

#include "dynamics/state/jam.hpp"

namespace carom {
namespace {

// Nothing comes nearer to a free wall than this, so its side is never in doubt.
double least_distance(const Scales& scales, double place) {
  return 0x1p-40 * std::max(scales.extent, std::abs(place));
}

}  // namespace

// Walls never pass each other, so the neighbours stay the same.
void World::list_free_walls() {
  free_walls_ = free_walls_of(state_->surroundings);
  for (int axis = 0; axis < 2 && !free_walls_.empty(); ++axis) {
    std::vector<std::pair<double, std::uint32_t>> row{{-never, 2 * axis}, {never, 2 * axis + 1}};
    for (const std::uint32_t wall : free_walls_) {
      const WallFlight flight = wall_flight(*state_, wall);
      if (wall >= wall_count && flight.axis == axis)
        row.emplace_back(flight.at(state_->clock.now).place, wall);
    }
    std::sort(row.begin(), row.end());
    for (std::size_t next = 1; next < row.size(); ++next) {
      if (is_free(row[next - 1].second) || is_free(row[next].second))
        neighbouring_walls_.push_back({never, row[next - 1].second, row[next].second});
    }
  }
}

Event World::moving_wall_event(std::uint32_t disk, std::uint32_t wall) const {
  const WallFlight flight = wall_flight(*state_, wall);
  const Flight own = state_->flight(disk);
  const double start = std::max(own.body.time, flight.time);
  const auto [position, velocity] = own.at(start);
  const AxialMotion along{position[flight.axis], velocity[flight.axis], own.acceleration[flight.axis]};
  const bool is_higher = wall < wall_count ? wall % 2 == 0 : along.place > flight.at(start).place;
  const double reach = wall < wall_count
                           ? own.body.radius
                           : std::max(own.body.radius, least_distance(state_->scales, along.place));
  return {time_at_wall(along, start, flight, is_higher ? 1 : -1, reach), link_to(disk), disk, 0,
          target(EventType::wall, wall)};
}

WallMeeting World::next_wall_meeting() const {
  WallMeeting first;
  for (WallMeeting meeting : neighbouring_walls_) {
    const bool is_higher_free = is_free(meeting.higher);
    const WallFlight mover = wall_flight(*state_, is_higher_free ? meeting.higher : meeting.lower);
    const WallFlight other = wall_flight(*state_, is_higher_free ? meeting.lower : meeting.higher);
    const double start = std::max(mover.time, other.time);
    const AxialMotion along = mover.at(start);
    meeting.time = time_at_wall(along, start, other, is_higher_free ? 1 : -1,
                                least_distance(state_->scales, along.place));
    if (meeting.time < first.time) first = meeting;
  }
  return first;
}

// The free one bounces as a smooth disk of its mass would.
void World::apply(const WallMeeting& meeting) {
  const bool is_higher_free = is_free(meeting.higher);
  const std::uint32_t mover = is_higher_free ? meeting.higher : meeting.lower;
  const std::uint32_t other = is_higher_free ? meeting.lower : meeting.higher;
  const WallFlight own = wall_flight(*state_, mover);
  const WallFlight met = wall_flight(*state_, other);
  const AxialMotion one = own.at(meeting.time);
  const AxialMotion two = met.at(meeting.time);
  const double flight = meeting.time - std::max(own.time, met.time);
  state_->clock.now = meeting.time;

  const SurfacePoint surface{
      .normal = {is_higher_free ? 1.0 : -1.0, 0}, .velocity = {two.velocity, 0}, .mass = met.mass};
  // Walls remember no blows, so their collapse ends at the rest speed.
  const Past past{.collapse_speed = std::max(state_->scales.rest_speed, 0x1p-10 * std::abs(one.velocity))};
  const Circumstances around =
      lasting_.at_surface(past, surface, {one.acceleration - two.acceleration, 0}, {}, true);
  Material material = smooth_and_elastic;
  material.restitution = state_->surroundings.wall_restitution;
  const Bounce bounce = bounce_off_surface({{}, {one.velocity, 0}, 0, 0, own.mass}, surface, material, around,
                                           {0, Random::Purpose::thermal_wall, 0});
  restart_wall(*state_, mover, meeting.time, bounce.after.first.x);
  if (is_free(other)) restart_wall(*state_, other, meeting.time, bounce.after.second.x);
  account(bounce);
  ++state_->totals.wall_meetings;
  ++state_->quiet_events;
  // Walls that a piston crushes together meet without end.
  if (std::abs(one.velocity - two.velocity) * flight < jam_length(state_->scales, std::abs(one.velocity)))
    ++state_->jam_score;
}

}  // namespace carom
