#include "carom/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <mutex>

#include "base/any_of.hpp"
#include "base/floating_point.hpp"
#include "base/interruption.hpp"
#include "base/jobs.hpp"
#include "output/pictures/framing.hpp"
#include "scene/json/compose.hpp"
#include "scene/validate/checks.hpp"

namespace carom {
namespace {

void check_seeds(const std::vector<const Scene*>& scenes, const std::vector<std::uint64_t>& seeds) {
  if (scenes.size() != 1 && scenes.size() != seeds.size()) {
    refuse({"seeds_unlike_scenes", "there are {} scenes and {} seeds. Give one scene, or a seed for each.",
            scenes.size(), seeds.size()});
  }
  if (scenes.size() == 1 && seeds.size() > 1) check_seeds_matter(*scenes[0]);
}

std::size_t count_frames(const std::vector<const Scene*>& scenes, const BatchPlan& plan) {
  std::optional<double> end = plan.until;
  const auto ends_alike = [&](const Scene* scene) { return scene->until == scenes[0]->until; };
  if (!end && !plan.collisions && all_of(scenes, ends_alike)) end = scenes[0]->until;
  check_time("until", end);
  if (!plan.recording.every && plan.start == 0) return 1;
  if (!end || plan.collisions) {
    refuse({"batch_needs_until",
            "frames and a start need one time for all scenes to stop at. Give until, and no count."});
  }
  if (!(plan.start >= 0 && plan.start <= *end)) {
    refuse({"start_out_of_range", "the start must be from 0 to the stop at {}, not {}.", *end, plan.start});
  }
  return plan.recording.every ? FrameTimes(*plan.recording.every, plan.start).count(*end) : 1;
}

// Copies rows of `width` items to the place of one scene, in rows of `wider`.
template <class Item>
void place(const std::vector<Item>& rows, std::size_t width, std::vector<Item>& all, std::size_t first_row,
           std::size_t wider) {
  for (std::size_t row = 0; row * width < rows.size(); ++row)
    std::copy_n(rows.data() + row * width, width, all.data() + (first_row + row) * wider);
}

bool go_on_unless_stopped(const Progress& /*progress*/) {
  Interruption::allow();
  return true;
}

// Pictures that were each fitted on their own would hide the motion. So a copy runs ahead, to find one view
// and one top speed for all of a scene's frames.
Look look_for_all_frames(Simulation scout, const RecordingPlan& plan, double until) {
  Extent extent;
  for (FrameTimes times(*plan.every, scout.time()); times.next() <= until; times.advance()) {
    if (run(scout, {.until = times.next()}, {}, go_on_unless_stopped).failed()) break;
    extent.add(scout.surroundings(), disks_of(scout));
  }
  return extent.fitted(plan.look);
}

class Runner {
 public:
  Runner(const std::vector<const Scene*>& scenes, const BatchPlan& plan) : scenes_(scenes), plan_(plan) {
    const std::size_t size = batch_.size = plan.seeds ? plan.seeds->size() : scenes.size();
    batch_.frames = count_frames(scenes, plan);
    Recording& all = batch_.recording;
    std::size_t columns = 0;
    for (const Scene* scene : scenes) columns = std::max(columns, columns_of(*scene));
    check_fits(columns, plan.until ? 0 : double(size) * double(plan.collisions.value_or(0)));
    all.times.assign(size * batch_.frames, std::numeric_limits<double>::quiet_NaN());
    all.set_columns(columns, size);
    all.images.resize(all.times.size() * plan.recording.image_bytes());
    all.masks.resize(all.times.size() * plan.recording.mask_size());
    batch_.collisions.resize(size);
    batch_.fingerprints.resize(size);
    events_.resize(size);
  }

  [[nodiscard]] std::size_t size() const { return batch_.size; }
  [[nodiscard]] double share_done() const { return double(done_) / double(size()); }

  void run_one(std::size_t index) {
    try {
      record(index);
    } catch (const InputError& error) {
      refuse({"in_batch", "{}{cause}", name_of(index), error.message()}, error.field());
    }
    ++done_;
  }

