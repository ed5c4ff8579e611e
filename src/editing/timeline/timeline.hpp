// A scene's trajectory, in which any moment can be visited. Going forwards runs the simulation on. Going back
// resumes an earlier keyframe and runs on from there, which gives the same bits as the first time.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "carom/snapshot.hpp"
#include "editing/timeline/census.hpp"
#include "measure/means/meter.hpp"

namespace carom::editing {

// A place on the timeline. The start comes before any contact at time 0. A contact is named by its count,
// since its time would be rounded in a link, and a run to the rounded time might stop just short of it.
struct Moment {
  enum class Kind : std::uint8_t { start, time, contact };

  Kind kind = Kind::start;
  double time = 0;
  std::uint64_t contact = 0;  // from 1, walls and obstacles included

  static Moment at(double time) { return {Kind::time, time, 0}; }
  static Moment of_contact(std::uint64_t number) { return {Kind::contact, 0, number}; }
};

enum class StopAt : std::uint8_t { nothing, any_contact, two_disks };

// Where the averages start again. The scene cannot hold these, so they are saved beside it.
struct Marks {
  std::set<double> edit_times;      // of the changes that the user made, as against the scene's own
  std::set<std::uint64_t> warmups;  // the counts of collisions at which the user asked to measure afresh
};

// The measurements since the last mark. Without edits, they are what `carom run --warmup K` would have
// measured so far.
struct Averages {
  Meter meter;
  std::uint64_t warmup = 0;
  double edit_time = -1;      // the last of Marks::edit_times that has been passed
  std::vector<Vec2> earlier;  // area and pressure, as the meters before this one saw them

  // The path of the gas in the plane of area and pressure, across edits.
  [[nodiscard]] std::vector<Vec2> areas_and_pressures() const;
};

// An engine is a scene that repeats some changes to its walls, all with one period. Its cycles are counted
// from time 0.
struct Cycles {
  double period = never;
  std::uint64_t completed = 0;
  double work = 0;  // done on the disks by the end of the last one

  [[nodiscard]] double next_end() const { return double(completed + 1) * period; }
};

// A moment from which both the simulation and its measurements can go on.
struct Keyframe : Snapshot {
  Averages averages;
  Cycles cycles;
};
using SharedKeyframe = std::shared_ptr<const Keyframe>;

// An instant is all the contacts that happen at one time. In a jam those never end, so it is cut off at this
// many.
inline constexpr std::uint64_t most_in_an_instant = 1000;

class Timeline {
 public:
  // Enough to come back to a scene and a moment after an edit.
  struct Version {
    std::shared_ptr<const Scene> scene;
    SharedKeyframe first;
    SharedKeyframe present;
    Moment moment;
    std::vector<Collision> instant;
    double furthest = 0;
    Marks marks;
    Census census;
  };

  explicit Timeline(Simulation simulation, Marks marks = {});
  explicit Timeline(const Version& version);
  [[nodiscard]] Version version() const;
  // Takes over the keyframes from before a time, up to which the two histories must be the same.
  void inherit(const Timeline& other, double before);

  // These four only set a goal. Each call of work() then approaches it for some milliseconds, until busy() is
  // false, so that a long jump never blocks the caller.
  void seek(const Moment& moment);
  void play(double until, StopAt stop_at);
  void next_instant(StopAt stop_at) { play(never, stop_at); }
  void previous_instant(StopAt stop_at);
  void work();
  // Gives up the goal for the nearest moment that can be named.
  void halt();
  // No goal leads past this time.
  void limit_to(double time);
  [[nodiscard]] bool is_at_limit() const { return !busy() && moment_.time >= limit_; }
  [[nodiscard]] bool busy() const { return goal_.has_value(); }

  // Makes changes now, replaces those to come and forgets the future. Throws InputError, changing nothing.
  void branch(const std::vector<Change::Action>& now, const std::vector<Change>& later);
  void mark_as_edit(double time) { marks_.edit_times.insert(time); }
  // Throws InputError.
  void retitle(const std::string& title, const std::string& description);
  // Starts the averages again, from the latest collision of two disks.
  void measure_afresh();
  // A simulation of its own, at or before that count of contacts.
  [[nodiscard]] Simulation replay_from(std::uint64_t contacts) const {
    return resume(keyframe_within(contacts));
  }
  // The same, before that time or at the start.
  [[nodiscard]] Simulation replay_before(double time) const { return resume(keyframe_before(time)); }

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const Averages& averages() const { return averages_; }
  [[nodiscard]] const Cycles& cycles() const { return cycles_; }
  // It reaches as far as the run has ever been, which may be past the present.
  [[nodiscard]] const Census& census() const { return census_; }
  [[nodiscard]] const Marks& marks() const { return marks_; }
  [[nodiscard]] const Moment& moment() const { return moment_; }
  // The moment that a jump under way leads to, or else the present one.
  [[nodiscard]] Moment destination() const;
  [[nodiscard]] std::uint64_t contacts() const { return simulation_.totals().contacts(); }
  // The latest time that has been visited since the last edit.
  [[nodiscard]] double furthest() const { return furthest_; }
  // The contacts of the present instant; empty unless the moment is a contact.
  [[nodiscard]] const std::vector<Collision>& instant() const { return instant_; }
  // The time from that instant to the next, or `never` if that does not come soon.
  [[nodiscard]] double gap() const { return gap_; }
  // Why the scene cannot go on from here, or empty.
  [[nodiscard]] const Message& trouble() const { return trouble_; }
  // Whether the last goal was a contact that never comes.
  [[nodiscard]] bool found_nothing() const { return found_nothing_; }

 private:
  using Keyframes = std::vector<SharedKeyframe>;

  struct Goal {
    double until = never;
    std::uint64_t contact = unlimited;
    std::uint64_t log_from = unlimited;   // later contacts are logged, as they may be in its instant
    std::uint64_t collision = unlimited;  // disk–disk; reaching it tells which contact to go to
  };

  void aim(const Goal& goal);
  void arrive(const Moment& moment);
  [[nodiscard]] bool has_changes_at_start() const;
  void complete_instant();
  void keep_keyframe();
  Outcome advance(Stop stop, std::vector<Collision>* log);
  void go_to(const Keyframe& keyframe);
  [[nodiscard]] SharedKeyframe keyframe_now() const;
  // The first keyframe always counts as early.
  [[nodiscard]] Keyframes::const_iterator last_keyframe_where(
      const std::function<bool(const Keyframe&)>& is_early) const;
  [[nodiscard]] const Keyframe& keyframe_before(double time) const;
  [[nodiscard]] const Keyframe& keyframe_within(std::uint64_t contacts) const;
  [[nodiscard]] Simulation resume(const Keyframe& keyframe) const {
    return keyframe.resume(shared_scene(simulation_));
  }

  Simulation simulation_;
  Averages averages_;
  Cycles cycles_;
  Census census_;
  Marks marks_;
  double limit_ = never;
  double gap_ = never;
  Keyframes keyframes_;             // in order of time; the first is the start
  std::uint64_t keyframe_gap_ = 0;  // in events
  Moment moment_;
  std::optional<Goal> goal_;
  std::vector<Collision> instant_;
  double furthest_ = 0;
  Message trouble_;
  bool found_nothing_ = false;
};

}  // namespace carom::editing
