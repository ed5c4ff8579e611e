#include "carom/run.hpp"

#include <algorithm>
#include <chrono>

#include "base/any_of.hpp"
#include "dynamics/run/future.hpp"
#include "dynamics/state/observe.hpp"
#include "scene/validate/checks.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::uint64_t saturating_sum(std::uint64_t a, std::uint64_t b) { return a + std::min(b, unlimited - a); }

double share(double start, double now, double end) { return end > start ? (now - start) / (end - start) : 0; }

// Sizes slices to last about a hundredth of a second: too short to notice, too long to cost anything.
class SliceLength {
 public:
  explicit SliceLength(bool logging) : most_(logging ? 1 << 10 : 1 << 24) {}  // a log stays in the cache

  [[nodiscard]] std::uint64_t effort() const { return effort_; }

  void adapt(double seconds) {
    if (seconds < 0.01) effort_ = std::min(2 * effort_, most_);
    if (seconds > 0.04) effort_ = std::max(effort_ / 2, least);
  }

 private:
  static constexpr std::uint64_t least = 64;
  std::uint64_t most_;
  std::uint64_t effort_ = least;
};

// One stretch of a run: the warm-up, or what follows it.
class Stage {
 public:
  Stage(Simulation& simulation, const Stop& stop, const std::vector<Observer*>& observers, bool warming_up)
      : simulation_(simulation),
        stop_(stop),
        observers_(observers),
        warming_up_(warming_up),
        start_{simulation.time(), simulation.totals()},
        logging_(any_of(observers, [](const Observer* observer) { return observer->wants_collisions(); })),
        slice_length_(logging_) {}

  // Outcome::paused means that the callback cancelled it.
  Outcome run(const ProgressCallback& on_progress) {
    Outcome outcome = Outcome::paused;
    while (outcome == Outcome::paused && (!on_progress || on_progress(progress()))) outcome = run_slice();
    return outcome;
  }

  [[nodiscard]] double seconds_simulating() const { return seconds_simulating_; }

 private:
  Outcome run_slice() {
    Stop slice = stop_;
    slice.effort = slice_length_.effort();
    for (const Observer* observer : observers_)
      slice.pause_at = std::min(slice.pause_at, observer->next_time());

    log_.clear();
    const auto began = Clock::now();
    const Outcome outcome = simulation_.run(slice, logging_ ? &log_ : nullptr);
    const double seconds = seconds_since(began);
    seconds_simulating_ += seconds;
    if (outcome == Outcome::paused) slice_length_.adapt(seconds);

    for (Observer* observer : observers_) observer->after_slice(simulation_, log_);
    if (outcome != Outcome::reached_time) return outcome;
    const double halt = std::min(slice.until, slice.pause_at);
    for (Observer* observer : observers_) {
      if (observer->next_time() <= halt) observer->at_time(simulation_);
    }
    return halt == stop_.until ? outcome : Outcome::paused;
  }

  [[nodiscard]] Progress progress() const {
    const Totals& now = simulation_.totals();
    const Totals& then = start_.totals;
    const double fraction =
        std::max({share(start_.time, simulation_.time(), stop_.until),
                  share(double(then.collisions), double(now.collisions), double(stop_.collisions)),
                  share(double(then.contacts()), double(now.contacts()), double(stop_.contacts)),
                  share(double(then.events()), double(now.events()), double(stop_.events))});
    return {.warming_up = warming_up_,
            .fraction = std::clamp(fraction, 0.0, 1.0),
            .seconds = seconds_since(began_),
            .time = simulation_.time(),
            .collisions = now.collisions - then.collisions};
  }

  Simulation& simulation_;
  Stop stop_;
  std::vector<Observer*> observers_;
  bool warming_up_;
  Baseline start_;
  bool logging_;
  SliceLength slice_length_;
  std::vector<Collision> log_;
  Clock::time_point began_ = Clock::now();
  double seconds_simulating_ = 0;
};

double time_limit(const RunPlan& plan, const Scene& scene) {
  check_time("until", plan.until);
  check_time("the time of the warm-up", plan.warmup_time);
  return plan.until.value_or(plan.has_count() ? never : scene.until.value_or(never));
}

Ending ending_of(Outcome outcome, const RunPlan& plan) {
  switch (outcome) {
    case Outcome::reached_time:
      return Ending::until;
    case Outcome::reached_count:
      return plan.has_count() ? Ending::collisions : Ending::default_stop;
    case Outcome::no_more_events:
      return Ending::no_more_events;
    case Outcome::no_collision:
      return Ending::no_collision;
    case Outcome::stuck:
      return Ending::stuck;
    case Outcome::paused:
      break;
  }
  return Ending::cancelled;
}

// Picks out the collision that is a given number ahead. With `of_any_sort`, walls and obstacles count too.
class NumberedCollision : public Observer {
 public:
  NumberedCollision(std::uint64_t ahead, bool of_any_sort) : ahead_(ahead), of_any_sort_(of_any_sort) {}
  [[nodiscard]] bool wants_collisions() const override { return true; }

