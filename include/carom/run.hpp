// Drives a simulation to a stop, in slices short enough to show progress, feed observers and be cancelled.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "carom/simulation.hpp"

namespace carom {

inline constexpr std::uint64_t default_events_per_disk = 100;

// Where counting begins: the end of the warm-up.
struct Baseline {
  double time = 0;
  Totals totals;
};

// Limits are totals, and the first one reached stops the run. With neither, the scene's `until` does, or
// else default_events_per_disk.
struct RunPlan {
  std::optional<double> until = {};
  std::optional<std::uint64_t> collisions = {};  // disk–disk, after the warm-up
  std::uint64_t warmup = 0;               // disk–disk collisions left out of counts, observers and timing
  std::optional<Baseline> baseline = {};  // to continue a run whose warm-up is over
  std::optional<std::uint64_t> contacts = {};  // like `collisions`, with those at walls and obstacles
  // The warm-up lasts until all that are given have been reached.
  std::uint64_t warmup_contacts = 0;
  double warmup_time = 0;

  [[nodiscard]] bool has_count() const { return collisions || contacts; }
};

// Reads a run from the end of its warm-up on. It cannot change the trajectory.
class Observer {
 public:
  virtual ~Observer() = default;

  // Logging collisions costs time, so it happens only if an observer asks.
  [[nodiscard]] virtual bool wants_collisions() const { return false; }
  // The run halts at this time, after its events, and calls at_time(), which must move it on.
  [[nodiscard]] virtual double next_time() const { return never; }

  virtual void start(const Simulation& /*simulation*/, const Baseline& /*baseline*/) {}
  // Called many times a second, at moments that differ from run to run.
  virtual void after_slice(const Simulation& /*simulation*/, std::span<const Collision> /*collisions*/) {}
  virtual void at_time(const Simulation& /*simulation*/) {}
  // Called however the run ended, unless by an exception.
  virtual void finish(const Simulation& /*simulation*/) {}
};

struct Progress {
  bool warming_up = false;
  double fraction = 0;  // of the warm-up, or of what follows it
  double seconds = 0;   // on the wall clock, since that part began
  double time = 0;
  std::uint64_t collisions = 0;  // in that part
};

// Called before each slice. Returning false cancels the run.
using ProgressCallback = std::function<bool(const Progress&)>;

enum class Ending { until, collisions, default_stop, no_more_events, no_collision, stuck, cancelled };

struct RunResult {
  Ending ending = Ending::until;
  Message trouble;  // with no_collision and stuck
  bool ended_in_warmup = false;
  Baseline baseline;
  double seconds = 0;                  // simulating alone: no set-up, warm-up or observers
  std::uint64_t timed_collisions = 0;  // in those seconds
  bool stopped_by_contacts = false;    // with Ending::collisions: that was the count

  [[nodiscard]] bool failed() const { return ending == Ending::no_collision || ending == Ending::stuck; }
};

// Throws InputError for an `until` that is negative or not finite, and whatever the observers throw.
RunResult run(Simulation& simulation, const RunPlan& plan, const std::vector<Observer*>& observers = {},
              const ProgressCallback& on_progress = {});

struct FoundCollision {
  std::optional<Collision> collision;  // absent if the run ended first
  RunResult run;
};

// Runs on to the disk–disk collision of that number, counted from 1. Throws InputError if it has passed.
FoundCollision find_collision(Simulation& simulation, std::uint64_t number,
                              const ProgressCallback& on_progress = {});
// The same, counting contacts of any sort.
FoundCollision find_contact(Simulation& simulation, std::uint64_t number,
                            const ProgressCallback& on_progress = {});

// Whether it has obstacles, and no two disks that can ever collide. Its "collisions" are then taken to mean
// contacts.
bool is_billiard(const Simulation& simulation);

}  // namespace carom
