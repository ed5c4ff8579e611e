#include "dynamics/trajectory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "dynamics/changes.hpp"
#include "dynamics/epochs.hpp"
#include "dynamics/future.hpp"
#include "dynamics/jam.hpp"

namespace carom {
namespace {

// Beyond these, the products in a contact time would underflow or overflow.
constexpr double slowest_speed = 1e-80;
constexpr double highest_speed = 1e80;

std::uint64_t left_of(std::uint64_t limit, std::uint64_t used) { return limit - std::min(limit, used); }

bool only_widens(const std::optional<Box>& box) {
  if (!box) return false;
  const auto& velocity = box->wall_velocity;
  const double across = velocity[1] - velocity[0];
  const double up = velocity[3] - velocity[2];
  return across >= 0 && up >= 0 && across + up > 0;
}

// Disks between two walls are crushed before those meet. In an empty box nothing else would notice.
bool empty_box_closes(const State& state, double local_time) {
  if (state.total_size() > 0 || !state.surroundings.box) return false;
  Box box = *state.surroundings.box;
  move_walls(box, local_time);
  return box.bounds->max.x <= box.bounds->min.x || box.bounds->max.y <= box.bounds->min.y;
}

}  // namespace

void Trajectory::prepare() {
  if (engine_) return;
  has_colliders_ = has_colliders(state_);
  engine_ = make_engine_(state_, world_);
}

void Trajectory::forget() {
  engine_.reset();
  world_.reset();
  settled_ = false;
  events_at_last_check_ = unlimited;
}

const Change* Trajectory::next_change() const {
  const auto& changes = state_.surroundings.changes;
  return state_.changes_made < changes.size() ? &changes[state_.changes_made] : nullptr;
}

// This many events cannot pass a count.
std::uint64_t Trajectory::events_allowed(const Stop& stop) const {
  const Totals& totals = state_.totals;
  return std::min({left_of(stop.collisions, totals.collisions),
                   left_of(stop.contacts, totals.collisions + totals.wall_collisions),
                   left_of(stop.events, totals.events())});
}

// How many more events a run may spend waiting for a collision, if nothing else would end it.
std::uint64_t Trajectory::patience_left(const Stop& stop) const {
  const bool waits =
      stop.until == never && stop.events == unlimited && next_change() == nullptr &&
      (stop.contacts != unlimited ? state_.totals.wall_collisions == 0 : stop.collisions != unlimited);
  if (!waits) return unlimited;
  const bool possible = has_colliders_ || stop.contacts != unlimited;
  return left_of(possible ? (1U << 23U) + 16 * std::uint64_t{state_.total_size()} : 1024,
                 state_.quiet_events);
}

Outcome Trajectory::run(const Stop& stop, std::vector<Collision>* log) {
  if (std::isnan(stop.until) || (stop.until > largest_time && stop.until != never)) {
    throw InputError(fmt::format("the time to stop at must be a number up to {}.", largest_time), "until");
  }
  if (!trouble_.text.empty()) trouble_ = {};
  Clock& clock = state_.clock;
  const double halt = std::min(stop.until, stop.pause_at);
  for (std::uint64_t effort = stop.effort;;) {
    if (events_allowed(stop) == 0) return Outcome::reached_count;
    if (halt < state_.time() && halt - clock.epoch_start < clock.now) return Outcome::reached_time;
    if (state_.jam_score >= jam_limit(state_)) return jammed();
    prepare();
    if (patience_left(stop) == 0) return gave_up();
    if (effort == 0) return Outcome::paused;

    const Change* change = next_change();
    const double goal = change != nullptr ? std::min(halt, change->time) : halt;
    const double local_goal = std::max(goal - clock.epoch_start, 0.0);
    if (settled_) {
      if (stop.until == never && change == nullptr) return ran_out();
      while (clock.epoch_length < local_goal) clock.epoch_length *= 2;
    } else {
      const std::uint64_t events =
          std::min({events_allowed(stop), patience_left(stop), jam_limit(state_) - state_.jam_score});
      world_->log_to(log);
      const Engine::Progress progress =
          engine_->advance({std::min(local_goal, clock.epoch_length), events, effort});
      if (effort != unlimited) effort = left_of(effort, progress.effort);
      if (!progress.arrived) continue;
    }

    std::optional<Outcome> outcome;
    if (local_goal > clock.epoch_length) {
      outcome = pass_epoch_end();
    } else if (empty_box_closes(state_, local_goal)) {
      return report(
          Outcome::stuck,
          "two walls of the empty box would meet. Stop the piston sooner, or the run with --until.");
    } else {
      move_clock(goal, goal < stop.until && (change == nullptr || goal < change->time));
      if (change == nullptr || change->time > halt) return Outcome::reached_time;
      outcome = make_next_change();
      if (effort != unlimited) effort = left_of(effort, 1 + state_.total_size());
    }
    if (outcome) return *outcome;
  }
}

void Trajectory::move_clock(double goal, bool is_pause) {
  Clock& clock = state_.clock;
  if (!is_pause) {
    unpaused_ = {};
  } else if (unpaused_.events != state_.totals.events()) {
    unpaused_ = {state_.totals.events(), clock};
  }
  clock.now = std::max(clock.now, goal - clock.epoch_start);
  clock.stopped = goal;
}

Outcome Trajectory::ran_out() {
  Clock& clock = state_.clock;
  if (unpaused_.events == state_.totals.events()) {
    clock.now = unpaused_.clock.epoch_start == clock.epoch_start ? unpaused_.clock.now : 0;
    clock.stopped = unpaused_.clock.stopped;
  }
  return Outcome::no_more_events;
}

std::optional<Outcome> Trajectory::pass_epoch_end() {
  Clock& clock = state_.clock;
  const double fastest = epoch_is_full(state_) ? fastest_speed(state_) : 0;
  const bool too_slow = fastest > 0 && fastest < slowest_speed && !world_->falls();
  if (too_slow || fastest > highest_speed || clock.epoch_start + clock.epoch_length > largest_time) {
    return report(
        Outcome::stuck,
        fmt::format(
            "at time {:.6g} the disks have become too {} for double precision, with speeds up to {:.3g}.",
            state_.time(), fastest > highest_speed ? "fast" : "slow", fastest_speed(state_)));
  }
  if (epoch_is_full(state_)) {
    begin_next_epoch(state_);
    engine_->begin_epoch();
  } else {
    settled_ =
        events_at_last_check_ == state_.totals.events() && nothing_will_happen(*world_, clock.epoch_length);
    clock.epoch_length *= 2;
  }
  events_at_last_check_ = state_.totals.events();
  return std::nullopt;
}

std::optional<Outcome> Trajectory::make_next_change() {
  const Change change = *next_change();
  forget();
  try {
    make_change(state_, change.time, change.action);
  } catch (const InputError& error) {
    return report(Outcome::stuck,
                  fmt::format("the change at time {} cannot be made: {}", change.time, error.what()));
  }
  ++state_.changes_made;
  return std::nullopt;
}

Change Trajectory::change(const Change::Action& action) {
  // The change is made at a time that a scene can state, after the events up to it, as a replay will do.
  double time = state_.time();
  while (time - state_.clock.epoch_start < state_.clock.now) time = std::nextafter(time, never);
  if (run({.until = time}) != Outcome::reached_time) throw InputError(trouble_);
  forget();
  make_change(state_, time, action);
  auto& changes = state_.surroundings.changes;
  changes.insert(changes.begin() + static_cast<std::ptrdiff_t>(state_.changes_made++), {time, action});
  return {time, action};
}

Outcome Trajectory::jammed() {
  const bool crushed = state_.scales.has_piston && !only_widens(state_.surroundings.box);
  return report(
      Outcome::stuck,
      fmt::format(
          "the disks are {} at time {:.12g}: disk {} collides without end and has no room to move. {}",
          crushed ? "crushed" : "jammed", state_.time(), state_.jam_suspect,
          crushed ? "Stop the piston sooner, or the run with --until."
                  : "Leave a gap between the disks, or widen the box."));
}

Outcome Trajectory::gave_up() {
  return report(
      Outcome::no_collision,
      fmt::format("{} Stop at a time with --until.",
                  has_colliders_ ? fmt::format("no two disks have collided in {} events, up to time {:.6g}.",
                                               state_.quiet_events, state_.time())
                                 : "no collision can come: it takes two disks, and one with a radius."));
}

Outcome Trajectory::report(Outcome outcome, Message trouble) {
  trouble_ = std::move(trouble);
  return outcome;
}

}  // namespace carom
