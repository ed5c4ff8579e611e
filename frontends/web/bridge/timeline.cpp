#include "timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/validate.hpp"
#include "simulation/parts.hpp"

namespace carom::web {
namespace {

constexpr std::uint64_t slice_effort = 8192;
constexpr std::size_t snapshot_bytes = 128U << 20U;
constexpr std::size_t most_snapshots = 256;

std::uint64_t contacts_of(const Totals& totals) { return totals.collisions + totals.wall_collisions; }

std::size_t bytes_of(const State& state) {
  return state.size() * (sizeof(Body) + sizeof(Tag) + 1) +
         state.surroundings.obstacles.size() * sizeof(Obstacle) +
         state.surroundings.changes.size() * sizeof(Change);
}

// A state does not depend on the changes that are still to come, so it can go on under other ones.
Simulation resume(std::shared_ptr<const Scene> scene, State state) {
  state.surroundings.changes = scene->changes;
  for (Change& change : state.surroundings.changes) {
    if (auto* add = std::get_if<Change::AddDisk>(&change.action)) add->disk.mass = mass_of(add->disk, *scene);
  }
  // NOLINTNEXTLINE(modernize-make-unique): Parts is an aggregate
  std::unique_ptr<Simulation::Parts> parts(new Simulation::Parts{std::move(scene), {std::move(state), {}}});
  return Simulation(std::move(parts));
}

}  // namespace

Timeline::Timeline(Simulation simulation) : simulation_(std::move(simulation)) {
  snapshots_.push_back(std::make_shared<const State>(state()));
  seek({});
}

Timeline::Timeline(const Version& version)
    : simulation_(resume(version.scene, *version.present)),
      snapshots_{version.first},
      moment_(version.moment),
      instant_(version.instant),
      furthest_(version.furthest) {}

Timeline::Version Timeline::version() const {
  return {simulation_.parts().scene, snapshots_.front(), std::make_shared<const State>(state()), moment_,
          instant_, furthest_};
}

void Timeline::inherit(const Timeline& other, double before) {
  if (other.snapshots_.front() != snapshots_.front()) return;
  snapshot_gap_ = other.snapshot_gap_;
  std::copy_if(other.snapshots_.begin() + 1, other.snapshots_.end(), std::back_inserter(snapshots_),
               [&](const Snapshot& snapshot) { return snapshot->time() < before; });
}

const State& Timeline::state() const { return simulation_.parts().trajectory.state(); }
std::uint64_t Timeline::contacts() const { return contacts_of(simulation_.totals()); }
Simulation Timeline::revive(const State& state) const { return resume(simulation_.parts().scene, state); }

const State& Timeline::last_snapshot_where(const std::function<bool(const State&)>& is_early) const {
  const auto after = std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                                          [&](const Snapshot& each) { return is_early(*each); });
  return **(after - 1);
}

const State& Timeline::snapshot_before(double time) const {
  return last_snapshot_where([&](const State& each) { return each.time() < time; });
}

Simulation Timeline::replay_from(std::uint64_t contacts) const {
  return revive(last_snapshot_where([&](const State& each) { return contacts_of(each.totals) <= contacts; }));
}

void Timeline::aim(const Goal& goal) {
  goal_ = goal;
  instant_.clear();
  trouble_.clear();
  found_nothing_ = false;
}

void Timeline::arrive(const Moment& moment) {
  goal_.reset();
  moment_ = moment;
  furthest_ = std::max(furthest_, simulation_.time());
  if (moment.kind != Moment::Kind::contact) instant_.clear();
}

void Timeline::seek(const Moment& moment) {
  if (moment.kind == Moment::Kind::time) {
    const State& nearest = snapshot_before(moment.time);
    if (moment.time <= simulation_.time() || nearest.time() > simulation_.time()) simulation_ = revive(nearest);
    aim({.until = moment.time});
  } else if (moment.kind == Moment::Kind::contact && moment.contact > 0) {
    const std::uint64_t log_from = moment.contact - std::min(moment.contact, most_in_an_instant);
    simulation_ = replay_from(log_from);
    aim({.contact = moment.contact, .log_from = log_from});
  } else {
    // The start comes before any contact at time 0, unless there are changes at that time to show.
    simulation_ = revive(first_state());
    aim({.until = 0});
    const auto& changes = simulation_.scene().changes;
    if (changes.empty() || changes.front().time > 0) arrive({});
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
    simulation_ = revive(last_snapshot_where([&](const State& each) { return each.totals.collisions < collision; }));
    aim({.collision = collision});
  }
}

