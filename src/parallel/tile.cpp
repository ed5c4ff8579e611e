#include "parallel/tile.hpp"

#include <chrono>
#include <utility>

#include "base/tolerances.hpp"
#include "dynamics/epochs/epochs.hpp"
#include "dynamics/state/jam.hpp"
#include "dynamics/ties/ties.hpp"

namespace carom {

Tile::Tile(Layout layout, std::uint32_t number, Subset disks, const std::string& instruction_set)
    : layout_(std::move(layout)), number_(number), disks_(std::move(disks)) {
  disks_.link_partners();
  engine_ = make_fast_engine(world_, {.simd = instruction_set, .hook = this});
}

Pace Tile::advance(const Window& window) {
  constexpr std::uint64_t steps = 1U << 13U;
  const std::uint64_t most_work = 32 * (std::uint64_t{disks_.state.size()} + 64);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  start_ = window.start;
  is_journaled_ = window.is_journaled;
  while (!has_arrived_) {
    if (tally_.work > most_work) return Pace::overwhelmed;
    if (std::chrono::steady_clock::now() > deadline) return Pace::on_the_way;
    has_arrived_ = engine_->advance({window.end, steps, steps}).arrived;
    if (has_arrived_) border_.follow_all(window.end);
  }
  return Pace::arrived;
}

void Tile::apply(const Event& event) {
  const std::uint32_t other = index_of(event.other);
  if (border_.is_shared(event.disk) || border_.is_shared(other)) return apply_at_border(event);
  if (has_hard_disks_) {
    apply_to_hard_disks(world_, event);
  } else {
    apply_alone(world_, event);
  }
  border_.follow_inner(world_.body(event.disk));
  border_.follow_inner(world_.body(other));
  tally(event, true);
}

[[gnu::flatten]] bool Tile::survey(const Collisions& collisions, std::span<Share> shares) {
  if (is_journaled_) return false;
  for (std::size_t place = 0; place < shares.size(); ++place) {
    border_.fetch(collisions.disks[place]);
    border_.fetch(collisions.others[place]);
  }
  const Vec2 gravity = world_.gravity();
  Bounds paths = empty_bounds;
  for (std::size_t place = 0; place < shares.size(); ++place) {
    const double time = collisions.times[place];
    const std::uint32_t disk = collisions.disks[place];
    const std::uint32_t other = collisions.others[place];
    if (time == never || disk == other) continue;
    if (border_.is_shared(disk) || border_.is_shared(other)) {
      shares[place] = border_.owns(disk) ? Share::counted : Share::uncounted;
      continue;
    }
    shares[place] = Share::inner;
    for (const Body& body : collisions.before[place])
      paths = merged(paths, square_around(motion_at(body, time, gravity).position, body.radius));
  }
  border_.cover_inner(paths);
  return true;
}

void Tile::follow_shared(std::array<std::uint32_t, 2> disks, std::array<const Body*, 2> after) {
  border_.follow(disks[0], *after[0], border_.owns(disks[1]));
  border_.follow(disks[1], *after[1], border_.owns(disks[0]));
}

void Tile::count(std::uint64_t counted, std::uint64_t uncounted, double last_counted) {
  tally_.work += counted + uncounted;
  if (counted == 0) return;
  tally_.jam_score -= std::min(tally_.jam_score, counted * jam_relief);
  tally_.last_event = tally_.last_collision = last_counted;
  quiet_times_.clear();
}

void Tile::apply_at_border(const Event& event) {
  const std::uint32_t other = index_of(event.other);
  const bool is_counted = border_.owns(std::min(event.disk, other));
  if (event.type() == EventType::clock) border_.catch_up();
  if (!is_counted) std::swap(disks_.state.totals, uncounted_);
  apply_alone(world_, event);
  if (!is_counted) std::swap(disks_.state.totals, uncounted_);
  border_.follow(event.disk, border_.owns(other));
  if (other != event.disk) border_.follow(other, border_.owns(event.disk));
  tally(event, is_counted);
}

// Whether an own disk's contact is one of a group can depend on any disk that a chain of touching disks links
// to it. So all of those count as having met it, and as part of the territory, which no disk whose path the
// tile does not know may come near.
void Tile::apply_with_ties(const Event& event) {
  const bool is_counted = border_.owns(std::min(event.disk, index_of(event.other)));
  if (!is_counted) std::swap(disks_.state.totals, uncounted_);
  carom::apply_with_ties(world_, event);
  if (!is_counted) std::swap(disks_.state.totals, uncounted_);
  const GroupOutcome& group = world_.group();
  const std::array pair{event.disk, index_of(event.other)};
  const std::span<const std::uint32_t> of_the_event(pair.data(), pair[0] == pair[1] ? 1 : 2);
  const auto examined = group.examined.empty() ? of_the_event : std::span(group.examined);
  const bool has_own = any_of(examined, [&](std::uint32_t disk) { return border_.owns(disk); });
  for (const std::uint32_t disk : examined) {
    if (has_own) border_.depend_on(disk, event.time);
  }
  for (const std::uint32_t disk : group.changed.empty() ? of_the_event : std::span(group.changed))
    border_.follow(disk, has_own);
  tally_.groups += group.changed.empty() ? 0 : 1;
  tally_.work += group.changed.size();
  tally(event, is_counted);
}

void Tile::tally(const Event& event, bool is_counted) {
  ++tally_.work;
  if (is_journaled_) {
    while (!journal_.empty() && !journal_.back().is_counted && journal_.back().event.time < event.time)
      journal_.pop_back();
    journal_.push_back(
        {{event.time, disks_.outer_link(event.other), disks_.index(event.disk), 0, event.target},
         is_counted});
  }
  const bool is_sign_of_a_jam = std::exchange(disks_.state.jam_score, 0) > 0;
  if (!is_counted) return;
  if (is_sign_of_a_jam) {
    ++tally_.signs_of_a_jam;
    ++tally_.jam_score;
  } else if (event.type() != EventType::clock) {
    tally_.jam_score -= std::min(tally_.jam_score, jam_relief);
  }
  tally_.last_event = event.time;
  if (event.target == target(EventType::pair)) {
    tally_.last_collision = event.time;
    quiet_times_.clear();
  } else {
    quiet_times_.push_back(event.time);
  }
}

void Tile::update_ghosts(std::uint32_t from, std::span<const GhostUpdate> updates) {
  tally_.slack = std::min(tally_.slack, border_.update_ghosts(from, updates, corrected_));
}

WindowTally Tile::judge(const Window& window, std::span<const Bounds> territories) {
  WindowTally tally = tally_;
  tally.totals = disks_.state.totals;
  for (std::uint32_t tile = 0; tile < territories.size(); ++tile) {
    if (tile != number_)
      tally.slack = std::min(tally.slack, border_.distance_of_the_unseen(tile, territories[tile]));
  }
  // A path is recorded only at its events. Between two that are t apart, gravity bends it by up to g t² / 8.
  // Wells act beyond a disk's rim, by `zones` for a pair.
  const double duration = window.end - window.start;
  const Scales& scales = disks_.state.scales;
  const double bend = taxicab_length(world_.gravity()) * duration * duration / 8;
  const double zones = 2 * (world_.range() - 1) * layout_.grid().largest_radius;
  tally.slack -=
      2 * bend + zones + tolerance::territory_touch_margin * scales.length +
      tolerance::territory_rounding * std::max(scales.extent, largest_coordinate(layout_.grid().box));
  return tally;
}

std::uint64_t Tile::quiet_events_from(double time) const {
  return quiet_times_.end() - std::lower_bound(quiet_times_.begin(), quiet_times_.end(), time);
}

Journal Tile::end_window() {
  engine_->notice_replaced(corrected_);
  has_arrived_ = false;
  disks_.state.totals = {};
  tally_ = {};
  quiet_times_.clear();
  corrected_.clear();
  return std::exchange(journal_, {});
}

void Tile::begin_epoch(double length, const Scales& scales) {
  State& state = disks_.state;
  move_origin(state, length, state.clock.epoch_start + length);
  state.clock.epoch_length = length;
  state.scales = scales;
  engine_->begin_epoch();
}

}  // namespace carom
