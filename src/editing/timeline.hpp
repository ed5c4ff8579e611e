// A scene's one trajectory, which can be visited at any moment: by running on, or from an earlier snapshot.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "carom/meter.hpp"
#include "carom/snapshot.hpp"

namespace carom::editing {

// A printed time is rounded, so the moment of a contact is named by its count.
struct Moment {
  enum class Kind : std::uint8_t { start, time, contact };

  Kind kind = Kind::start;
  double time = 0;
  std::uint64_t contact = 0;  // from 1, walls and obstacles included

  static Moment at(double time) { return {Kind::time, time, 0}; }
  static Moment of_contact(std::uint64_t number) { return {Kind::contact, 0, number}; }
};

enum class StopAt : std::uint8_t { nothing, any_contact, two_disks };

// What the user did that the scene does not hold. The averages start again at each.
struct Marks {
  std::set<double> edit_times;
  std::set<std::uint64_t> warmups;  // counts of collisions

  friend bool operator==(const Marks&, const Marks&) = default;
};

// Without edits, what `carom run --warmup K` would have measured so far.
struct Averages {
  Meter meter;
  std::uint64_t warmup = 0;
  double edit_time = -1;      // the last that has been passed
  std::vector<Vec2> earlier;  // area and pressure, as the meters before this one saw them

  [[nodiscard]] std::vector<Vec2> areas_and_pressures() const;
};

struct Still : Snapshot {
  Averages averages;
};
using SharedStill = std::shared_ptr<const Still>;

// An instant holds the contacts of one time, but in a jam no more than this.
inline constexpr std::uint64_t most_in_an_instant = 1000;

class Timeline {
 public:
  // Enough to come back to a scene and a moment after an edit.
  struct Version {
    std::shared_ptr<const Scene> scene;
    SharedStill first;
    SharedStill present;
    Moment moment;
    std::vector<Collision> instant;
    double furthest = 0;
    Marks marks;
  };

  explicit Timeline(Simulation simulation, Marks marks = {});
  explicit Timeline(const Version& version);
  [[nodiscard]] Version version() const;
  // Takes over the snapshots from before a time, up to which the two histories must be the same.
  void inherit(const Timeline& other, double before);

  // These set a goal. work() then approaches it in slices of some milliseconds, while busy().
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
    return revive(snapshot_within(contacts));
  }
  // The same, before that time or at the start.
  [[nodiscard]] Simulation replay_before(double time) const { return revive(snapshot_before(time)); }

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  [[nodiscard]] const Averages& averages() const { return averages_; }
  [[nodiscard]] const Marks& marks() const { return marks_; }
  [[nodiscard]] const Moment& moment() const { return moment_; }
  // The moment that a jump under way leads to, or else the present one.
  [[nodiscard]] Moment destination() const;
  [[nodiscard]] std::uint64_t contacts() const;
  [[nodiscard]] double furthest() const { return furthest_; }
  // The contacts of the present instant; empty unless the moment is a contact.
  [[nodiscard]] const std::vector<Collision>& instant() const { return instant_; }
  // From that instant to the next, if it comes soon.
  [[nodiscard]] double gap() const { return gap_; }
  // Why the scene cannot go on from here, or empty.
  [[nodiscard]] const Message& trouble() const { return trouble_; }
  // Whether the last goal was a contact that never comes.
  [[nodiscard]] bool found_nothing() const { return found_nothing_; }

 private:
  struct Goal {
    double until = never;
    std::uint64_t contact = unlimited;
    std::uint64_t log_from = unlimited;   // contacts after this many may belong to the goal's instant
    std::uint64_t collision = unlimited;  // disk–disk; reaching it tells which contact to go to
  };

  void aim(const Goal& goal);
  void arrive(const Moment& moment);
  void complete_instant();
  void keep_snapshot();
  Outcome advance(const Stop& stop, std::vector<Collision>* log);
  void go_to(const Still& still);
  [[nodiscard]] SharedStill snapshot() const;
  [[nodiscard]] const Still& last_snapshot_where(const std::function<bool(const Still&)>& is_early) const;
  [[nodiscard]] const Still& snapshot_before(double time) const;
  [[nodiscard]] const Still& snapshot_within(std::uint64_t contacts) const;
  [[nodiscard]] Simulation revive(const Still& still) const {
    return still.resume(shared_scene(simulation_));
  }

  Simulation simulation_;
  Averages averages_;
  Marks marks_;
  double limit_ = never;
  double gap_ = never;
  std::vector<SharedStill> snapshots_;  // in order of time; the first is the start
  std::uint64_t snapshot_gap_ = 0;      // in events
  Moment moment_;
  std::optional<Goal> goal_;
  std::vector<Collision> instant_;
  double furthest_ = 0;
  Message trouble_;
  bool found_nothing_ = false;
};

}  // namespace carom::editing
