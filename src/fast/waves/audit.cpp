// Finds the contacts that were missed because events were taken out of order, and undoes what came after
// them.
#include <algorithm>

#include "dynamics/predict/predict.hpp"
#include "fast/waves/waves.hpp"

namespace carom {

bool Waves::touch(const Body& one, const Body& two, PeriodicImage image, double time) const {
  const Vec2 offset =
      (motion_at(two, time, world_.gravity()).position - motion_at(one, time, world_.gravity()).position) +
      world_.shifts()[image];
  const double gap = length(offset) - (one.radius + two.radius);
  const double widest = rows_.frame.touching_gap;
  return gap <= widest && gap >= -2 * (widest + 2 * touching_tolerance(one.radius + two.radius, 0));
}

// Compares a slot's present flight with each flight of another that it overlaps in this window. If one of
// them begins or ends while the two touch, and not by their collision, that event may be one of a group.
void Waves::compare_flights(std::uint32_t slot, std::uint32_t other) {
  ++counts_.audits;
  const Slot& own = rows_.slots[slot];
  const Body& mine = bodies_[own.disk];
  const std::uint32_t my_step = history_.has(own.last_step) ? own.last_step : 0;
  const Body* theirs = &body_in(other);
  double end = never;
  for (std::uint32_t step = rows_.slots[other].last_step;;) {
    const bool follows_our_collision = step == my_step && step != 0;
    const PeriodicImage image = rows_.image_between(mine, *theirs, std::max({mine.time, theirs->time, now_}));
    if (end != never) {
      const bool have_parted =
          have_just_parted(mine, *theirs, own.disk, link_to(rows_.slots[other].disk, image));
      const Vec2 shift = world_.shifts()[image];
      const double time = have_parted      ? never
                          : world_.falls() ? meeting_time<true>(mine, *theirs, shift, world_.gravity())
                                           : meeting_time<false>(mine, *theirs, shift, {});
      if (time < end && time >= now_) missed_.emplace_back(other, time);
      if (time == end || touch(mine, *theirs, image, end)) cut_before(end);
    }
    if (follows_our_collision) return;
    if (my_step != 0 && theirs->time <= mine.time && touch(mine, *theirs, image, mine.time))
      cut_before(mine.time);
    if (theirs->time < mine.time || !history_.has(step)) return;
    const std::uint32_t place = history_.place_of(step);
    const History::Lineage& links = history_.steps.links[place];
    end = history_.steps.times[place];
    theirs = &history_.steps.before[place][links.side_of(other)];
    step = links.previous[links.side_of(other)];
  }
}

void Waves::undo_after(std::uint32_t slot, double time) {
  const Slot& own = rows_.slots[slot];
  while (history_.has(own.last_step) && history_.steps.times[history_.place_of(own.last_step)] > time)
    undo(own.last_step);
}

// First undoes the steps that its disks have taken since.
void Waves::undo(std::uint32_t number) {
  History::Steps& steps = history_.steps;
  const std::uint32_t place = history_.place_of(number);
  const auto& [slots, previous] = steps.links[place];
  for (const std::uint32_t slot : slots) {
    while (rows_.slots[slot].last_step != number) undo(rows_.slots[slot].last_step);
  }
  for (std::size_t side = 0; side < (steps.is_pair(place) ? 2 : 1); ++side) {
    rows_.slots[slots[side]].last_step = previous[side];
    body_in(slots[side]) = steps.before[place][side];
    add_query(slots[side]);
  }
  steps.times[place] = never;
  ++counts_.undone;
}

void Waves::take_back(std::span<const std::uint32_t> order, std::size_t kept, bool last_was_wrong) {
  const double now = history_.steps.times[order[kept - 1]];
  // Undoing a wrong step writes the true bodies, since the booking has left those in it.
  for (std::size_t left = order.size(); left > kept - (last_was_wrong ? 1 : 0); --left)
    undo(history_.number_at(order[left - 1]));
  history_.begin_window();
  search_between_windows(now);
}

void Waves::repair() {
  for (const auto& [slot, time] : missed_) undo_after(slot, time);
  missed_.clear();
  if (!std::exchange(was_cut_, false)) return;
  const History::Steps& steps = history_.steps;
  for (std::size_t place = 0; place < steps.count; ++place) {
    if (steps.times[place] != never && steps.times[place] > end_)
      undo_after(steps.links[place].slots[0], end_);
  }
}

}  // namespace carom
