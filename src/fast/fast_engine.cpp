// The fast engine. Time passes in rounds: at the start of each, every event up to its end is predicted
// anew. Within it, an event makes the old predictions of its disks stale and adds their new ones.
#include <algorithm>
#include <optional>

#include "fast/cells/cells.hpp"
#include "fast/fast_engine.hpp"
#include "fast/lists/lists.hpp"
#include "fast/loop/moving_walls.hpp"
#include "fast/trees/trees.hpp"
#include "fast/tuning/tuner.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

constexpr std::uint64_t pairs_per_step = 64;  // asked in about the time of a plain step

// Few enough to be sorted by ranking, and for a new event to be seldom due in the open bucket.
std::uint64_t steps_per_bucket(std::uint64_t disks) { return std::clamp<std::uint64_t>(disks / 16, 6, 24); }

// A round that was planned far too long is cut short, before its buckets and its memory swell.
constexpr std::uint64_t most_overrun = 3;          // times the planned steps
constexpr std::uint64_t most_steps = 1U << 31U;    // since stamps have 32 bits
constexpr std::uint64_t disks_per_due_step = 16;   // any shorter round would not repay its start
constexpr std::uint64_t disks_per_free_step = 32;  // between two checks, so that the queue grows little
constexpr std::uint64_t fewest_free_steps = 256;   // so that the checks cost little

// A round must move the clock by far more than its rounding, and its span must have a finite inverse.
constexpr double least_span_per_time = 0x1p-26;
constexpr double shortest_span = 1e-200;
constexpr double longest_span = 1e200;

class FastEngine final : public TileEngine {
 public:
  FastEngine(World& world, const std::string& instruction_set, EventHook* hook, bool has_overlaps)
      : world_(world),
        predictor_(world, instruction_set_named(instruction_set), hook),
        tuner_(world, predictor_.now) {
    predictor_.has_overlaps = has_overlaps;
    if (world.box() != nullptr && walls_move(*world.box())) predictor_.walls = &walls_.emplace(predictor_);
    find_neighbours();
    begin_round();
  }

  Progress advance(const Limits& limits) override {
    const double until = limits.until;
    const std::uint64_t cost = step_cost_;
    const std::uint64_t steps = limits.steps(cost);
    const std::uint64_t disks = world_.state().size();
    for (std::uint64_t left = steps; left > 0;) {
      const bool is_swollen = round_.steps > disks / disks_per_due_step &&
                              predictor_.calendar.bytes_in_use() > tuner_.most_queue_bytes();
      if (round_.steps >= most_overrun * tuner_.plan().steps || round_.steps >= most_steps || is_swollen)
        next_round();

      const std::uint64_t slice = std::min(left, disks / disks_per_free_step + fewest_free_steps);
      std::uint64_t unused = slice;
      const double pause = walls_ ? walls_->next_time() : never;
      const Halt halt = run(std::min(until, pause), unused);
      left -= slice - unused;
      round_.steps += slice - unused;
      if (halt == Halt::left_over && take_left_over(predictor_.left_over))
        return {(steps - left) * cost, false};
      if (halt == Halt::out_of_steps || halt == Halt::left_over) continue;
      if (pause != never && pause <= until && (halt == Halt::arrived || pause <= predictor_.buffer.horizon)) {
        --left;
        ++round_.steps;
        if (!walls_->take_step()) next_round();
        continue;
      }
      if (halt == Halt::arrived || until <= predictor_.buffer.horizon) {
        predictor_.now = std::max(predictor_.now, until);
        return {(steps - left) * cost, true};
      }
      predictor_.now = predictor_.buffer.horizon;
      next_round();
    }
    return {steps * cost, false};
  }

  void begin_epoch() override {
    if (lists_) lists_->end_epoch();
    round_start_ -= predictor_.now;
    predictor_.now = 0;
    next_round();
  }

  void notice_added(std::uint32_t disk) override {
    predictor_.flush_if_full();
    if (trees_) {
      trees_->after_own_event(disk, false);
    } else {
      lists_->admit(disk);
    }
    ++round_.added;
    ++round_.steps;
  }

  void notice_replaced(std::span<const std::uint32_t> disks) override {
    predictor_.flush();
    for (const std::uint32_t disk : disks) {
      mark_changed(disk);
      after_own_event(disk, true);
      predictor_.flush_if_full();
    }
    predictor_.flush();
  }

 private:
  void after_own_event(std::uint32_t disk, bool jumped) {
    if (cells_) cells_->after_own_event(disk, jumped);
    if (lists_) lists_->after_own_event(disk, jumped);
    if (trees_) trees_->after_own_event(disk, jumped);
  }

  void mark_changed(std::uint32_t disk) {
    predictor_.calendar.mark_changed(disk, disk);
    if (auto& proxies = predictor_.proxies) {
      const Body& body = predictor_.bodies[disk];
      world_.falls() ? proxies->update<true>(disk, body) : proxies->update<false>(disk, body);
    }
  }