// The clock may be a rounding ahead of the time that it prints, which a replay could not reach.
void Timeline::halt() {
  if (busy()) aim({.until = std::nextafter(simulation_.time(), never)});
}

void Timeline::work() {
  if (!goal_) return;
  const Goal goal = *goal_;
  const bool logging = contacts() >= goal.log_from;
  const Outcome outcome = simulation_.run(
      {.until = goal.until, .collisions = goal.collision, .contacts = logging ? goal.contact : goal.log_from, .effort = slice_effort},
      logging ? &instant_ : nullptr);
  if (outcome == Outcome::paused || outcome == Outcome::reached_time) keep_snapshot();

  if (outcome == Outcome::reached_time) {
    arrive(Moment::at(goal.until));
  } else if (outcome == Outcome::reached_count && goal.collision != unlimited) {
    seek(Moment::of_contact(contacts()));
  } else if (outcome == Outcome::reached_count && contacts() >= goal.contact) {
    complete_instant();
    arrive(Moment::of_contact(contacts()));
  } else if (outcome == Outcome::stuck) {
    arrive(Moment::at(std::nextafter(simulation_.time(), never)));
    trouble_ = simulation_.trouble();
  } else if (outcome == Outcome::no_more_events || outcome == Outcome::no_collision) {
    seek(moment_);
    found_nothing_ = true;
  }
}

// Drops the earlier contacts from the log, and adds the later ones of the same time, which a copy looks for.
void Timeline::complete_instant() {
  const double time = instant_.back().time;
  const auto is_then = [&](const Collision& collision) { return collision.time == time; };
  instant_.erase(instant_.begin(), std::find_if(instant_.begin(), instant_.end(), is_then));
  std::vector<Collision> ahead;
  Simulation(simulation_)
      .run({.until = std::nextafter(time, never), .contacts = contacts() + most_in_an_instant - instant_.size()},
           &ahead);
  simulation_.run({.contacts = contacts() + std::count_if(ahead.begin(), ahead.end(), is_then)}, &instant_);
  keep_snapshot();
}

// When the snapshots fill their memory, every other one goes and the gap between them doubles.
void Timeline::keep_snapshot() {
  snapshot_gap_ = std::max<std::uint64_t>(snapshot_gap_, 20'000 + 2 * simulation_.size());
  const std::uint64_t events = simulation_.totals().events();
  const auto after = std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                                          [&](const Snapshot& each) { return each->totals.events() <= events; });
  if (events < (*(after - 1))->totals.events() + snapshot_gap_) return;
  snapshots_.insert(after, std::make_shared<const State>(state()));
  if (snapshots_.size() <= std::clamp<std::size_t>(snapshot_bytes / (bytes_of(state()) + 1), 2, most_snapshots)) {
    return;
  }
  for (std::size_t index = 1; index < snapshots_.size(); index += 2) snapshots_[index].reset();
  std::erase(snapshots_, nullptr);
  snapshot_gap_ *= 2;
}

void Timeline::branch(const std::vector<Change::Action>& now, const std::vector<Change>& later) {
  Simulation trial(simulation_);
  for (const Change::Action& action : now) trial.change(action);
  const State& changed = trial.parts().trajectory.state();
  Scene scene = trial.scene();
  scene.changes.resize(changed.changes_made);
  for (const Change& change : later) {
    if (change.time > trial.time()) scene.changes.push_back(change);
  }
  validate(scene);

  const double time = simulation_.time();
  simulation_ = resume(std::make_shared<const Scene>(std::move(scene)), changed);
  snapshots_.erase(std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                                        [&](const Snapshot& each) { return each->time() < time; }),
                   snapshots_.end());
  furthest_ = 0;
  aim({});
  arrive(Moment::at(simulation_.time()));
}

}  // namespace carom::web
