#include "fast/loop/moving_walls.hpp"

#include <bit>

#include "base/sine.hpp"

namespace carom {
namespace {

// To leave its slab ends the round for all, so among dozens of walls each must do so very seldom.
constexpr double width_per_move = 3;  // that the wall made in the last round
constexpr double width_kept = 0.97;   // from round to round

// A disk's range may take in this many slabs before it pays to find out which are hidden behind others.
constexpr int most_unsorted = 2;

}  // namespace

MovingWalls::MovingWalls(Predictor& predictor)
    : predictor_(predictor),
      clear_(*predictor.world.box()->bounds),
      watchers_(predictor.world.free_walls().empty() ? 0 : predictor.disks),
      leaves_(std::bit_ceil(predictor.world.free_walls().size())),
      due_(2 * leaves_, never) {
  static_assert(wall_count + most_dividers <= most_slabs);
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<std::pair<double, std::uint32_t>> places;
    for (const std::uint32_t wall : predictor.world.free_walls()) {
      const WallFlight flight = wall_flight(predictor.world.state(), wall);
      if (flight.axis == axis) places.emplace_back(flight.at(predictor.now).place, wall);
    }
    std::sort(places.begin(), places.end());
    rows_[axis] = {slabs_.size(), std::vector<double>(places.size()), std::vector<double>(places.size())};
    for (const auto& [place, wall] : places) {
      slab_of_[wall] = static_cast<std::uint8_t>(slabs_.size());
      slabs_.push_back({.watch = WallWatch(predictor, wall), .middle = place});
    }
  }
}

void MovingWalls::begin_round(double width) {
  bound_driven_walls();
  for (std::size_t index = 0; index < slabs_.size(); ++index) {
    Slab& slab = slabs_[index];
    for (const std::uint32_t disk : slab.watch.disks()) watchers_[disk] = 0;
    slab.watch.begin_round();
    lay_slab(slab, width);
    note_due(index);
  }
  for (Row& row : rows_) order_sides(row);
  list_meetings();
}

void MovingWalls::bound_driven_walls() {
  for (std::uint32_t wall = 0; wall < wall_count; ++wall) {
    const WallFlight flight = wall_flight(predictor_.world.state(), wall);
    const double inwards = wall % 2 == 0 ? 1 : -1;
    const double velocity = inwards * flight.start.velocity;
    double furthest = std::max(velocity * predictor_.now, velocity * predictor_.buffer.horizon);
    if (const Vibration* swing = flight.vibration)
      furthest +=
          swing->amplitude * (1 + tolerance::vibration_margin - inwards * direction_at(swing->phase).y);
    (wall % 2 == 0 ? clear_.min : clear_.max)[flight.axis] = flight.start.place + inwards * furthest;
  }
}

void MovingWalls::lay_slab(Slab& slab, double width) {
  const State& state = predictor_.world.state();
  const std::uint32_t wall = slab.watch.wall();
  const WallFlight flight = wall_flight(state, wall);
  const AxialMotion now = flight.at(predictor_.now);
  // Far out or late on, the width must stay well above the rounding of places and of times.
  const double least = tolerance::least_slab *
                       (state.scales.extent + std::abs(now.place) + std::abs(now.velocity) * predictor_.now);
  slab.width =
      std::max({width_kept * slab.width, width_per_move * std::abs(now.place - slab.middle), width, least});
  slab.middle = now.place;
  if (wall < wall_count)
    (wall % 2 == 0 ? clear_.min : clear_.max)[flight.axis] =
        slab.middle + (wall % 2 == 0 ? 1 : -1) * slab.width;
  find_exit(slab);
}

void MovingWalls::order_sides(Row& row) const {
  const std::span slabs = std::span(slabs_).subspan(row.first_slab, row.lows.size());
  double high = -never;
  double low = never;
  for (std::size_t index = 0, back = slabs.size(); back-- > 0; ++index) {
    row.highs[index] = high = std::max(high, slabs[index].middle + slabs[index].width);
    row.lows[back] = low = std::min(low, slabs[back].middle - slabs[back].width);
  }
}

// A binary search without branches.
std::size_t MovingWalls::Row::first_up_to(double place) const {
  if (highs.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = highs.size(); count > 1; count -= count / 2)
    first += highs[first + count / 2] < place ? count / 2 : 0;
  return first + (highs[first] < place ? 1 : 0);
}

std::size_t MovingWalls::Row::first_above(double place, std::size_t from) const {
  while (from < lows.size() && lows[from] <= place) ++from;
  return from;
}