  Batch finish() {
    batch_.events.reserve(event_count_);
    for (std::size_t index = 0; index < size(); ++index) {
      for (const EventRow& row : std::exchange(events_[index], {}))
        batch_.events.push_back({std::int64_t(index), row});
    }
    return std::move(batch_);
  }

 private:
  [[nodiscard]] std::string name_of(std::size_t index) const {
    return plan_.seeds ? fmt::format("scene {} (seed {}): ", index, (*plan_.seeds)[index])
                       : fmt::format("scene {}: ", index);
  }

  void check_fits(std::size_t columns, double events) const {
    check_recording_fits(plan_.recording, columns, double(size()) * double(batch_.frames), events);
  }

  void record(std::size_t index) {
    const StandardArithmetic arithmetic;
    const Scene& scene = *scenes_[scenes_.size() == 1 ? 0 : index];
    Options options = plan_.options;
    options.threads = 1;
    options.ranks = nullptr;
    Simulation simulation(plan_.seeds ? with_seed(scene, (*plan_.seeds)[index]) : scene, options);
    const auto run_to = [&](const RunPlan& stop, const std::vector<Observer*>& observers) {
      const RunResult result = run(simulation, stop, observers, go_on_unless_stopped);
      if (result.failed()) throw CannotGoOn(name_of(index) + result.trouble.text);
    };

    if (plan_.start > 0) run_to({.until = plan_.start}, {});
    const RunPlan stop{.until = plan_.until, .collisions = plan_.collisions};
    RecordingPlan recording = plan_.recording;
    if (recording.every && recording.width > 0 && framing_can_change(scene, recording.look))
      recording.look =
          look_for_all_frames(simulation, recording, plan_.until.value_or(scene.until.value_or(0)));
    Recorder recorder(recording, simulation, stop);
    run_to(stop, {&recorder});
    if (!plan_.recording.every) recorder.add_frame(simulation);

    keep(index, recorder.take());
    batch_.collisions[index] = simulation.totals().collisions;
    batch_.fingerprints[index] = simulation.fingerprint();
  }

  void keep(std::size_t index, Recording own) {
    const std::lock_guard lock(lock_);
    Recording& all = batch_.recording;
    if (own.columns > all.columns) {  // for the disks of sources, whose count only the run can tell
      check_fits(own.columns, double(event_count_));
      all.set_columns(own.columns, size());
    }
    std::copy(own.times.begin(), own.times.end(), all.times.data() + index * batch_.frames);
    place(own.positions, own.columns, all.positions, index * batch_.frames, all.columns);
    place(own.velocities, own.columns, all.velocities, index * batch_.frames, all.columns);
    place(own.radii, own.columns, all.radii, index, all.columns);
    place(own.masses, own.columns, all.masses, index, all.columns);
    std::copy(own.images.begin(), own.images.end(), all.images.data() + index * own.images.size());
    std::copy(own.masks.begin(), own.masks.end(), all.masks.data() + index * own.masks.size());
    check_fits(all.columns, double(event_count_ += own.events.size()));
    events_[index] = std::move(own.events);
  }

  const std::vector<const Scene*>& scenes_;
  const BatchPlan& plan_;
  std::mutex lock_;  // of the batch's recording
  Batch batch_;
  std::vector<std::vector<EventRow>> events_;
  std::atomic<std::size_t> event_count_ = 0;
  std::atomic<std::size_t> done_ = 0;
};

}  // namespace

Batch run_batch(const std::vector<const Scene*>& scenes, const BatchPlan& plan,
                const std::function<bool(double share)>& go_on) {
  if (scenes.empty() || (plan.seeds && plan.seeds->empty()))
    refuse({"empty_batch", "the batch has no scene to run."});
  if (plan.options.threads > most_threads)
    refuse({"too_many_threads", "threads must be at most {}.", most_threads});
  if (plan.seeds) check_seeds(scenes, *plan.seeds);
  Runner runner(scenes, plan);
  run_jobs(
      runner.size(), [&](std::size_t index, const std::atomic<bool>& /*stopping*/) { runner.run_one(index); },
      plan.options.threads, [&] { return !go_on || go_on(runner.share_done()); });
  return runner.finish();
}

}  // namespace carom
