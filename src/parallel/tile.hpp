// One tile: the ordinary fast engine on the tile's own disks and a halo of ghosts, a window at a time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/archive.hpp"
#include "fast/fast_engine.hpp"
#include "fast/tuning/allowed.hpp"
#include "parallel/border.hpp"

namespace carom {

struct Window {
  double start = 0;
  double end = 0;
  bool is_journaled = false;
};

// What tiles counted in a window, and whether it was exact. Tallies of different tiles add up.
struct WindowTally {
  Totals totals;
  std::uint64_t work = 0;  // events, those of the halos included
  std::uint64_t signs_of_a_jam = 0;
  // The sum of the tiles' scores for a jam (dynamics/state/jam.hpp), each counted from 0 over its own events.
  // The true score depends on the order of all events, but is at most this sum: a sign of a jam adds 1 to
  // both, and any other contact takes at least as much off the true one.
  std::uint64_t jam_score = 0;
  std::uint64_t groups = 0;  // of contacts that were taken together, those of the halos included
  double last_event = -never;
  double last_collision = -never;
  // The nearest that a disk came to a tile's own disks without that tile knowing its true path.
  // The window is exact if this is above 0.
  double slack = never;

  void add(const WindowTally& other) {
    totals += other.totals;
    work += other.work;
    signs_of_a_jam += other.signs_of_a_jam;
    jam_score += other.jam_score;
    groups += other.groups;
    last_event = std::max(last_event, other.last_event);
    last_collision = std::max(last_collision, other.last_collision);
    slack = std::min(slack, other.slack);
  }
  void transfer(Archive& archive) {
    archive(totals, work, signs_of_a_jam, jam_score, groups, last_event, last_collision, slack);
  }
};

struct JournalEntry {
  Event event;  // with the indices of the whole scene
  // Each event is counted by the tile that owns its lower disk. Another tile keeps it only where it may
  // have caused the next event of the same instant.
  bool is_counted = false;
};

// The events of a window, as one tile took them.
using Journal = std::vector<JournalEntry>;

// How far a tile has got with a window, from best to worst. That of several tiles is the worst of theirs. A
// tile is overwhelmed if the window holds many times the events that were planned.
enum class Pace : std::uint8_t { arrived, on_the_way, overwhelmed };

class Tile final : EventHook {
 public:
  // `disks` are those that the tile sees at the time on their clock, with partners not yet linked.
  Tile(Layout layout, std::uint32_t number, Subset disks, const std::string& instruction_set);
  Tile(const Tile&) = delete;
  Tile& operator=(const Tile&) = delete;

  // Works on the window for up to about a tenth of a second.
  Pace advance(const Window& window);

  // When all tiles have arrived, each takes all others' ghost updates and then judges the window.
  [[nodiscard]] const Border& border() const { return border_; }
  void update_ghosts(std::uint32_t from, std::span<const GhostUpdate> updates);
  WindowTally judge(const Window& window, std::span<const Bounds> territories);

  // How many events with walls, obstacles and edges the tile has had from a time on, if it has had no
  // collision since. A run that waits in vain for a collision is noticed by their count.
  [[nodiscard]] std::uint64_t quiet_events_from(double time) const;
  template <class Visit>
  void for_each_own_disk(Visit visit) const {
    for (std::uint32_t disk = 0; disk < disks_.state.size(); ++disk) {
      if (border_.owns(disk)) visit(disks_.record(disk));
    }
  }
  // Copies the own disks that have had an event in the window to their home (workers.hpp). `place_at_home` is
  // called with the index of every own disk, in order.
  template <class PlaceAtHome>
  void bring_home(State& home, PlaceAtHome place_at_home) const {
    for (std::uint32_t disk = 0, count = disks_.state.size(); disk < count; ++disk) {
      if (!border_.owns(disk)) continue;
      const std::uint32_t place = place_at_home(disks_.index(disk));
      if (disks_.state.bodies[disk].time >= start_) disks_.copy(disk, home, place);
    }
  }
  // Returns the window's journal, if it kept one.
  Journal end_window();
  void begin_epoch(double length, const Scales& scales);

 private:
  void apply(const Event& event) override;
  void apply_with_ties(const Event& event) override;
  bool survey(const Collisions& collisions, std::span<Share> shares) override;
  void follow_shared(std::array<std::uint32_t, 2> disks, std::array<const Body*, 2> after) override;
  void count(std::uint64_t counted, std::uint64_t uncounted, double last_counted) override;
  void tally(const Event& event, bool is_counted);
  void apply_at_border(const Event& event);

  Layout layout_;
  std::uint32_t number_;
  Subset disks_;
  Border border_{layout_, number_, disks_};
  World world_{disks_.state, Subdomain{layout_.grid().largest_radius, layout_.region(number_)}};
  bool has_hard_disks_ = !needs_general_loop(world_);  // so that a collision may take the world's inline path
  std::unique_ptr<TileEngine> engine_;
  Totals uncounted_;  // takes the events that another tile counts

  // Of the present window.
  double start_ = 0;
  bool has_arrived_ = false;
  bool is_journaled_ = false;
  WindowTally tally_;
  Journal journal_;
  std::vector<double> quiet_times_;
  std::vector<std::uint32_t> corrected_;
};

}  // namespace carom
