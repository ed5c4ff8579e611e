#include "trails.hpp"

#include <algorithm>

namespace carom::web {
namespace {

constexpr double samples_in_a_span = 128;
constexpr std::uint64_t most_events_in_a_call = 200'000;
constexpr std::size_t most_points_in_a_path = 4000;

}  // namespace

void Trails::note(const Party& party, double time) {
  const auto path = paths_.find(party.number);
  if (path != paths_.end()) path->second.push_back({time, party.position});
}

void Trails::follow(const Timeline& timeline, const std::vector<std::uint32_t>& numbers, double span) {
  now_ = timeline.simulation().time();
  const double oldest = std::max(now_ - span, 0.0);
  if (!follower_ || follower_->time() > now_ || follower_->time() < oldest || numbers != numbers_ ||
      span != span_) {
    follower_ = timeline.replay_before(oldest);
    numbers_ = numbers;
    span_ = span;
    paths_.clear();
    for (const std::uint32_t number : numbers) paths_[number];
  }
  const std::uint64_t last_event = follower_->totals().events() + most_events_in_a_call;
  std::vector<Collision> log;
  for (double time = std::max(follower_->time(), oldest);;
       time = std::min(time + span / samples_in_a_span, now_)) {
    log.clear();
    if (follower_->run({.until = time, .events = last_event}, time > oldest ? &log : nullptr) !=
        Outcome::reached_time) {
      return;
    }
    for (const Collision& collision : log) {
      note(collision.first, collision.time);
      if (collision.with == Collision::With::disk) note(collision.second, collision.time);
    }
    for (std::size_t index = 0; index < follower_->size(); ++index) {
      const DiskState disk = follower_->disk(index);
      const auto path = paths_.find(disk.number);
      if (path == paths_.end()) continue;
      std::deque<Point>& points = path->second;
      if (points.empty() || points.back().time < time) points.push_back({time, disk.position});
      while (points.front().time < oldest || points.size() > most_points_in_a_path) points.pop_front();
    }
    if (time == now_ || time + span / samples_in_a_span == time) return;
  }
}

void Trails::write(std::vector<double>& out) const {
  if (!follower_ || follower_->time() != now_) return;
  for (const auto& [number, points] : paths_) {
    for (const Point& point : points) {
      out.insert(out.end(), {point.position.x, point.position.y, (now_ - point.time) / span_, 1.0 * number});
    }
  }
}

}  // namespace carom::web
