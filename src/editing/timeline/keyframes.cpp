// How a timeline keeps its past, and branches from it.
#include <algorithm>
#include <cmath>
#include <utility>

#include "editing/timeline/timeline.hpp"
#include "scene/actions.hpp"
#include "scene/validate/validate.hpp"

namespace carom::editing {
namespace {

constexpr std::size_t keyframe_bytes = 128U << 20U;  // of all together
constexpr std::size_t most_keyframes = 256;

double period_of_cycles(const Scene& scene) {
  std::set<double> periods;
  for (const Change& change : scene.changes) {
    if (change.every && effects_of(change.action).subject == ActionEffects::Subject::wall)
      periods.insert(*change.every);
  }
  return periods.size() == 1 ? *periods.begin() : never;
}

}  // namespace

Timeline::Timeline(Simulation simulation, Marks marks)
    : simulation_(std::move(simulation)), marks_(std::move(marks)) {
  averages_.meter.start(simulation_, {});
  cycles_.period = period_of_cycles(simulation_.scene());
  census_.branch(simulation_);
  keyframes_.push_back(keyframe_now());
  seek({});
}

Timeline::Timeline(const Version& version)
    : simulation_(version.present->resume(version.scene)),
      averages_(version.present->averages),
      cycles_(version.present->cycles),
      census_(version.census),
      marks_(version.marks),
      keyframes_{version.first},
      moment_(version.moment),
      instant_(version.instant),
      furthest_(version.furthest) {}

Timeline::Version Timeline::version() const {
  return {shared_scene(simulation_),
          keyframes_.front(),
          keyframe_now(),
          moment_,
          instant_,
          furthest_,
          marks_,
          census_};
}

void Timeline::inherit(const Timeline& other, double before) {
  if (other.keyframes_.front() != keyframes_.front() || other.marks_.warmups != marks_.warmups) return;
  keyframe_gap_ = other.keyframe_gap_;
  std::copy_if(other.keyframes_.begin() + 1, other.keyframes_.end(), std::back_inserter(keyframes_),
               [&](const SharedKeyframe& each) { return each->time() < before; });
}

SharedKeyframe Timeline::keyframe_now() const {
  return std::make_shared<const Keyframe>(Keyframe{Snapshot(simulation_), averages_, cycles_});
}

void Timeline::go_to(const Keyframe& keyframe) {
  simulation_ = resume(keyframe);
  averages_ = keyframe.averages;
  cycles_ = keyframe.cycles;
}

Timeline::Keyframes::const_iterator Timeline::last_keyframe_where(
    const std::function<bool(const Keyframe&)>& is_early) const {
  const auto holds = [&](const SharedKeyframe& each) { return is_early(*each); };
  return std::partition_point(keyframes_.begin() + 1, keyframes_.end(), holds) - 1;
}

const Keyframe& Timeline::keyframe_before(double time) const {
  return **last_keyframe_where([&](const Keyframe& each) { return each.time() < time; });
}

const Keyframe& Timeline::keyframe_within(std::uint64_t contacts) const {
  return **last_keyframe_where([&](const Keyframe& each) { return each.totals().contacts() <= contacts; });
}

// A keyframe costs a copy of every disk, so they are at least two events per disk apart. When they fill their
// memory, every other one goes and the gap between them doubles.
void Timeline::keep_keyframe() {
  keyframe_gap_ = std::max<std::uint64_t>(keyframe_gap_, 20'000 + 2 * simulation_.size());
  const std::uint64_t events = simulation_.totals().events();
  const auto last =
      last_keyframe_where([&](const Keyframe& each) { return each.totals().events() <= events; });
  if (events < (*last)->totals().events() + keyframe_gap_) return;
  const std::size_t bytes = (*keyframes_.insert(last + 1, keyframe_now()))->bytes();
  if (keyframes_.size() <= std::clamp<std::size_t>(keyframe_bytes / bytes, 2, most_keyframes)) return;
  for (std::size_t index = 1; index < keyframes_.size(); index += 2) keyframes_[index].reset();
  std::erase(keyframes_, nullptr);
  keyframe_gap_ *= 2;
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
  const auto last = last_keyframe_where([&](const Keyframe& each) { return each.time() < time; });
  keyframes_.erase(last + 1, keyframes_.end());

  // The marks of the future that is gone go with it.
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
  census_.branch(simulation_);
  furthest_ = 0;
  arrive(Moment::at(simulation_.time()));
  // A change can set off contacts at its own time, and a link opens after those.
  aim({.until = moment_.time});
}

}  // namespace carom::editing
