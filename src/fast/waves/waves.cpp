// The stages of a wave. Each is a short loop over events that do not depend on each other, so the processor
// overlaps their divisions and their cache misses.
#include "fast/waves/waves.hpp"

#include <algorithm>
#include <cmath>

#include "dynamics/apply/apply.hpp"
#include "dynamics/predict/predict.hpp"

namespace carom {
namespace {

// So long a chain of events in one window is a burst, which gains nothing from waves.
constexpr std::uint32_t most_waves = 48;
constexpr std::size_t most_overrun = 8;  // times the events that were wanted

}  // namespace

Waves::Waves(World& world, RadiusRange radii, const WaveKernels& kernels, WaveCounts& counts)
    : world_(world),
      bodies_(&world.body_to_write(0)),
      kernels_(kernels),
      counts_(counts),
      rows_(world, radii) {}

void Waves::open_window(double now, double end) {
  now_ = now;
  end_ = search_.latest = end;
  trouble_ = never;
  history_.begin_window();
}

void Waves::refile_later() {
  for (const Prediction& due : later_) agenda_.add(due);
  later_.clear();
}

// Opens buckets until enough events are due, and then leaves out the later ones if there are far too many.
void Waves::extend_window(double until, std::size_t events) {
  const double before = end_;
  do {
    refile_later();
    end_ =
        std::min({std::max(agenda_.bucket_end_after(end_), std::nextafter(end_, never)), until, round_end_});
    gather_due();
  } while (2 * due_count_ < events && end_ < std::min(until, round_end_));
  if (due_count_ > 3 * events) {
    const auto last = due_.begin() + static_cast<std::ptrdiff_t>(events);
    std::nth_element(due_.begin(), last, due_.begin() + static_cast<std::ptrdiff_t>(due_count_),
                     [](const Prediction& one, const Prediction& two) { return one.time < two.time; });
    end_ = std::min(end_, std::max(before, last->time));
    drop_stale();
  }
  search_.latest = end_;
}

// The first few waves each move the window's end on, so that they are full. The rest finish the window.
Waves::Outcome Waves::run_window(double now, double until, WindowPlan plan) {
  open_window(now, now);
  for (std::uint32_t wave = 0;; ++wave) {
    drop_stale();
    if (wave < plan.full_waves && trouble_ == never) {
      extend_window(until, plan.events_per_wave);
    } else {
      gather_due();
    }
    if (due_count_ == 0 && !was_cut_) break;
    ++counts_.waves;
    if (wave > most_waves || history_.steps.count > most_overrun * plan.full_waves * plan.events_per_wave) {
      for (const Prediction& due : std::span(due_.data(), due_count_)) cut_before(due.time);
    }
    claim();
    take_claimed();
    for (repair(); search_.queries.count > 0; repair()) search();
  }
  // Claims, stamps and steps are numbered in 32 bits from the start of the round.
  if (std::max(first_claim_, stamp_) > 1U << 30U) round_end_ = std::min(round_end_, end_);
  return {end_, trouble_ <= std::nextafter(end_, never) ? trouble_ : never};
}

void Waves::cut_before(double time) {
  if (time > end_) return;
  trouble_ = time;
  end_ = std::nextafter(time, -never);
  was_cut_ = true;
}

// Appends to due_ those up to the window's end that still stand.
[[gnu::always_inline]] inline void Waves::keep_standing(std::span<const Prediction> events) {
  Prediction* const kept = due_.data();
  const double end = end_;
  std::size_t count = due_count_;
  for (const Prediction& due : events) {
    if (due.time > end || due.target == target(EventType::exit)) [[unlikely]] {
      if (stands(due)) (due.time > end ? later_ : exits_).push_back(due);
      continue;
    }
    kept[count] = due;
    count += stands(due) ? 1 : 0;
  }
  due_count_ = count;
}

void Waves::drop_stale() { keep_standing({due_.data(), std::exchange(due_count_, 0)}); }

// Takes from the agenda all up to the window's end. A disk's exit ends the round.
[[gnu::flatten]] void Waves::gather_due() {
  const auto take = [&](std::span<const Prediction> events) {
    if (due_.size() < due_count_ + events.size()) due_.resize(due_count_ + due_count_ / 8 + events.size());
    keep_standing(events);
  };
  if (rows_.are_out_of_cache) {
    agenda_.take_until(end_, [&](std::span<const Prediction> chunk) {
      fetched_.insert(fetched_.end(), chunk.begin(), chunk.end());
      for (const Prediction& due : chunk) {
        for (const std::uint32_t slot : due.slots) prefetch_far(&rows_.slots[slot]);
      }
    });
    take(fetched_);
    fetched_.clear();
  } else {
    agenda_.take_until(end_, take);
  }
  for (const Prediction& exit : exits_) {
    was_cut_ = was_cut_ || exit.time < end_;
    round_end_ = std::min(round_end_, exit.time);
    end_ = std::min(end_, exit.time);
  }
  exits_.clear();
}

// An event goes ahead only if it is the first that is due for each of its disks.
void Waves::claim() {
  const auto count = static_cast<std::uint32_t>(due_count_);
  waits_.assign(count, 0);
  const std::uint32_t first = std::exchange(first_claim_, first_claim_ + count);
  Slot* const slots = rows_.slots.data();
  const Prediction* const events = due_.data();
  for (std::uint32_t place = 0; place < count; ++place) {
    const Prediction& due = events[place];
    std::uint32_t& one = slots[due.slots[0]].claim;
    std::uint32_t& two = slots[due.slots[1]].claim;
    if (std::max(one, two) < first) [[likely]] {
      one = two = first + place;
      continue;
    }
    for (std::uint32_t* holder : {&one, &two}) {
      if (*holder >= first && *holder != first + place) {
        const Prediction& rival = events[*holder - first];
        // Both disks of a pair may have found it.
        const bool is_the_same =
            rival.target == due.target && rival.slots[0] + rival.slots[1] == due.slots[0] + due.slots[1];
        if (rival.time == due.time && !is_the_same) cut_before(due.time);
        const bool loses = rival.time <= due.time;
        waits_[loses ? place : *holder - first] = 1;
        if (loses) continue;
      }
      *holder = first + place;
    }
  }
}

[[gnu::flatten]] void Waves::take_claimed() {
  History::Steps& steps = history_.steps;
  PairSearch::Queries& queries = search_.queries;
  steps.make_room(steps.count + due_count_);
  queries.make_room(2 * due_count_);
  const std::size_t first = steps.count;
  const std::uint32_t stamp = stamp_;
  const std::uint32_t first_number = history_.number_at(first);
  const double end = end_;
  Slot* const slots = rows_.slots.data();
  Prediction* const events = due_.data();
  const std::uint8_t* const waits = waits_.data();
  double* const times = &steps.times[first];
  std::uint32_t *disks = &steps.disks[first], *others = &steps.others[first];
  History::Lineage* const links = &steps.links[first];
  std::uint32_t taken = 0;
  std::size_t kept = 0;
  for (std::size_t place = 0, count = due_count_; place < count; ++place) {
    const Prediction& due = events[place];
    if (waits[place] != 0 || due.time > end || due.target != target(EventType::pair)) [[unlikely]] {
      if (waits[place] != 0 || due.time > end) {
        events[kept++] = due;
      } else {
        own_events_.push_back(due);
      }
      continue;
    }
    const std::size_t lower = slots[due.slots[0]].disk < slots[due.slots[1]].disk ? 0 : 1;
    const std::array pair{due.slots[lower], due.slots[1 - lower]};
    Slot& one = slots[pair[0]];
    Slot& two = slots[pair[1]];
    prefetch_far(bodies_ + one.disk);
    prefetch_far(bodies_ + two.disk);
    times[taken] = due.time;
    disks[taken] = one.disk;
    others[taken] = two.disk;
    links[taken] = {pair, {one.last_step, two.last_step}};
    one.last_step = two.last_step = first_number + taken++;
    one.changed = two.changed = stamp;
  }
  due_count_ = kept;
  std::fill_n(&steps.targets[first], taken, target(EventType::pair));
  std::uint32_t* __restrict const query_slots = queries.slots.data();
  std::uint32_t* __restrict const query_disks = queries.disks.data();
  std::uint32_t* __restrict const parted = queries.parted.data();
  for (std::size_t step = 0; step < taken; ++step) {
    query_slots[2 * step] = parted[2 * step + 1] = links[step].slots[0];
    query_slots[2 * step + 1] = parted[2 * step] = links[step].slots[1];
    query_disks[2 * step] = disks[step];
    query_disks[2 * step + 1] = others[step];
  }
  queries.count = 2 * taken;
  for (std::size_t query = 0; query < queries.count && rows_.are_out_of_cache; ++query) {
    for (const auto* array : {&rows_.anchors, &rows_.places, &rows_.ways})
      prefetch_far(&(*array)[query_slots[query]]);
  }
  steps.count += taken;
  if (taken > 0) kernels_.collide(world_, rows_.frame, steps, first, odd_);
  for (const std::uint32_t place : odd_) cut_before(steps.times[place]);
  odd_.clear();
  for (const Prediction& due : own_events_) take_own_event(due);
  own_events_.clear();
}

// What a wall does may depend on what the disk remembers, which waves do not keep up to date. So this is a
// guess.
[[gnu::noinline]] void Waves::take_own_event(const Prediction& due) {
  Slot& slot = rows_.slots[due.slots[0]];
  Body& body = bodies_[slot.disk];
  History::Steps& steps = history_.steps;
  const std::size_t place = steps.count++;
  steps.times[place] = due.time;
  steps.targets[place] = due.target;
  steps.disks[place] = steps.others[place] = slot.disk;
  steps.links[place] = {due.slots, {slot.last_step, slot.last_step}};
  steps.before[place][0] = body;
  slot.last_step = history_.number_at(place);
  add_query(due.slots[0]);

  const Event event = event_at(place);
  const bool follows_a_collision = std::exchange(body.partner, no_link) != no_link;
  const double flight =
      world_.falls() ? fly_to<true>(body, due.time, world_.gravity()) : fly_to<false>(body, due.time, {});
  const int axis = static_cast<int>(event.which() / 2);
  if (!(std::abs(body.velocity[axis]) * flight > 2 * world_.shortcuts().longest_jam_gap))
    return cut_before(due.time);
  if (event.is_crossing()) {
    body.position[axis] = far_side(world_, event);
    return;
  }
  double& clock = world_.state_to_write().clock.now;
  const double present = std::exchange(clock, due.time);
  const Approach approach{{flight, flight}, follows_a_collision};
  Resolution resolution(world_, event, approach);
  resolve_surface_hit(world_, resolution, approach);
  body.velocity = resolution.bounce.after.first;
  clock = present;
}

Event Waves::event_at(std::uint32_t place) const {
  const History::Steps& steps = history_.steps;
  const auto& [one, two] = steps.before[place];
  const PeriodicImage image = steps.is_pair(place) ? rows_.image_between(one, two, steps.times[place]) : 0;
  return {steps.times[place], link_to(steps.others[place], image), steps.disks[place], 0,
          steps.targets[place]};
}

const Body& Waves::body_after(std::uint32_t place, std::size_t side) const {
  const History::Steps& steps = history_.steps;
  const std::uint32_t slot = steps.links[place].slots[side];
  const Body* body = &bodies_[rows_.slots[slot].disk];
  for (std::uint32_t later = history_.place_of(rows_.slots[slot].last_step); later != place;) {
    const std::size_t its_side = steps.links[later].side_of(slot);
    body = &steps.before[later][its_side];
    later = history_.place_of(steps.links[later].previous[its_side]);
  }
  return *body;
}

std::optional<Event> Waves::first_event(double now, double until) {
  open_window(now, until);
  refile_later();
  gather_due();
  was_cut_ = false;
  std::optional<Event> first;
  for (const Prediction& due : std::span(due_.data(), std::exchange(due_count_, 0))) {
    const std::uint32_t disk = rows_.slots[due.slots[0]].disk;
    const std::uint32_t other = rows_.slots[due.slots[1]].disk;
    const Link link = link_to(other, rows_.image_between(bodies_[disk], bodies_[other], due.time));
    later_.push_back(due);
    const Event event{due.time, link, disk, 0, due.target};
    if (due.time <= end_) first = std::min(first.value_or(event), event);
  }
  if (first) now_ = first->time;
  return first;
}

std::span<const Link> Waves::disks_near(Vec2 center, double reach) {
  links_.clear();
  rows_.find_near(center, reach, now_, links_);
  return links_;
}

std::span<const Link> Waves::neighbours_of(std::uint32_t disk) {
  return disks_near(motion_of(world_.state(), disk, now_).position, 0);
}

}  // namespace carom
