#include "editing/timeline/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::editing {
namespace {

constexpr std::uint64_t slice_effort = 8192;  // steps of the engine in one call of work()
constexpr std::uint64_t effort_of_a_halt = 32;

void keep_contacts(std::vector<Collision>& log) {
  std::erase_if(log, [](const Collision& event) { return !event.is_contact(); });
}

}  // namespace

void Timeline::aim(const Goal& goal) {
  goal_ = goal;
  goal_->until = std::min(goal.until, limit_);
  instant_.clear();
  trouble_ = {};
  found_nothing_ = false;
  // Running to time 0 would take the contacts at that time, which the start comes before.
  if (limit_ == 0 && contacts() == 0 && !has_changes_at_start()) arrive({});
}

bool Timeline::has_changes_at_start() const {
  const std::vector<Change>& changes = simulation_.scene().changes;
  return !changes.empty() && changes.front().time == 0;
}

void Timeline::arrive(const Moment& moment) {
  goal_.reset();
  moment_ = moment;
  furthest_ = std::max(furthest_, simulation_.time());
  if (moment.kind != Moment::Kind::contact) instant_.clear();
}

void Timeline::limit_to(double time) {
  if (std::exchange(limit_, time) == time) return;
  std::erase_if(keyframes_, [&](const SharedKeyframe& each) {
    return each != keyframes_.front() && each->time() > time;
  });
  if (simulation_.time() > time || (time == 0 && contacts() > 0)) {
    seek(time > 0 ? Moment::at(time) : Moment());
  } else if (goal_) {
    goal_->until = std::min(goal_->until, time);
  }
}

void Timeline::seek(const Moment& moment) {
  if (moment.kind == Moment::Kind::time) {
    const Keyframe& nearest = keyframe_before(moment.time);
    if (moment.time <= simulation_.time() || nearest.time() > simulation_.time()) go_to(nearest);
    aim({.until = moment.time});
  } else if (moment.kind == Moment::Kind::contact && moment.contact > 0) {
    const std::uint64_t log_from = moment.contact - std::min(moment.contact, most_in_an_instant);
    go_to(keyframe_within(log_from));
    aim({.contact = moment.contact, .log_from = log_from});
  } else {
    // The start comes before any contact at time 0, unless there are changes at that time to show.
    go_to(*keyframes_.front());
    aim({.until = 0});
    if (!has_changes_at_start()) arrive({});
  }
}

void Timeline::play(double until, StopAt stop_at) {
  if (stop_at == StopAt::any_contact) {
    aim({.until = until, .contact = contacts() + 1, .log_from = contacts()});
  } else if (stop_at == StopAt::two_disks) {
    aim({.until = until, .collision = simulation_.totals().collisions + 1});
  } else {
    aim({.until = until});
  }
}

void Timeline::previous_instant(StopAt stop_at) {
  const auto of_two_disks = [](const Collision& each) { return each.with == Collision::With::disk; };
  const std::uint64_t collision =
      simulation_.totals().collisions - std::count_if(instant_.begin(), instant_.end(), of_two_disks);
  if (stop_at != StopAt::two_disks) {
    seek(Moment::of_contact(contacts() - instant_.size()));
  } else if (collision == 0) {
    seek({});
  } else {
    go_to(**last_keyframe_where([&](const Keyframe& each) { return each.totals().collisions < collision; }));
    aim({.collision = collision});
  }
}

Moment Timeline::destination() const {
  if (!goal_) return moment_;
  if (goal_->contact != unlimited) return Moment::of_contact(goal_->contact);
  return goal_->until != never ? Moment::at(goal_->until) : moment_;
}

// The clock has more digits than the double that time() returns, and may be just past that. The next double
// is a moment that a replay can reach exactly.
void Timeline::halt() {
  if (busy()) aim({.until = std::nextafter(simulation_.time(), never)});
}

std::vector<Vec2> Averages::areas_and_pressures() const {
  constexpr std::size_t most = 512;
  std::vector<Vec2> points = earlier;
  for (const Stretch& stretch : meter.history()) {
    if (stretch[Quantity::area] && stretch[Quantity::pressure])
      points.push_back({*stretch[Quantity::area], *stretch[Quantity::pressure]});
  }
  points.erase(points.begin(), points.end() - std::ptrdiff_t(std::min(points.size(), most)));
  return points;
}

