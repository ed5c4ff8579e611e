// The fast engine with a queue. Time passes in rounds of a few events per disk. At the start of a round,
// every event up to its end is predicted anew. Within it, an event makes the old predictions of its disks
// stale and adds their new ones. The events themselves are taken by the loop in loop/loop.hpp. This file
// starts and ends the rounds, and deals with the rare events that the loop leaves over.
#include <algorithm>

#include "fast/cells/cells.hpp"
#include "fast/fast_engine.hpp"
#include "fast/kernels/kernels.hpp"
#include "fast/lists/lists.hpp"
#include "fast/loop/moving_walls.hpp"
#include "fast/trees/trees.hpp"
#include "fast/tuning/allowed.hpp"
#include "fast/tuning/tuner.hpp"

namespace carom {
namespace {

// A step is one event or exit taken from the calendar. Testing this many pairs takes about as long.
constexpr std::uint64_t pairs_per_step = 64;

// Few enough for the calendar's quick way of sorting, and for a new event to be seldom due in the open
// bucket.
std::uint64_t steps_per_bucket(std::uint64_t disks) { return std::clamp<std::uint64_t>(disks / 16, 6, 24); }

// A round that turns out to hold far more events than planned is cut short, before its buckets and its memory
// swell. The engine checks for that between slices of steps.
constexpr std::uint64_t most_overrun = 3;          // times the planned steps
constexpr std::uint64_t most_steps = 1U << 31U;    // since stamps have 32 bits
constexpr std::uint64_t disks_per_due_step = 16;   // a round with fewer steps would not repay its start
constexpr std::uint64_t disks_per_free_step = 32;  // in one slice, so that the queue grows little
constexpr std::uint64_t fewest_free_steps = 256;   // in one slice, so that the checks cost little

const PairKernels& pair_kernels_for(const World& world, const InstructionSet& instructions) {
  if (!needs_general_loop(world)) return instructions.for_hard_disks;
  if (world.features().are_within(allowed_by::well_kernel)) return instructions.for_the_general_loop;
  if (has_the_table_kernel(world)) return instructions.for_a_table;
  return scalar_instruction_set().for_the_general_loop;  // which leaves every pair to the world's own rule
}

class QueueEngine final : public TileEngine {
 public:
  QueueEngine(World& world, const FastEngineOptions& options, double start)
      : world_(world),
        instructions_(instruction_set_named(options.simd)),
        report_(options.report),
        predictor_(world, pair_kernels_for(world, instructions_), options.hook, start) {
    predictor_.has_deep_overlaps = options.has_deep_overlaps;
    if (world.features().has_any(feature_sets::moving_walls)) predictor_.walls = &walls_.emplace(predictor_);
    build_search();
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
      // The loop stops for the next event of a free wall, which is not in the calendar.
      const double pause = walls_ ? walls_->next_time() : never;
      const Halt halt = loop_.run(predictor_, *search_, std::min(until, pause), unused);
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
    search_->end_epoch();
    round_start_ -= predictor_.now;
    predictor_.now = 0;
    next_round();
  }

  void notice_added(std::uint32_t disk) override {
    predictor_.flush_if_full();
    search_->admit(disk);
    ++round_.added;
    ++round_.steps;
  }

  void notice_replaced(std::span<const std::uint32_t> disks) override {
    predictor_.flush();
    for (const std::uint32_t disk : disks) {
      mark_changed(disk);
      search_->after_own_event(disk, true);
      predictor_.flush_if_full();
    }
    predictor_.flush();
  }

 private:
  void mark_changed(std::uint32_t disk) {
    predictor_.calendar.mark_changed(disk, disk);
    if (predictor_.proxies) predictor_.proxies->update(disk);
  }

  // Takes an event that the loop would not: a hit on a free wall, or one that may be simultaneous with
  // others. Returns whether it turned out to be a group of contacts.
  bool take_left_over(const Event event) {
    const bool hits_a_free_wall = world_.hits_a_free_wall(event);
    if (hits_a_free_wall && wall_event(world_, event.disk, event.which()).time != event.time) return false;
    const bool may_be_tied =
        !hits_a_free_wall || is_at_a_corner(world_, event) || predictor_.may_be_tied(event, 0);
    predictor_.now = event.time;
    if (!may_be_tied) {
      apply_alone(world_, event);
    } else if (predictor_.hook == nullptr) {
      carom::apply_with_ties(world_, event);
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

  // All disks are marked before any is tested, since the broad phase reads their proxies.
  void predict_anew(std::span<const std::uint32_t> disks) {
    for (const std::uint32_t disk : disks) mark_changed(disk);
    for (const std::uint32_t disk : disks) {
      search_->after_own_event(disk, false);
      predictor_.flush_if_full();
    }
  }

  // Builds the search that the tuner has chosen, and picks the loop for it.
  void build_search() {
    const Method& method = tuner_.method();
    const bool accelerates = disks_accelerate(world_);
    search_.reset();  // first, so that two are never in memory together
    if (predictor_.proxies) predictor_.proxies->cover_radii(method.largest_radius);
    if (method.kind == Method::cells) {
      search_ = std::make_unique<Cells>(predictor_, method);
      loop_ = needs_general_loop(world_) ? general_loop_for_cells(instructions_)
                                         : instructions_.cells[accelerates];
    } else if (method.kind == Method::trees) {
      search_ = std::make_unique<Trees>(predictor_);
      loop_ = general_loop_for_trees();
    } else {
      search_ = std::make_unique<Lists>(predictor_, method);
      loop_ =
          needs_general_loop(world_) ? general_loop_for_lists(accelerates) : instructions_.lists[accelerates];
    }
    world_.find_neighbours_by(search_.get());
    if (report_ != nullptr) *report_ = method;
  }

  void begin_round() {
    const Plan& plan = tuner_.plan();
    predictor_.buffer.horizon =
        predictor_.now + std::clamp(std::max(plan.span, predictor_.now * tolerance::shortest_round),
                                    1 / tolerance::longest_span, tolerance::longest_span);
    predictor_.calendar.begin_round(
        predictor_.now, static_cast<std::uint32_t>(plan.steps / steps_per_bucket(predictor_.disks)));
    if (walls_) walls_->begin_round(tuner_.method().width / 4);
    if (predictor_.proxies)
      predictor_.proxies->begin_round(predictor_.now, predictor_.buffer.horizon,
                                      tuner_.method().cloud.has_value());
    round_ = {};
    round_start_ = predictor_.now;
    loop_.predict_all(*search_);
    round_.candidates = 0;  // the tuner weighs only those that the round's events add
  }

  void next_round() {
    round_.duration = predictor_.now - round_start_;
    round_.events = predictor_.buffer.stamp;
    step_cost_ = 1 + round_.candidates / (pairs_per_step * round_.steps + pairs_per_step);
    if (tuner_.review(round_, predictor_.now) || search_->is_outgrown()) build_search();
    begin_round();
  }

  World& world_;
  const InstructionSet& instructions_;
  std::optional<Method>* report_;
  Predictor predictor_;
  Tuner tuner_{world_, predictor_.now};
  std::optional<MovingWalls> walls_;
  std::unique_ptr<NeighbourSearch> search_;
  Loop loop_{};
  RoundCounts& round_ = predictor_.counts;
  double round_start_ = 0;
  std::uint64_t step_cost_ = 1;  // in the units of Limits::effort
};

}  // namespace

std::unique_ptr<TileEngine> make_queue_engine(World& world, const FastEngineOptions& options, double start) {
  return std::make_unique<QueueEngine>(world, options, start);
}

}  // namespace carom
