// Pictures and films of a simulation as it runs.
#include "carom/render.hpp"

#include <algorithm>

#include "output/pictures/film_file.hpp"
#include "output/pictures/painter.hpp"
#include "output/pictures/trails.hpp"
#include "scene/actions.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

constexpr double usual_seconds = 10;
constexpr std::uint32_t surveyed_frames = 100;

struct Interval {
  double first;
  double last;
};

// Takes a frame at even times from the first of the interval on, and a last one wherever the run ends.
class FrameTaker : public Observer {
 public:
  FrameTaker(Interval interval, std::uint32_t frames, std::function<void(const Simulation&)> take)
      : interval_(interval), frames_(frames), take_(std::move(take)) {}

  [[nodiscard]] double next_time() const override {
    if (taken_ + 1 >= frames_) return never;
    return interval_.first + (interval_.last - interval_.first) * taken_ / (frames_ - 1);
  }
  void at_time(const Simulation& simulation) override {
    take_(simulation);
    ++taken_;
  }
  void finish(const Simulation& simulation) override { at_time(simulation); }

  [[nodiscard]] std::uint32_t taken() const { return taken_; }

 private:
  Interval interval_;
  std::uint32_t frames_;
  std::function<void(const Simulation&)> take_;
  std::uint32_t taken_ = 0;
};

class Renderer {
 public:
  Renderer(Simulation& simulation, const RenderPlan& plan, const ProgressCallback& on_progress)
      : simulation_(simulation), plan_(plan), on_progress_(on_progress) {
    if (plan.trails > 0) observers_.push_back(&trails_.emplace(plan.trails, plan.traced));
  }

  Rendered picture(const std::string& path) {
    if (stop_.until || stop_.collisions) result_.run = run(simulation_, stop_, observers_, on_progress_);
    if (cancelled()) return result_;
    const Moment moment = moment_of(simulation_, trails());
    Painter painter(moment, plan_.look, {plan_.width, plan_.height});
    painter.save(path, moment);
    return painter.report(result_.run, 1, simulation_.time(), simulation_.time());
  }

  Rendered film(const std::string& path) {
    const double rate = frame_rate(plan_, path);
    FilmFile file(path, rate);
    const std::optional<Interval> interval = find_interval();
    if (!interval) return result_;
    const std::uint32_t frames = frame_count(plan_.seconds.value_or(usual_seconds), rate);
    const Extent extent = survey(*interval, std::min(frames, surveyed_frames));
    if (cancelled()) return result_;

    Painter painter(extent, plan_.look, film_size(plan_, path));
    FrameTaker taker(*interval, frames,
                     [&](const Simulation& now) { file.add(painter.image(moment_of(now, trails()))); });
    observers_.push_back(&taker);
    result_.run = run(simulation_, stop_, observers_, on_progress_);
    if (cancelled()) return result_;
    file.commit();
    return painter.report(result_.run, taker.taken(), interval->first, simulation_.time());
  }

 private:
  [[nodiscard]] const Trails* trails() const { return trails_ ? &*trails_ : nullptr; }
  [[nodiscard]] bool cancelled() const { return result_.run.ending == Ending::cancelled; }

  // Work that comes before the first frame shows as a warm-up.
  void prepare(Simulation& simulation, const RunPlan& stop, const std::vector<Observer*>& observers = {}) {
    result_.run = run(simulation, stop, observers, [this](Progress progress) {
      progress.warming_up = true;
      return !on_progress_ || on_progress_(progress);
    });
  }

  // Runs on to where the first frame's trails begin. None if the run ends early, by itself or by request.
  std::optional<Interval> find_interval() {
    const double first = plan_.from.value_or(simulation_.time());
    if (!stop_.until && !stop_.collisions) stop_.until = simulation_.given_scene().until;
    double last = stop_.until.value_or(never);
    if (first < last && first - plan_.trails > simulation_.time()) {
      RunPlan lead_in = stop_;
      lead_in.until = first - plan_.trails;
      prepare(simulation_, lead_in);
      if (cancelled() || result_.run.failed()) return std::nullopt;
    }
    if (stop_.collisions || !stop_.until) {  // a copy has the same trajectory, so it can find the end
      Simulation scout = simulation_;
      prepare(scout, stop_);
      last = scout.time();
      const bool in_vain =
          result_.run.ending == Ending::no_collision || (result_.run.failed() && last <= first);
      if (cancelled() || in_vain) return std::nullopt;
      // After the last event of all, the film goes on for as long again, to show the disks part.
      if (result_.run.ending == Ending::no_more_events && last > first) {
        last += last - first;
        stop_.until = last;
      }
    }
    if (last > first) return Interval{first, last};
    refuse({"film_ends_too_soon",
            "the film would start at time {:.10g} and end at {:.10g}. Pass a later {@until}.", first, last});
  }

  // One view and one top speed serve all frames. Where these can change, a copy runs ahead to find them.
  Extent survey(Interval interval, std::uint32_t frames) {
    Extent extent;
    const auto add = [&](const Simulation& now) { extent.add(now.surroundings(), disks_of(now)); };
    if (!has_changes(simulation_) && !framing_can_change(simulation_.given_scene(), plan_.look)) {
      add(simulation_);
    } else {
      Simulation scout = simulation_;
      FrameTaker taker(interval, frames, add);
      prepare(scout, stop_, {&taker});
    }
    return extent;
  }

  Simulation& simulation_;
  const RenderPlan& plan_;
  const ProgressCallback& on_progress_;
  RunPlan stop_{.until = plan_.until, .collisions = plan_.collisions};
  std::optional<Trails> trails_;
  std::vector<Observer*> observers_;
  Rendered result_;
};

void check_against(const Simulation& simulation, const RenderPlan& plan) {
  for (const std::optional<double> time : {plan.from, plan.until}) {
    if (!time || *time >= simulation.time()) continue;
    refuse({"time_passed", "time {} has passed: the run is at {:.10g}.", *time, simulation.time()});
  }
  if (const std::uint64_t passed = simulation.totals().collisions;
      plan.collisions.value_or(passed) < passed) {
    refuse({"collision_passed", "collision {} has passed: the run has had {}.", *plan.collisions, passed});
  }
  std::size_t numbers = simulation.size() == 0 ? 0 : simulation.disk(simulation.size() - 1).number + 1;
  bool has_more = !simulation.given_scene().sources.empty();
  for (const Change& change : simulation.given_scene().changes) {
    if (effects_of(change.action).added_disk != nullptr) ++numbers;
    if (change.every) has_more = true;
  }
  for (const std::uint32_t number : plan.traced) {
    if (number >= numbers && !has_more) refuse({"no_disk_to_trace", "there is no disk {} to trace.", number});
  }
}

}  // namespace

Rendered render(Simulation& simulation, const std::string& path, const RenderPlan& plan,
                const ProgressCallback& on_progress) {
  check(plan, path);
  check_outputs({path});
  check_against(simulation, plan);
  Renderer renderer(simulation, plan, on_progress);
  return is_film(path) ? renderer.film(path) : renderer.picture(path);
}

}  // namespace carom
