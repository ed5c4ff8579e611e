#include "fast/loop/wall_watch.hpp"

#include <algorithm>
#include <cmath>

#include "fast/tuning/allowed.hpp"

namespace carom {
namespace {

// A window without a hit costs another look, and each hit in it beyond the first a wasted prediction. These
// steps settle its length where it holds about two.
constexpr double window_growth = 1.5;
constexpr double window_shrinking = 0.95;  // for each hit beyond the first, up to a limit
constexpr std::size_t most_shrinking_steps = 8;

constexpr std::size_t quick_tests_per_pair = 2;  // that take as long as the test of a pair

}  // namespace

WallWatch::WallWatch(Predictor& predictor, std::uint32_t wall)
    : predictor_(&predictor),
      wall_(wall),
      axis_(wall_flight(predictor.world.state(), wall).axis),
      accelerates_(disks_accelerate(predictor.world)) {}

void WallWatch::begin_round() {
  disks_.clear();
  open_window();
}

void WallWatch::predict(std::uint32_t disk) {
  if (!(accelerates_ ? may_touch<true>(window_, disk) : may_touch<false>(window_, disk))) return;
  const Event event = wall_event(predictor_->world, disk, wall_);
  if (event.time > covered_) return;
  predictor_->add(event);
  predictor_->flush_if_full();
}

void WallWatch::look() {
  open_window();
  events_.clear();
  double first = predictor_->now + window_length_;
  for (const std::uint32_t disk : accelerates_ ? find_close<true>() : find_close<false>()) {
    if (is_vacant(predictor_->bodies[disk])) continue;
    const Event event = wall_event(predictor_->world, disk, wall_);
    if (event.time > covered_) continue;
    events_.push_back(event);
    first = std::min(first, event.time);
  }
  look_until(first);
  for (const Event& event : events_) {
    if (event.time > covered_) continue;
    predictor_->add(event);
    predictor_->flush_if_full();
  }

  if (events_.empty()) window_length_ *= window_growth;
  for (std::size_t hit = 1; hit < std::min(events_.size(), most_shrinking_steps); ++hit)
    window_length_ *= window_shrinking;
  predictor_->counts.candidates += disks_.size() / quick_tests_per_pair;
}

void WallWatch::look_until(double time) {
  next_look_ = time < predictor_->buffer.horizon ? time : never;
  covered_ = std::max(time, predictor_->world.ties().horizon(time));
}

void WallWatch::open_window() {
  const State& state = predictor_->world.state();
  const double now = predictor_->now;
  const EventBuffer& round = predictor_->buffer;
  window_length_ = std::max(std::min(window_length_, round.horizon - round.start),
                            tolerance::shortest_stretch * round.horizon);
  look_until(now + window_length_);

  window_.middle = (now + covered_) / 2;
  window_.wall = wall_flight(state, wall_).at(window_.middle);
  // The exact test rounds by a share of the coordinates, and of each speed times the time on the clock. The
  // longer `half` covers the speed of the disk relative to the wall, and `margin` the wall's own.
  window_.half = (covered_ - now) / 2 + tolerance::wall_window_margin * covered_;
  const double speed = std::abs(window_.wall.velocity) + std::abs(window_.wall.acceleration) * covered_;
  window_.margin =
      tolerance::wall_window_margin * (state.scales.extent + std::abs(window_.wall.place) + speed * covered_);
}

// Let d, u and a be the disk's place, velocity and acceleration relative to the wall, at the middle of the
// window. Within the time h of that, d changes by no more than |u| h + |a| h² / 2. A disk whose numbers
// overflow is kept.
inline bool WallWatch::Window::may_touch(AxialMotion disk, double radius) const {
  const double bend = std::abs(disk.acceleration - wall.acceleration) * half * (half / 2);
  return !(std::abs(disk.place - wall.place) >
           std::abs(disk.velocity - wall.velocity) * half + (radius + (bend + margin)));
}

template <bool accelerates>
inline bool WallWatch::may_touch(const Window& window, std::uint32_t disk) const {
  const Body& body = predictor_->bodies[disk];
  const double place = body.position[axis_];
  const double velocity = body.velocity[axis_];
  const double flight = window.middle - body.time;
  if constexpr (!accelerates) return window.may_touch({place + velocity * flight, velocity}, body.radius);
  const double acceleration = acceleration_of(predictor_->world.state(), disk)[axis_];
  const double rounding = tolerance::wall_window_margin * std::abs(acceleration) * covered_ * covered_;
  return window.may_touch(AxialMotion{place, velocity, acceleration}.after(flight), body.radius + rounding);
}

template <bool accelerates>
std::span<const std::uint32_t> WallWatch::find_close() {
  if (close_.size() < disks_.size()) close_.resize(disks_.capacity());
  const auto is_close = [this, window = window_](std::uint32_t disk) {
    return may_touch<accelerates>(window, disk);
  };
  return {close_.data(), keep_if(disks_, close_.data(), is_close)};
}

}  // namespace carom
