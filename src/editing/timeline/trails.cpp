#include "editing/timeline/trails.hpp"

#include <algorithm>
#include <utility>

namespace carom::editing {
namespace {

constexpr double samples_in_a_span = 128;
constexpr std::uint64_t most_events_after_a_jump = 100'000;
constexpr std::uint64_t most_events_in_a_frame = 1000;
constexpr std::size_t most_points_in_a_path = 2000;

}  // namespace

void Trails::note(std::uint32_t number, const Point& point) {
  const auto path = paths_.find(number);
  if (path == paths_.end()) return;
  std::deque<Point>& points = path->second;
  if (points.empty() || length(points.back().position - point.position) > grain_) points.push_back(point);
  while (!points.empty() && (points.front().time < now_ - span_ || points.size() > most_points_in_a_path))
    points.pop_front();
}

void Trails::note_all(const Simulation& simulation) {
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    note(disk.number, {simulation.time(), disk.position});
  }
}

void Trails::follow(const Timeline& timeline, const std::vector<std::uint32_t>& numbers, double span,
                    double grain) {
  const Simulation& present = timeline.simulation();
  const double before = std::exchange(now_, present.time());
  const std::uint64_t passed = present.totals().events() - std::exchange(events_, present.totals().events());
  const double oldest = std::max(now_ - span, 0.0);
  // After a jump the paths are traced anew. Otherwise the follower is dropped when it would have too many
  // events to catch up with, and comes back when things are quiet again.
  if (before > now_ || before < oldest || numbers != numbers_ || span != span_) {
    numbers_ = numbers;
    span_ = span;
    grain_ = grain;
    paths_.clear();
    for (const std::uint32_t number : numbers) paths_[number];
    follower_ = timeline.replay_before(oldest);
    if (events_ - follower_->totals().events() > most_events_after_a_jump) follower_.reset();
  } else if (passed > (now_ - before > span / 8 ? most_events_after_a_jump / 10 : most_events_in_a_frame)) {
    follower_.reset();
  } else if (!follower_ && passed < most_events_in_a_frame / 2) {
    follower_ = present;
  }
  if (follower_) {
    trace(oldest);
  } else {
    note_all(present);
  }
}

void Trails::trace(double oldest) {
  const double step = span_ / samples_in_a_span;
  for (double time = std::max(follower_->time(), oldest);; time = std::min(time + step, now_)) {
    std::vector<Collision> log;
    if (follower_->run({.until = time, .events = events_ + most_events_in_a_frame},
                       time > oldest ? &log : nullptr) != Outcome::reached_time)
      return;
    for (const Collision& collision : log) {
      note(collision.first.number, {collision.time, collision.first.position});
      if (collision.has_two_disks())
        note(collision.second.number, {collision.time, collision.second.position});
    }
    note_all(*follower_);
    if (time >= now_ || time + step == time) return;
  }
}

}  // namespace carom::editing
