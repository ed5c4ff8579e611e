// How a timeline keeps its past, and branches from it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "editing/timeline.hpp"
#include "scene/validate/validate.hpp"

namespace carom::editing {
namespace {

constexpr std::size_t snapshot_bytes = 128U << 20U;
constexpr std::size_t most_snapshots = 256;

std::uint64_t contacts_of(const Totals& totals) { return totals.collisions + totals.wall_collisions; }

}  // namespace

Timeline::Timeline(Simulation simulation, Marks marks)
    : simulation_(std::move(simulation)), marks_(std::move(marks)) {
  averages_.meter.start(simulation_, {});
  snapshots_.push_back(snapshot());
  seek({});
}

Timeline::Timeline(const Version& version)
    : simulation_(version.present->resume(version.scene)),
      averages_(version.present->averages),
      marks_(version.marks),
      snapshots_{version.first},
      moment_(version.moment),
      instant_(version.instant),
      furthest_(version.furthest) {}

Timeline::Version Timeline::version() const {
  return {shared_scene(simulation_), snapshots_.front(), snapshot(), moment_, instant_, furthest_, marks_};
}

void Timeline::inherit(const Timeline& other, double before) {
  if (other.snapshots_.front() != snapshots_.front() || other.marks_.warmups != marks_.warmups) return;
  snapshot_gap_ = other.snapshot_gap_;
  std::copy_if(other.snapshots_.begin() + 1, other.snapshots_.end(), std::back_inserter(snapshots_),
               [&](const SharedStill& snapshot) { return snapshot->time() < before; });
}

std::uint64_t Timeline::contacts() const { return contacts_of(simulation_.totals()); }

SharedStill Timeline::snapshot() const {
  return std::make_shared<const Still>(Still{Snapshot(simulation_), averages_});
}

void Timeline::go_to(const Still& still) {
  simulation_ = revive(still);
  averages_ = still.averages;
}

const Still& Timeline::last_snapshot_where(const std::function<bool(const Still&)>& is_early) const {
  const auto after = std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                                          [&](const SharedStill& each) { return is_early(*each); });
  return **(after - 1);
}

const Still& Timeline::snapshot_before(double time) const {
  return last_snapshot_where([&](const Still& each) { return each.time() < time; });
}

const Still& Timeline::snapshot_within(std::uint64_t contacts) const {
  return last_snapshot_where([&](const Still& each) { return contacts_of(each.totals()) <= contacts; });
}

// When the snapshots fill their memory, every other one goes and the gap between them doubles.
void Timeline::keep_snapshot() {
  snapshot_gap_ = std::max<std::uint64_t>(snapshot_gap_, 20'000 + 2 * simulation_.size());
  const std::uint64_t events = simulation_.totals().events();
  const auto after =
      std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                           [&](const SharedStill& each) { return each->totals().events() <= events; });
  if (events < (*(after - 1))->totals().events() + snapshot_gap_) return;
  const std::size_t bytes = (*snapshots_.insert(after, snapshot()))->bytes();
  if (snapshots_.size() <= std::clamp<std::size_t>(snapshot_bytes / bytes, 2, most_snapshots)) {
    return;
  }
  for (std::size_t index = 1; index < snapshots_.size(); index += 2) snapshots_[index].reset();
  std::erase(snapshots_, nullptr);
  snapshot_gap_ *= 2;
}

void Timeline::retitle(const std::string& title, const std::string& description) {
  Scene scene = simulation_.scene();
  scene.title = title;
  scene.description = description;
  validate(scene);
  simulation_ = Snapshot(simulation_).resume(std::make_shared<const Scene>(std::move(scene)));
}

void Timeline::branch(const std::vector<Change::Action>& now, const std::vector<Change>& later) {
  Simulation trial(simulation_);
  for (const Change::Action& action : now) trial.change(action);
  Scene scene = trial.scene();
  scene.changes.erase(scene.changes.begin() + static_cast<std::ptrdiff_t>(inventory(trial).changes_made),
                      scene.changes.end());
  for (const Change& change : later) {
    if (change.time > trial.time()) scene.changes.push_back(change);
  }
  validate(scene);

  const double time = simulation_.time();
  simulation_ = Snapshot(trial).resume(std::make_shared<const Scene>(std::move(scene)));
  snapshots_.erase(std::partition_point(snapshots_.begin() + 1, snapshots_.end(),
                                        [&](const SharedStill& each) { return each->time() < time; }),
                   snapshots_.end());
  marks_.warmups.erase(marks_.warmups.upper_bound(averages_.warmup), marks_.warmups.end());
  std::set<double> edit_times;
  for (const Change& change : simulation_.scene().changes) {
    if (marks_.edit_times.contains(change.time)) edit_times.insert(change.time);
  }
  marks_.edit_times = std::move(edit_times);
  if (!now.empty()) {
    mark_as_edit(simulation_.time());
    averages_.edit_time = std::min(averages_.edit_time, std::nextafter(simulation_.time(), -never));
  }
  furthest_ = 0;
  arrive(Moment::at(simulation_.time()));
  // A change can set off contacts at its own time, and a link opens after those.
  aim({.until = moment_.time});
}

}  // namespace carom::editing