// Simulation::run, which also takes the census, closes cycles, and starts the averages again at each mark on
// the way. Only contacts stay in the log.
Outcome Timeline::advance(Stop stop, std::vector<Collision>* log) {
  for (;;) {
    const auto next_warmup = marks_.warmups.upper_bound(averages_.warmup);
    const std::uint64_t warmup = next_warmup == marks_.warmups.end() ? unlimited : *next_warmup;
    const auto next_edit = marks_.edit_times.upper_bound(averages_.edit_time);
    const double edit_time = next_edit == marks_.edit_times.end() ? never : *next_edit;
    Stop part = stop;
    part.collisions = std::min(stop.collisions, warmup);
    part.events = census_.due();
    part.pause_at = std::min(edit_time, cycles_.next_end());
    const std::uint64_t events_before = simulation_.totals().events();
    const Outcome outcome = averages_.meter.run(simulation_, part, log);
    if (log != nullptr) keep_contacts(*log);

    const Totals& totals = simulation_.totals();
    const bool is_census_due = totals.events() >= census_.due();
    if (is_census_due) census_.take(simulation_);
    if (totals.collisions >= warmup) {
      averages_ = {Meter(), warmup, averages_.edit_time, {}};
    } else if (outcome == Outcome::reached_time && part.pause_at <= stop.until) {
      if (part.pause_at == edit_time)
        averages_ = {Meter(), averages_.warmup, edit_time, averages_.areas_and_pressures()};
      if (part.pause_at == cycles_.next_end())
        cycles_ = {cycles_.period, cycles_.completed + 1, simulation_.ledger().work};
    } else if (!is_census_due || outcome != Outcome::reached_count || totals.collisions >= stop.collisions ||
               totals.contacts() >= stop.contacts) {
      return outcome;
    }
    if (stop.effort == unlimited) continue;
    stop.effort -= std::min(stop.effort, totals.events() - events_before + effort_of_a_halt);
    if (stop.effort == 0) return Outcome::paused;
  }
}

void Timeline::measure_afresh() {
  const std::uint64_t warmup = simulation_.totals().collisions;
  if (warmup == 0) return;
  marks_.warmups.erase(marks_.warmups.lower_bound(warmup), marks_.warmups.end());
  marks_.warmups.insert(warmup);
  std::erase_if(keyframes_, [&](const SharedKeyframe& each) { return each->totals().collisions >= warmup; });
  seek(moment_);
}

void Timeline::work() {
  if (!goal_) return;
  const Goal goal = *goal_;
  const bool logging = contacts() >= goal.log_from;
  const Outcome outcome = advance({.until = goal.until,
                                   .collisions = goal.collision,
                                   .contacts = logging ? goal.contact : goal.log_from,
                                   .effort = slice_effort},
                                  logging ? &instant_ : nullptr);
  if (outcome == Outcome::paused || outcome == Outcome::reached_time) keep_keyframe();

  if (outcome == Outcome::reached_time) {
    arrive(Moment::at(goal.until));
  } else if (outcome == Outcome::reached_count && goal.collision != unlimited) {
    seek(Moment::of_contact(contacts()));
  } else if (outcome == Outcome::reached_count && contacts() >= goal.contact) {
    complete_instant();
    arrive(Moment::of_contact(contacts()));
  } else if (outcome == Outcome::stuck) {
    arrive(Moment::at(std::nextafter(simulation_.time(), never)));
    trouble_ = simulation_.trouble_message();
  } else if (outcome == Outcome::no_more_events || outcome == Outcome::no_collision) {
    seek(moment_);
    found_nothing_ = true;
  }
}

// The log ends with the contact that was asked for. This drops those of earlier times, and runs on through
// the later ones of the same time. Only running on can tell how many those are, so a copy goes ahead.
void Timeline::complete_instant() {
  const double time = instant_.back().time;
  const auto is_then = [&](const Collision& collision) { return collision.time == time; };
  instant_.erase(instant_.begin(), std::find_if(instant_.begin(), instant_.end(), is_then));
  std::vector<Collision> ahead;
  Simulation copy(simulation_);
  copy.run(
      {.until = std::nextafter(time, never), .contacts = contacts() + most_in_an_instant - instant_.size()},
      &ahead);
  keep_contacts(ahead);
  advance({.contacts = contacts() + std::count_if(ahead.begin(), ahead.end(), is_then)}, &instant_);
  copy.run({.contacts = contacts() + 1, .effort = slice_effort}, &ahead);
  keep_contacts(ahead);
  gap_ = !ahead.empty() && ahead.back().time > time ? ahead.back().time - time : never;
  keep_keyframe();
}

}  // namespace carom::editing
