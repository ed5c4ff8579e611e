// The fast engine. Time passes in rounds: at the start of each, every event up to its end is predicted
// anew. Within it, an event makes the old predictions of its disks stale and adds their new ones.
#include <algorithm>
#include <optional>

#include "engine/engine.hpp"
#include "engine/fast/cells.hpp"
#include "engine/fast/lists.hpp"
#include "engine/fast/tuner.hpp"

namespace carom {
namespace {

constexpr std::uint64_t steps_per_bucket = 24;
constexpr std::uint32_t most_disks_in_cache = 3000;

class FastEngine final : public Engine {
 public:
  FastEngine(World& world, const std::string& instruction_set)
      : world_(world), now_(world.state().clock.now), predictor_(world, instruction_set), tuner_(world, now_) {
    find_neighbours();
    begin_round();
  }

  Progress advance(double until, std::uint64_t steps) override {
    const std::uint64_t disks = world_.state().size();
    for (std::uint64_t left = steps; left > 0;) {
      // A round that was planned far too long is cut short, before its buckets and its memory swell.
      const bool is_swollen = round_.steps > disks && predictor_.calendar.bytes_in_use() > 72 * disks + (1U << 22U);
      if (round_.steps >= 3 * tuner_.plan().steps || round_.steps >= (1U << 31U) || is_swollen) next_round();

      const std::uint64_t slice = std::min(left, disks / 4 + 256);
      std::uint64_t unused = slice;
      const Halt halt = cells_ ? run<false>(*cells_, until, unused)
                               : (world_.falls() ? run<true>(*lists_, until, unused) : run<false>(*lists_, until, unused));
      left -= slice - unused;
      round_.steps += slice - unused;
      if (halt == Halt::out_of_steps) continue;
      if (halt == Halt::arrived || until <= predictor_.forecast.horizon) {
        now_ = std::max(now_, until);
        return {steps - left, true};
      }
      now_ = predictor_.forecast.horizon;
      next_round();
    }
    return {steps, false};
  }

  void begin_epoch() override {
    round_start_ -= now_;
    now_ = 0;
    next_round();
  }

  [[nodiscard]] std::uint64_t step_cost() const override { return step_cost_; }

 private:
  enum class Halt { out_of_steps, arrived, end_of_round };

  void find_neighbours() {
    const Plan& plan = tuner_.plan();
    cells_.reset();
    lists_.reset();
    if (plan.use_cells) {
      cells_.emplace(predictor_, plan.width, now_);
    } else {
      lists_.emplace(predictor_, plan.width, plan.typical_radius, now_);
    }
  }

  void begin_round() {
    const Plan& plan = tuner_.plan();
    predictor_.forecast.horizon = now_ + std::clamp(std::max(plan.span, now_ * 0x1p-30), 1e-200, 1e200);
    predictor_.calendar.begin_round(now_, static_cast<std::uint32_t>(plan.steps / steps_per_bucket));
    cells_ ? cells_->predict_all(now_) : lists_->predict_all(now_);
    round_ = {};
    round_start_ = now_;
    events_before_round_ = world_.state().totals.events();
    predictor_.candidates = 0;
  }

  void next_round() {
    round_.duration = now_ - round_start_;
    round_.events = world_.state().totals.events() - events_before_round_;
    round_.candidates = predictor_.candidates;
    round_.renewals = lists_ ? lists_->renewals : 0;
    round_.searched = lists_ ? lists_->searched : 0;
    step_cost_ = 1 + round_.candidates / (64 * round_.steps + 64);
    if (tuner_.review(round_, now_)) find_neighbours();
    begin_round();
  }

  template <bool falling, class Neighbours>
  Halt run(Neighbours& neighbours, double until, std::uint64_t& steps) {
    Calendar& calendar = predictor_.calendar;
    const bool prefetches = world_.state().size() > most_disks_in_cache;
    while (steps > 0) {
      if (predictor_.forecast.has_soon || predictor_.forecast.is_crowded()) [[unlikely]] calendar.absorb();
      const Event* front = calendar.front();
      if (front == nullptr) [[unlikely]] {
        if (!calendar.open_next_bucket()) return Halt::end_of_round;
        if (prefetches) prefetch_disks(neighbours);
        continue;
      }
      if (front->time > until) [[unlikely]] return Halt::arrived;
      const Event event = *front;
      calendar.pop(front);
      if (prefetches && calendar.upcoming().size() > 1) {
        neighbours.prefetch_neighbours(calendar.upcoming()[1].disk);
        neighbours.prefetch_neighbours(index_of(calendar.upcoming()[1].other));
      }
      if (!calendar.is_current(event)) [[unlikely]] continue;
      --steps;
      take<falling>(neighbours, event);
    }
    return Halt::out_of_steps;
  }

  template <class Neighbours>
  void prefetch_disks(const Neighbours& neighbours) const {
    for (const Event& event : predictor_.calendar.upcoming()) {
      for (const std::uint32_t disk : {event.disk, index_of(event.other)}) {
        prefetch(&predictor_.body(disk));
        neighbours.prefetch_disk(disk);
      }
    }
  }

  template <bool falling, class Neighbours>
  [[gnu::always_inline]] void take(Neighbours& neighbours, const Event& event) {
    const std::uint32_t disk = event.disk;
    const double time = event.time;
    if (event.target == target(Kind::pair)) {
      const std::uint32_t other = index_of(event.other);
      // The kernels leave the two rare exceptions to the rule itself.
      const bool was_touching = time <= std::max(predictor_.body(disk).time, predictor_.body(other).time);
      if (was_touching || world_.have_just_parted(disk, event.other)) [[unlikely]] {
        if (world_.pair_time(disk, event.other) == never) return;
      }
      now_ = time;
      world_.apply_pair<falling>(time, disk, event.other);
      predictor_.calendar.mark_changed(disk, other);
      neighbours.template after_collision<falling>(disk, time);
      neighbours.template after_collision<falling>(other, time);
    } else if (event.kind() == Kind::exit) {
      now_ = time;
      neighbours.exit(disk, event.which(), time);
    } else {
      now_ = time;
      world_.apply(event);
      predictor_.calendar.mark_changed(disk, disk);
      neighbours.after_own_event(disk, event.kind() == Kind::crossing, time);
    }
  }

  World& world_;
  double now_;  // the last step; an exit may put it ahead of the state's clock
  Predictor predictor_;
  Tuner tuner_;
  std::optional<Cells> cells_;
  std::optional<Lists> lists_;
  Round round_;
  double round_start_ = 0;
  std::uint64_t events_before_round_ = 0;
  std::uint64_t step_cost_ = 1;
};

}  // namespace

std::unique_ptr<Engine> make_fast_engine(World& world, const std::string& instruction_set) {
  return std::make_unique<FastEngine>(world, instruction_set);
}

}  // namespace carom