MovingWalls::Near MovingWalls::slabs_between(int axis, double low, double high) const {
  const std::size_t first = rows_[axis].first_up_to(low);
  return {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(rows_[axis].first_above(high, first))};
}

bool MovingWalls::has_slab_in(const Bounds& range) const {
  for (int axis = 0; axis < 2; ++axis) {
    const Near near = slabs_between(axis, range.min[axis], range.max[axis]);
    if (near.first < near.end) return true;
  }
  return false;
}

// The disk cannot cross a whole slab without meeting its wall, so those beyond that are out of its reach.
MovingWalls::Near MovingWalls::without_hidden(std::uint32_t disk, int axis, Near near) const {
  const Row& row = rows_[axis];
  const double place = predictor_.motion_now(disk).position[axis];
  const Near around = slabs_between(axis, place, place);
  const Near in_reach = slabs_between(axis, around.first > 0 ? row.lows[around.first - 1] : -never,
                                      around.end < row.highs.size() ? row.highs[around.end] : never);
  return {std::max(near.first, in_reach.first), std::min(near.end, in_reach.end)};
}

void MovingWalls::predict(std::uint32_t disk, const Bounds& range) {
  for (int axis = 0; axis < 2; ++axis)
    predict(disk, axis, slabs_between(axis, range.min[axis], range.max[axis]));
}

void MovingWalls::predict(std::uint32_t disk, int axis, Near near) {
  if (near.end - near.first > most_unsorted) near = without_hidden(disk, axis, near);
  const std::size_t row = rows_[axis].first_slab;
  for (std::size_t index = row + near.first; index < row + near.end; ++index) {
    WallWatch& watch = slabs_[index].watch;
    const std::uint64_t bit = std::uint64_t{1} << index;
    if ((watchers_[disk] & bit) == 0) watch.add(disk);
    watchers_[disk] |= bit;
    watch.predict(disk);
  }
}

void MovingWalls::notice_changed(std::uint32_t wall) {
  Slab& slab = slabs_[slab_of_[wall]];
  slab.watch.look();
  find_exit(slab);
  note_due(slab_of_[wall]);
  if (meetings_.empty()) return;
  for (WallMeeting& meeting : meetings_) {
    if (meeting.mover == wall || meeting.other == wall)
      meeting.time = meeting_time(predictor_.world, meeting);
  }
  find_first_meeting();
}

bool MovingWalls::take_step() {
  predictor_.now = std::max(predictor_.now, next_time());
  if (due_[1] <= meeting_.time) {
    std::size_t node = 1;
    while (node < leaves_) node = 2 * node + (due_[2 * node] == due_[1] ? 0 : 1);
    Slab& slab = slabs_[node - leaves_];
    if (slab.exit_time == due_[1]) {
      slab.width *= 2;
      return false;
    }
    slab.watch.look();
    note_due(node - leaves_);
    return true;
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
  const AxialMotion now = wall_flight(predictor_.world.state(), slab.watch.wall()).at(predictor_.now);
  double delay = never;
  for (const double way : {-1, 1})
    delay = std::min(delay, time_to_close(0.9 * slab.width - way * (now.place - slab.middle),
                                          -way * now.velocity, -way * now.acceleration));
  slab.exit_time = predictor_.now + delay;
}

void MovingWalls::note_due(std::size_t slab) {
  double time = std::min(slabs_[slab].exit_time, slabs_[slab].watch.next_look());
  std::size_t node = leaves_ + slab;
  for (; node > 1; node /= 2) {
    due_[node] = time;
    time = std::min(time, due_[node ^ 1U]);
  }
  due_[1] = time;
}

// Two walls can meet only if the lower can get as high as the higher can get low.
void MovingWalls::list_meetings() {
  const World& world = predictor_.world;
  meetings_.clear();
  for (WallMeeting meeting : world.neighbouring_walls()) {
    const auto furthest = [&](std::uint32_t wall, double way) {
      if (!world.is_free(wall)) return way * (way > 0 ? clear_.min : clear_.max)[int(wall / 2)];
      return way * slabs_[slab_of_[wall]].middle + slabs_[slab_of_[wall]].width;
    };
    if (furthest(meeting.other, meeting.side) + furthest(meeting.mover, -meeting.side) < 0) continue;
    meeting.time = meeting_time(world, meeting);
    meetings_.push_back(meeting);
  }
  find_first_meeting();
}

// As in next_wall_meeting(), the first in the world's order wins a tie.
void MovingWalls::find_first_meeting() {
  meeting_ = {};
  for (const WallMeeting& meeting : meetings_) {
    if (meeting.time < meeting_.time) meeting_ = meeting;
  }
}

}  // namespace carom
