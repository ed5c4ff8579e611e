#include "fast/loop/moving_walls.hpp"

#include "base/any_of.hpp"
#include "base/sine.hpp"

namespace carom {

static_assert(wall_count + most_dividers <= 64);

MovingWalls::MovingWalls(Predictor& predictor)
    : predictor_(predictor),
      clear_(*predictor.world.box()->bounds),
      watchers_(predictor.world.free_walls().empty() ? 0 : predictor.disks) {
  for (const std::uint32_t wall : predictor.world.free_walls())
    slabs_.push_back({wall, wall_flight(predictor.world.state(), wall).axis});
}

void MovingWalls::begin_round(double width) {
  const State& state = predictor_.world.state();
  const double now = predictor_.now;
  const auto side_of = [&](std::uint32_t wall) -> double& {
    return (wall % 2 == 0 ? clear_.min : clear_.max)[int(wall / 2)];
  };
  for (std::uint32_t wall = 0; wall < wall_count; ++wall) {
    const WallFlight flight = wall_flight(state, wall);
    const double inwards = wall % 2 == 0 ? 1 : -1;
    const double velocity = inwards * flight.start.velocity;
    double furthest = std::max(velocity * now, velocity * predictor_.buffer.horizon);
    if (const Vibration* swing = flight.vibration)
      furthest +=
          swing->amplitude * (1 + tolerance::vibration_margin - inwards * direction_at(swing->phase).y);
    side_of(wall) = flight.start.place + inwards * furthest;
  }
  for (Slab& slab : slabs_) {
    for (const std::uint32_t disk : slab.disks) watchers_[disk] = 0;
    slab.disks.clear();
    const AxialMotion wall = wall_flight(state, slab.wall).at(now);
    slab.middle = wall.place;
    // Far out or late on, the width must stay well above the rounding of places and of times.
    slab.width = std::max({0.875 * slab.width, width,
                           tolerance::least_slab *
                               (state.scales.extent + std::abs(wall.place) + std::abs(wall.velocity) * now)});
    if (slab.wall < wall_count)
      side_of(slab.wall) = slab.middle + (slab.wall % 2 == 0 ? slab.width : -slab.width);
    find_exit(slab);
  }
  find_next_time();
}

bool MovingWalls::has_slab_in(const Bounds& range) const {
  return any_of(slabs_, [&](const Slab& slab) { return slab.meets(range); });
}

void MovingWalls::predict(std::uint32_t disk, const Bounds& range) {
  for (Slab& slab : slabs_) {
    if (!slab.meets(range)) continue;
    if ((watchers_[disk] & slab.bit()) == 0) slab.disks.push_back(disk);
    watchers_[disk] |= slab.bit();
    predict(disk, slab);
  }
}

void MovingWalls::predict(std::uint32_t disk, const Slab& slab) {
  if (is_vacant(predictor_.bodies[disk])) return;
  predictor_.add(wall_event(predictor_.world, disk, slab.wall));
  predictor_.flush_if_full();
}

void MovingWalls::notice_changed(std::uint32_t wall) {
  Slab& slab =
      *std::find_if(slabs_.begin(), slabs_.end(), [&](const Slab& each) { return each.wall == wall; });
  for (const std::uint32_t disk : slab.disks) predict(disk, slab);
  find_exit(slab);
  find_next_time();
}

bool MovingWalls::take_step() {
  predictor_.now = std::max(predictor_.now, next_time_);
  for (Slab& slab : slabs_) {
    if (slab.exit_time > next_time_) continue;
    slab.width *= 2;
    return false;
  }
  const WallMeeting meeting = meeting_;
  apply_wall_meeting(predictor_.world, meeting);
  for (const std::uint32_t wall : {meeting.other, meeting.mover}) {
    if (predictor_.world.is_free(wall)) notice_changed(wall);
  }
  return true;
}

// A tenth of the width is left for rounding.
void MovingWalls::find_exit(Slab& slab) const {
  const AxialMotion now = wall_flight(predictor_.world.state(), slab.wall).at(predictor_.now);
  double delay = never;
  for (const double way : {-1, 1})
    delay = std::min(delay, time_to_close(0.9 * slab.width - way * (now.place - slab.middle),
                                          -way * now.velocity, -way * now.acceleration));
  slab.exit_time = predictor_.now + delay;
}

void MovingWalls::find_next_time() {
  meeting_ = next_wall_meeting(predictor_.world);
  next_time_ = meeting_.time;
  for (const Slab& slab : slabs_) next_time_ = std::min(next_time_, slab.exit_time);
}

}  // namespace carom