  void after_slice(const Simulation& /*simulation*/, std::span<const Collision> collisions) override {
    for (const Collision& collision : collisions) {
      if ((of_any_sort_ ? collision.is_contact() : collision.with == Collision::With::disk) && --ahead_ == 0)
        found = collision;
    }
  }

  std::optional<Collision> found;

 private:
  std::uint64_t ahead_;
  bool of_any_sort_;
};

// Returns Outcome::reached_count if the warm-up was completed, and otherwise what cut it short.
Outcome warm_up(Simulation& simulation, const RunPlan& plan, double until,
                const ProgressCallback& on_progress) {
  if (plan.warmup_time > 0) {
    const Outcome outcome =
        Stage(simulation, {.until = std::min(plan.warmup_time, until)}, {}, true).run(on_progress);
    if (outcome != Outcome::reached_time || until < plan.warmup_time) return outcome;
  }
  const Outcome outcome =
      Stage(simulation, {.until = until, .collisions = plan.warmup}, {}, true).run(on_progress);
  if (outcome != Outcome::reached_count) return outcome;
  return Stage(simulation, {.until = until, .contacts = plan.warmup_contacts}, {}, true).run(on_progress);
}

void refuse_lost_waits(const Simulation& simulation, double until) {
  if (until == never || until <= simulation.time()) return;
  if (auto lost = find_lost_wait(parts_of(simulation).trajectory.globals(), until, until)) refuse(*lost);
}

FoundCollision find(Simulation& simulation, std::uint64_t number, bool of_any_sort,
                    const ProgressCallback& on_progress) {
  const auto passed = [&] {
    return of_any_sort ? simulation.totals().contacts() : simulation.totals().collisions;
  };
  if (number <= passed())
    refuse({"collision_unreachable", "the next collision is number {}, so {} cannot be reached.",
            passed() + 1, number});
  // Only the last stretch is logged. It is longer than any group of contacts, which a stop cannot split.
  constexpr std::uint64_t logged = 1024;
  RunPlan plan;
  std::optional<std::uint64_t>& limit = of_any_sort ? plan.contacts : plan.collisions;
  limit = number - std::min(number, logged);
  const RunResult early = run(simulation, plan, {}, on_progress);
  if (early.ending != Ending::collisions) return {std::nullopt, early};
  NumberedCollision wanted(number - passed(), of_any_sort);
  limit = number;
  const RunResult result = run(simulation, plan, {&wanted}, on_progress);
  return {wanted.found, result};
}

}  // namespace

RunResult run(Simulation& simulation, const RunPlan& plan, const std::vector<Observer*>& observers,
              const ProgressCallback& on_progress) {
  Stop stop{.until = time_limit(plan, simulation.given_scene())};
  if (!plan.has_count()) refuse_lost_waits(simulation, stop.until);
  RunResult result;
  Outcome outcome = Outcome::reached_count;
  simulation.run({.effort = 0});  // builds the engine, which is set-up and so not timed

  if (plan.baseline) {
    result.baseline = *plan.baseline;
  } else if (plan.warmup > 0 || plan.warmup_contacts > 0 || plan.warmup_time > 0) {
    outcome = warm_up(simulation, plan, stop.until, on_progress);
    result.baseline = {simulation.time(), simulation.totals()};
    result.ended_in_warmup = outcome != Outcome::reached_count;
  }

  const Totals& skipped = result.baseline.totals;
  if (plan.collisions) stop.collisions = saturating_sum(skipped.collisions, *plan.collisions);
  if (plan.contacts) stop.contacts = saturating_sum(skipped.contacts(), *plan.contacts);
  if (!plan.has_count() && stop.until == never) {
    stop.events = skipped.events() + default_events_per_disk * std::max<std::uint64_t>(simulation.size(), 1);
  }

  for (Observer* observer : observers) observer->start(simulation, result.baseline);
  if (!result.ended_in_warmup) {
    const std::uint64_t collisions_before = simulation.totals().collisions;
    Stage stage(simulation, stop, observers, false);
    outcome = stage.run(on_progress);
    result.seconds = stage.seconds_simulating();
    result.timed_collisions = simulation.totals().collisions - collisions_before;
  }
  result.ending = ending_of(outcome, plan);
  result.stopped_by_contacts = simulation.totals().contacts() >= stop.contacts;
  if (result.failed()) result.trouble = simulation.trouble_message();
  for (Observer* observer : observers) observer->finish(simulation);
  return result;
}

FoundCollision find_collision(Simulation& simulation, std::uint64_t number,
                              const ProgressCallback& on_progress) {
  return find(simulation, number, is_billiard(simulation), on_progress);
}

FoundCollision find_contact(Simulation& simulation, std::uint64_t number,
                            const ProgressCallback& on_progress) {
  return find(simulation, number, true, on_progress);
}

bool is_billiard(const Simulation& simulation) {
  const State& state = state_of(simulation);
  const Scene& scene = state.surroundings;
  return !scene.obstacles.empty() && !has_changes(simulation) && state.totals.collisions == 0 &&
         !has_colliders(state);
}

}  // namespace carom
