// Predicts the events of new flights, and at the start of a round of all.
#include <algorithm>
#include <numeric>

#include "dynamics/predict/predict.hpp"
#include "fast/waves/waves.hpp"

namespace carom {

// A flight is tested against the higher slots, so those get their proxies first.
bool Waves::begin_round(double now, const RoundPlan& plan) {
  ++counts_.rounds;
  PairSearch::Queries& queries = search_.queries;
  rows_.lay_out(now, plan);
  kernels_.find_cells(world_, rows_, queries);
  rows_.fit_span();
  const RoundFrame& frame = rows_.frame;
  if (!(frame.span > now * tolerance::shortest_round && frame.span > 1 / tolerance::longest_span))
    return false;
  rows_.sort();
  for (std::uint32_t slot = 0; slot < rows_.size() && !rows_.sizes.empty(); ++slot)
    rows_.sizes[slot] = static_cast<std::uint32_t>(body_in(slot).radius * frame.per_tick) + 1;

  round_end_ = now + frame.span;
  agenda_.begin_round(
      now, frame.span,
      static_cast<std::size_t>(std::clamp(frame.span / plan.wave + 0.5, 1.0, Agenda::most_buckets)));
  history_.begin_round();
  later_.clear();
  due_count_ = 0;
  stamp_ = 0;
  first_claim_ = 1;
  now_ = search_.latest = now;
  search_.end = round_end_;
  search_.buckets_per_time = agenda_.buckets_per_time();
  search_.is_of_all = true;
  queries.make_room(queries_in_a_batch);
  for (std::uint32_t end = rows_.size(); end > 0;) {
    const std::uint32_t count = std::min(end, queries_in_a_batch);
    end -= count;
    std::iota(queries.slots.data(), queries.slots.data() + count, end);
    for (std::uint32_t query = 0; query < count; ++query)
      queries.disks[query] = rows_.slots[end + query].disk;
    std::copy_n(queries.slots.data(), count, queries.parted.data());
    for (std::uint32_t next = end - std::min(end, queries_in_a_batch); next < end; ++next)
      prefetch_far(&body_in(next));
    queries.count = count;
    kernels_.make_proxies(world_, rows_, search_);
    plan_leaving();
    file_pairs();
  }
  search_.is_of_all = false;
  ++stamp_;
  return true;
}

void Waves::add_query(std::uint32_t slot) {
  PairSearch::Queries& queries = search_.queries;
  queries.make_room(queries.count + 1);
  queries.slots[queries.count] = queries.parted[queries.count] = slot;
  queries.disks[queries.count++] = rows_.slots[slot].disk;
  rows_.slots[slot].changed = stamp_;
}

// Where a new flight cuts the window short, the queries stay as they are, and must be made anew after the
// repair.
void Waves::search() {
  counts_.searches += search_.queries.count;
  search_.end = round_end_;
  kernels_.make_proxies(world_, rows_, search_);
  plan_leaving();
  if (was_cut_) {
    for (std::size_t query = 0; query < search_.queries.count; ++query)
      rows_.slots[search_.queries.slots[query]].changed = stamp_ + 1;
  } else {
    file_pairs();
  }
  ++stamp_;
}

void Waves::notice_changed(std::span<const std::uint32_t> disks, double now) {
  for (const std::uint32_t disk : disks) add_query(rows_.slot_of[disk]);
  search_between_windows(now);
}

// There is nothing to undo, so a flight that is too fast for a proxy ends the round.
void Waves::search_between_windows(double now) {
  now_ = end_ = search_.latest = now;
  search();
  if (std::exchange(was_cut_, false)) round_end_ = now;
  search_.queries.count = 0;
}

void Waves::plan_leaving() {
  const PairSearch::Queries& queries = search_.queries;
  for (const std::uint32_t query : search_.leaving) {
    const std::uint32_t slot = queries.slots[query];
    const double began = std::max(body_in(slot).time, now_);
    if (queries.speeds[query] == never) {
      cut_before(began);
      continue;
    }
    const double exit = std::max(rows_.frame.origin + rows_.frame.span * rows_.exit_time(slot), began);
    if (exit < round_end_) agenda_.add({exit, {slot, slot}, stamp_, target(EventType::exit)});
    plan_side_event(slot);
  }
  search_.leaving.clear();
}

void Waves::plan_side_event(std::uint32_t slot) {
  const Slot& own = rows_.slots[slot];
  const Event event = box_event(world_, own.disk);
  if (event.time <= round_end_) agenda_.add({event.time, {slot, slot}, stamp_, event.target});
  if (!history_.has(own.last_step)) return;
  // An event may be one of a group if its disk touches a wall besides.
  const Body& body = bodies_[own.disk];
  const Bounds& sides = *world_.box()->bounds;
  int walls = type_of(history_.steps.targets[history_.place_of(own.last_step)]) == EventType::wall ? -1 : 0;
  for (int axis = 0; axis < 2; ++axis) {
    const double distance =
        std::min(body.position[axis] - sides.min[axis], sides.max[axis] - body.position[axis]);
    walls += world_.period()[axis] == 0 && distance <= body.radius + rows_.frame.touching_gap ? 1 : 0;
  }
  if (walls > 0) cut_before(body.time);
}

// The kernel does not know two rare cases in which the rules refuse a collision: the disks have just parted,
// or they close by rounding alone. In both they touch.
[[gnu::noinline]] bool Waves::is_refused(std::uint32_t slot, std::uint32_t other) {
  const Body& one = body_in(slot);
  const Body& two = body_in(other);
  const PeriodicImage image = rows_.image_between(one, two, std::max({one.time, two.time, now_}));
  return collision_time(world_, rows_.slots[slot].disk, link_to(rows_.slots[other].disk, image)) == never;
}

[[gnu::flatten]] void Waves::file_pairs() {
  PairSearch::Pairs& pairs = search_.pairs;
  const std::uint32_t* const slots = search_.queries.slots.data();
  const std::size_t count = std::exchange(search_.queries.count, 0);
  const std::uint32_t stamp = stamp_;
  for (std::size_t first = 0; first < count; first += queries_in_a_batch) {
    kernels_.find_pairs(world_, rows_, search_, first, std::min(first + queries_in_a_batch, count));
    counts_.strips += search_.strips.count;
    counts_.exact_tests += pairs.count;
    const std::uint32_t *queries = pairs.queries.data(), *others = pairs.others.data(),
                        *buckets = pairs.buckets.data();
    double* const times = pairs.times.data();
    for (const std::uint32_t pair : search_.suspects) {
      if (times[pair] != never && is_refused(slots[queries[pair]], others[pair])) times[pair] = never;
      compare_flights(slots[queries[pair]], others[pair]);
    }
    search_.suspects.clear();
    for (const std::uint32_t pair : std::span(pairs.meeting.data(), pairs.meetings))
      agenda_.add({times[pair], {slots[queries[pair]], others[pair]}, stamp, target(EventType::pair)},
                  buckets[pair]);
  }
}

}  // namespace carom