  // Returns whether it turned out to be a group.
  bool take_left_over(const Event event) {
    const bool hits_a_free_wall = world_.hits_a_free_wall(event);
    if (hits_a_free_wall && world_.moving_wall_event(event.disk, event.which()).time != event.time)
      return false;
    const bool may_be_tied =
        !hits_a_free_wall || world_.is_at_a_corner(event) || predictor_.may_be_tied(event, 0);
    predictor_.now = event.time;
    if (!may_be_tied) {
      world_.apply_alone(event);
    } else if (predictor_.hook == nullptr) {
      world_.apply(event);
    } else {
      predictor_.hook->apply_with_ties(event);
    }
    const GroupOutcome& group = world_.group();
    const bool is_group = may_be_tied && !group.changed.empty();
    const std::array own{event.disk, index_of(event.other)};
    predict_anew(is_group ? std::span(group.changed) : std::span(own.data(), own[0] == own[1] ? 1 : 2));
    if (hits_a_free_wall) walls_->notice_changed(event.which());
    for (std::size_t wall = 0; is_group && wall < group.free_walls.size(); ++wall)
      walls_->notice_changed(group.free_walls[wall]);
    return is_group;
  }

  // All are marked before any is asked about, since the vector kernels look at copies of them.
  void predict_anew(std::span<const std::uint32_t> disks) {
    for (const std::uint32_t disk : disks) mark_changed(disk);
    for (const std::uint32_t disk : disks) {
      after_own_event(disk, false);
      predictor_.flush_if_full();
    }
  }

  void find_neighbours() {
    const Method& method = tuner_.method();
    cells_.reset();
    lists_.reset();
    trees_.reset();
    if (predictor_.proxies) predictor_.proxies->cover_radii(method.largest_radius);
    if (method.use_trees) {
      world_.find_neighbours_by(&trees_.emplace(predictor_));
    } else if (method.use_cells) {
      world_.find_neighbours_by(&cells_.emplace(predictor_, method));
    } else {
      world_.find_neighbours_by(&lists_.emplace(predictor_, method));
    }
  }

  void begin_round() {
    const Plan& plan = tuner_.plan();
    predictor_.buffer.horizon =
        predictor_.now +
        std::clamp(std::max(plan.span, predictor_.now * least_span_per_time), shortest_span, longest_span);
    predictor_.calendar.begin_round(
        predictor_.now, static_cast<std::uint32_t>(plan.steps / steps_per_bucket(predictor_.disks)));
    if (walls_) walls_->begin_round(tuner_.method().width / 4);
    if (predictor_.proxies) predictor_.proxies->begin_round(predictor_.now, predictor_.buffer.horizon);
    if (cells_) cells_loop().predict_all(*cells_);
    if (lists_) lists_loop().predict_all(*lists_);
    if (trees_) trees_loop().predict_all(*trees_);
    round_ = {};
    round_start_ = predictor_.now;
    predictor_.candidates = 0;
  }

  void next_round() {
    round_.duration = predictor_.now - round_start_;
    round_.events = predictor_.buffer.stamp;
    round_.candidates = predictor_.candidates;
    round_.leaving = cells_ ? cells_->leaving : 0;
    round_.renewals = lists_ ? lists_->renewals : 0;
    round_.relisted = lists_ ? lists_->relisted : 0;
    step_cost_ = 1 + round_.candidates / (pairs_per_step * round_.steps + pairs_per_step);
    if (tuner_.review(round_, predictor_.now) || (cells_ && walls_ && cells_->is_outgrown()) ||
        (lists_ && lists_->is_outgrown()))
      find_neighbours();
    begin_round();
  }

  Halt run(double until, std::uint64_t& steps) {
    if (trees_) return trees_loop().run(predictor_, *trees_, until, steps);
    return cells_ ? cells_loop().run(predictor_, *cells_, until, steps)
                  : lists_loop().run(predictor_, *lists_, until, steps);
  }

  [[nodiscard]] const Loop<Cells>& cells_loop() const {
    return world_.falls() ? predictor_.instructions.falling_cells : predictor_.instructions.cells;
  }

  [[nodiscard]] const Loop<Lists>& lists_loop() const {
    return world_.falls() || world_.has_table() ? predictor_.instructions.falling_lists
                                                : predictor_.instructions.lists;
  }

  World& world_;
  Predictor predictor_;
  Tuner tuner_;
  std::optional<MovingWalls> walls_;
  std::optional<Cells> cells_;
  std::optional<Lists> lists_;
  std::optional<Trees> trees_;
  Round round_;
  double round_start_ = 0;
  std::uint64_t step_cost_ = 1;
};

}  // namespace

std::unique_ptr<TileEngine> make_fast_engine(World& world, const std::string& instruction_set,
                                             EventHook* hook) {
  return std::make_unique<FastEngine>(world, instruction_set, hook, false);
}

std::unique_ptr<Engine> make_fast_engine_for_overlaps(World& world, const std::string& instruction_set) {
  return std::make_unique<FastEngine>(world, instruction_set, nullptr, true);
}

}  // namespace carom
