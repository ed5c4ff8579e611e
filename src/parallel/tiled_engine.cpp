#include "parallel/tiled_engine.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "dynamics/state/distributed.hpp"
#include "parallel/planner.hpp"
#include "parallel/thread_workers.hpp"

namespace carom {
namespace {

// A long run of groups may be a jam, which would stop a serial run. No tile knows the whole scene's score for
// that.
constexpr std::uint64_t most_groups_in_a_window = 8;

// The counted events of all tiles, in the order of a serial run.
//
// Sorting would be wrong: a contact can bring about another at the same instant that ranks before it. So this
// is a merge. It takes the earliest event at the head of any journal, and removes it from every journal that
// it heads. That holds an event back until its cause has been taken, also when another tile counts the cause.
std::vector<Event> merge(const std::vector<Journal>& journals) {
  using Rest = std::span<const JournalEntry>;
  const auto is_later = [](const Rest& a, const Rest& b) { return b.front().event < a.front().event; };
  std::vector<Rest> waiting;
  std::vector<Rest> taken(journals.begin(), journals.end());
  std::vector<Event> events;
  for (;;) {
    for (const Rest& rest : taken) {
      if (rest.empty()) continue;
      waiting.push_back(rest);
      std::push_heap(waiting.begin(), waiting.end(), is_later);
    }
    if (waiting.empty()) return events;
    taken.clear();
    const Event first = waiting.front().front().event;
    while (!waiting.empty() && !(first < waiting.front().front().event)) {
      std::pop_heap(waiting.begin(), waiting.end(), is_later);
      if (waiting.back().front().is_counted) events.push_back(first);
      taken.push_back(waiting.back().subspan(1));
      waiting.pop_back();
    }
  }
}

class TiledEngine final : public Engine {
 public:
  TiledEngine(World& world, State& state, const Options& options, Teamwork& teamwork,
              SerialEngineMaker make_serial)
      : world_(world),
        state_(state),
        workers_(state.distributed ? state.distributed->make_workers(world, state, options.simd)
                                   : std::make_unique<ThreadWorkers>(world, options.threads, options.simd)),
        splits_at_any_cost_(options.halo.has_value()),
        teamwork_(teamwork),
        make_serial_(std::move(make_serial)),
        planner_(state, take_census(state, now_), Grid::over(state, now_, workers_->size()), options.halo) {
    decompose();
  }

  Progress advance(const Limits& limits) override {
    if (serial_) return serial_->advance(limits);
    if (replayed_ < events_.size()) return replay(limits);
    if (limits.until < now_ || (limits.until == now_ && is_past_now_)) return {0, true};

    const bool is_logging = world_.log() != nullptr;
    if (window_ && (window_->end > limits.until || (is_logging && !window_->is_journaled))) {
      planner_.note_abandoned();
    }
    if (planner_.needs_decomposition()) {
      decompose();
      return {limits.effort, false};
    }
    if (!window_) window_ = planner_.next_window(now_, limits, is_logging);
    const Pace pace = workers_->advance(*window_);
    if (pace != Pace::on_the_way) end_window(pace, limits);
    return {limits.effort, false};
  }

  void begin_epoch() override {
    if (serial_) return serial_->begin_epoch();
    workers_->begin_epoch(std::exchange(now_, 0));
    is_past_now_ = false;
  }

 private:
  void decompose() {
    window_.reset();
    if (planner_.keeps_failing()) return go_on_serially("its windows kept having to be redone");
    if (planner_.halos_cover_too_much() && !splits_at_any_cost_) {
      return go_on_serially("each tile's halo would cover most of it: it is too small, dilute or uneven");
    }
    const Census census = take_census(state_, now_);
    Grid grid = Grid::over(state_, now_, workers_->size());
    grid.halo = planner_.halo();
    grid.largest_radius = census.largest_radius;
    workers_->decompose(grid, census, now_);
    planner_.note_decomposition();
    teamwork_.tiles = workers_->size();
    teamwork_.why_serial.clear();
  }

  void go_on_serially(const char* why) {
    workers_->dismiss();
    std::vector<Collision>* const log = world_.log();
    serial_ = make_serial_();
    world_.log_to(log);
    teamwork_.why_serial = why;
  }

  void end_window(Pace pace, const Limits& limits) {
    const Window window = *std::exchange(window_, std::nullopt);
    ++teamwork_.windows;
    if (pace == Pace::overwhelmed) {
      ++teamwork_.windows_redone;
      return planner_.note_overwhelmed(window);
    }
    const WindowTally tally = workers_->judge(window);
    const bool order_matters = tally.totals.events() > limits.events || tally.jam_score > 0;
    // A journal is replayed event by event, and cannot hold a group. A gas has one in about 10⁹ collisions.
    if (tally.groups > 0 && (window.is_journaled || tally.groups > most_groups_in_a_window)) {
      ++teamwork_.windows_redone;
      return go_on_serially("its disks meet in groups");
    }
    if (tally.slack <= 0 || (order_matters && !window.is_journaled)) {
      ++teamwork_.windows_redone;
      return planner_.note_failure(window, tally);
    }

    if (window.is_journaled) {
      events_ = merge(workers_->take_journals());
      replayed_ = 0;
    } else {
      const std::uint64_t quiet_events = workers_->commit(tally.last_collision);
      state_.quiet_events = quiet_events + (tally.totals.collisions == 0 ? state_.quiet_events : 0);
      state_.clock.now = std::max(state_.clock.now, tally.last_event);
      state_.totals += tally.totals;
    }
    now_ = window.end;
    is_past_now_ = true;
    teamwork_.own_events += tally.totals.events();
    teamwork_.halo_events += tally.work - tally.totals.events();
    planner_.note_success(window, tally);
  }

  Progress replay(const Limits& limits) {
    const auto first = events_.begin() + static_cast<std::ptrdiff_t>(replayed_);
    const auto most =
        static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(limits.steps(1), events_.size() - replayed_));
    const auto last = std::partition_point(first, first + most,
                                           [&](const Event& event) { return event.time <= limits.until; });
    const auto count = static_cast<std::size_t>(last - first);
    workers_->replay({&*first, count});
    replayed_ += count;
    return {count, last != first + most};
  }

  World& world_;
  State& state_;
  std::unique_ptr<Workers> workers_;
  bool splits_at_any_cost_;
  Teamwork& teamwork_;
  SerialEngineMaker make_serial_;
  double now_ = state_.clock.now;  // the end of the last window that was verified
  bool is_past_now_ = false;       // whether the events at that very time have been taken
  Planner planner_;
  std::optional<Window> window_;  // in progress
  std::vector<Event> events_;     // of the last window, if it was journaled
  std::size_t replayed_ = 0;
  std::unique_ptr<Engine> serial_;
};

}  // namespace

std::unique_ptr<Engine> make_tiled_engine(World& world, State& state, const Options& options,
                                          Teamwork& teamwork, SerialEngineMaker make_serial) {
  return std::make_unique<TiledEngine>(world, state, options, teamwork, std::move(make_serial));
}

}  // namespace carom
