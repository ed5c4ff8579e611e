// The fast engine with waves. They work out a window of events, which are then booked. This file goes from
// window to window, takes the rare event that waves cannot, and hands the scene to the queue for as long as
// waves do not pay.

#include <algorithm>

#include "fast/fast_engine.hpp"
#include "fast/kernels/kernels.hpp"
#include "fast/tuning/allowed.hpp"
#include "fast/waves/booking.hpp"
#include "fast/waves/pacer.hpp"

namespace carom {
namespace {

RadiusRange radii_of(const State& state) {
  RadiusRange radii;
  for (const Body& body : state.bodies) {
    radii.least = std::min(radii.least, body.radius);
    radii.largest = std::max(radii.largest, body.radius);
  }
  return radii;
}

class WaveEngine final : public TileEngine {
 public:
  WaveEngine(World& world, FastEngineOptions options) : world_(world), options_(std::move(options)) {
    if (turns_.effort_left == 0) start_waves();
    const bool waits_for_a_window = options_.hook != nullptr;
    if (!waves_ || !(waits_for_a_window || begin_round(never))) start_queue();
  }

  Progress advance(const Limits& limits) override {
    if (queue_) return advance_queue(limits);
    const std::uint64_t overhead = Pacer::effort_of_a_window(world_);
    const std::uint64_t most = limits.steps(1);
    std::uint64_t events = 0;
    std::uint64_t effort = 0;
    while (effort < most) {
      if (trouble_ != never && trouble_ <= limits.until) {
        take_serial_step();
        return {effort + overhead, false};
      }
      if (trouble_ != never || limits.until < now_ || (limits.until == now_ && is_past_now_))
        return {effort, true};
      // A tile's ghosts are corrected at the end of its window, and that ends the round.
      const double cut_off = options_.hook != nullptr ? limits.until : never;
      if (!pacer_->pays() || ((!has_a_round_ || now_ >= waves_->round_end()) && !begin_round(cut_off))) {
        start_queue();
        return {effort, false};
      }
      const std::uint64_t taken = run_window(limits.until, limits.events - events);
      events += taken;
      effort += taken + overhead;
    }
    return {effort, false};
  }

  void begin_epoch() override {
    if (queue_) queue_->begin_epoch();
    now_ = 0;
    trouble_ = never;
    is_past_now_ = has_a_round_ = false;
  }

  void notice_replaced(std::span<const std::uint32_t> disks) override {
    if (queue_) queue_->notice_replaced(disks);
    if (waves_ && has_a_round_ && !disks.empty()) end_round();
  }

 private:
  // Each of the two frees the other first, so that they are never in memory together.
  void start_waves() {
    queue_.reset();
    const WaveKernels& kernels = *instruction_set_named(options_.simd).waves;
    waves_.emplace(world_, radii_of(world_.state()), kernels, counts_);
    pacer_.emplace(world_, waves_->rows(), kernels, counts_, options_.waves, now_);
    world_.find_neighbours_by(&*waves_);
    is_past_now_ = has_a_round_ = false;
    if (options_.report != nullptr) *options_.report = Method{Method::waves};
  }

  void start_queue() {
    pacer_.reset();
    waves_.reset();
    queue_ = make_queue_engine(world_, options_, now_);
    if (turns_.effort_left > 0) return;
    constexpr std::uint64_t longest_turn = 1U << 30U;
    ++counts_.turns_of_the_queue;
    turns_.effort_left = turns_.next * world_.state().size();
    turns_.next = std::min(2 * turns_.next, longest_turn);
  }

  Progress advance_queue(const Limits& limits) {
    const Progress progress = queue_->advance(limits);
    now_ = std::max(now_, progress.arrived ? limits.until : world_.state().clock.now);
    turns_.effort_left -= std::min(turns_.effort_left, progress.effort);
    if (turns_.effort_left == 0) start_waves();
    return progress;
  }

  void end_round() {
    pacer_->review_round(now_);
    has_a_round_ = false;
  }

  bool begin_round(double cut_off) {
    if (has_a_round_) end_round();
    const std::optional<RoundPlan> plan = pacer_->plan_round(cut_off - now_);
    has_a_round_ = plan && waves_->begin_round(now_, *plan);
    return has_a_round_;
  }

  // Returns how many events it has booked.
  std::uint64_t run_window(double until, std::uint64_t most_events) {
    const double start = now_;
    const auto [end, trouble] = waves_->run_window(start, until, pacer_->plan_window(most_events));
    const std::span<const std::uint32_t> order = waves_->history().in_order(start, end);
    const Booked booked = book_steps(
        world_, *waves_, order.first(std::min<std::uint64_t>(order.size(), most_events)), options_.hook);
    if (booked.count == order.size() && !booked.was_wrong) {
      now_ = std::max(start, end);
      is_past_now_ = end >= start;
      trouble_ = trouble;
    } else {
      counts_.wrong_guesses += booked.was_wrong ? 1 : 0;
      now_ = world_.state().clock.now;
      is_past_now_ = false;
      waves_->take_back(order, booked.count, booked.was_wrong);
    }
    pacer_->review_window(now_ - start, booked.count);
    return booked.count;
  }

  // What looked like trouble may have been a flight that never was, and then there is no event.
  void take_serial_step() {
    ++counts_.serial_steps;
    const std::optional<Event> event = waves_->first_event(now_, std::exchange(trouble_, never));
    if (!event) return;
    if (options_.hook != nullptr) {
      options_.hook->apply_with_ties(*event);
    } else {
      apply_with_ties(world_, *event);
    }
    now_ = event->time;
    is_past_now_ = false;
    const std::array own{event->disk, event->other_disk()};
    const std::span<const std::uint32_t> group = world_.group().changed;
    waves_->notice_changed(group.empty() ? std::span(own.data(), event->is_pair() ? 2 : 1) : group, now_);
  }

  World& world_;
  FastEngineOptions options_;
  WaveCounts own_counts_;
  WaveCounts& counts_ = options_.wave_counts != nullptr ? *options_.wave_counts : own_counts_;
  double now_ = world_.state().clock.now;  // all events before this time have been taken
  bool is_past_now_ = false;               // and those at it

  std::optional<Waves> waves_;
  std::optional<Pacer> pacer_;
  bool has_a_round_ = false;
  double trouble_ = never;  // the time of a serial step that must come next

  std::unique_ptr<TileEngine> queue_;  // in place of the waves
  QueueTurns own_turns_;
  QueueTurns& turns_ = options_.queue_turns != nullptr ? *options_.queue_turns : own_turns_;
};

}  // namespace

bool suits_waves(const State& state, const FastEngineOptions& options) {
  // Runs are as long as the largest disk needs, so the small ones among much larger would test too many.
  constexpr double widest_radii = 3;
  const WaveKernels* const kernels = instruction_set_named(options.simd).waves;
  if (kernels == nullptr || options.has_deep_overlaps || state.size() < options.waves.fewest_disks ||
      !features_of(state).are_within(allowed_by::waves) || !state.surroundings.pairs.empty())
    return false;
  const RadiusRange radii = radii_of(state);
  return radii.least > 0 && radii.largest <= widest_radii * radii.least &&
         !any_of(state.bodies, [](const Body& body) { return body.mass == infinite_mass; });
}

std::unique_ptr<TileEngine> make_fast_engine(World& world, const FastEngineOptions& options) {
  if (suits_waves(world.state(), options)) return std::make_unique<WaveEngine>(world, options);
  return make_queue_engine(world, options, world.state().clock.now);
}

}  // namespace carom
