#include "parallel/border.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "base/xxhash.hpp"
#include "dynamics/state/flights.hpp"

namespace carom {

Border::Border(const Layout& layout, std::uint32_t tile, Subset& disks)
    : layout_(layout), disks_(disks), lent_(layout.size()), borrowed_(layout.size()) {
  const State& state = disks.state;
  std::vector<std::uint32_t> holders;
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const Vec2 position = motion_of(state, disk).position;
    layout.find_holders(position, state.bodies[disk].radius, holders);
    if (holders.size() == 1) continue;
    const std::uint32_t owner = layout.owner(position);
    const std::uint32_t slot = slots_.add(disk);
    shared_.push_back(
        {.crossings_at_start = state.tags[disk].crossings, .disk = disk, .is_own = owner == tile});
    if (owner != tile) {
      ghosts_.add(disk);
      borrowed_[owner].push_back(slot);
    }
    for (const std::uint32_t holder : holders) {
      if (owner == tile && holder != tile) lent_[holder].push_back(slot);
    }
  }
  follow_all(state.clock.now);
}

void Border::extend_path(Shared& shared, Vec2 position) {
  const Bounds& box = layout_.grid().box;
  for (int axis = 0; axis < 2; ++axis) {
    const auto crossed =
        static_cast<std::int32_t>(static_cast<std::uint32_t>(disks_.state.tags[shared.disk].crossings[axis]) -
                                  static_cast<std::uint32_t>(shared.crossings_at_start[axis]));
    position[axis] += crossed * (box.max[axis] - box.min[axis]);
  }
  shared.path = merged(shared.path, square_around(position, disks_.state.bodies[shared.disk].radius));
  shared_paths_ = merged(shared_paths_, shared.path);
}

void Border::follow(std::uint32_t disk, const Body& body, bool met_an_own_disk) {
  if (!is_shared(disk)) return follow_inner(body);
  steps_.push_back({body, hash_columns(disks_.state, disk, 0), disk, slots_.place_of(disk), met_an_own_disk});
  if (steps_.size() == steps_per_batch) catch_up();
}

void Border::depend_on(std::uint32_t disk, double time) {
  if (owns(disk)) return;
  Shared& ghost = shared_[slots_.place_of(disk)];
  ghost.met_an_own_disk = true;
  extend_path(ghost, motion_of(disks_.state, disk, time).position);
}

void Border::catch_up() {
  for (Step& step : steps_) {
    prefetch(&shared_[step.slot]);
    prefetch(&shared_[step.slot].is_own);
    prefetch(&disks_.state.tags[step.disk]);
    step.body.partner = disks_.outer_link(step.body.partner);
  }
  for (const Step& step : steps_) {
    Shared& shared = shared_[step.slot];
    shared.history =
        XXH64(&step.body, offsetof(Body, radius), shared.history + step.body.partner + step.hash_of_columns);
    shared.met_an_own_disk |= step.met_an_own_disk;
    if (shared.is_own) extend_path(shared, step.body.position);
  }
  steps_.clear();
}

void Border::follow_all(double now) {
  catch_up();
  const State& state = disks_.state;
  Bounds inner = inner_paths_;
  for (std::uint32_t disk = 0; disk < state.size(); ++disk) {
    const Body& body = state.bodies[disk];
    const Vec2 position = motion_of(state, disk, now).position;
    if (!slots_.has(disk)) {
      inner = merged(inner, square_around(position, body.radius));
    } else if (Shared& shared = shared_[slots_.place_of(disk)]; shared.is_own) {
      extend_path(shared, position);
    }
  }
  inner_paths_ = inner;
}

std::vector<GhostUpdate> Border::ghost_updates(std::uint32_t to) const {
  std::vector<GhostUpdate> updates;
  updates.reserve(lent_[to].size());
  const std::vector<std::uint32_t>& lent = lent_[to];
  for (std::size_t next = 0; next < lent.size(); ++next) {
    constexpr std::size_t ahead = 16;
    const std::uint32_t soon = shared_[lent[std::min(next + ahead, lent.size() - 1)]].disk;
    prefetch(&disks_.state.bodies[soon]);
    prefetch(&disks_.state.tags[soon]);
    const Shared& shared = shared_[lent[next]];
    updates.push_back({disks_.record(shared.disk), shared.history, shared.path});
  }
  return updates;
}

double Border::update_ghosts(std::uint32_t from, std::span<const GhostUpdate> updates,
                             std::vector<std::uint32_t>& corrected) {
  const Bounds mine = territory();
  double slack = never;
  for (std::size_t place = 0; place < updates.size(); ++place) {
    const GhostUpdate& truth = updates[place];
    Shared& copy = shared_[borrowed_[from].at(place)];
    const bool met_an_own_disk = std::exchange(copy.met_an_own_disk, false);
    if (copy.history == truth.history) continue;
    slack = std::min(slack, met_an_own_disk ? 0 : layout_.gap(truth.path, mine));
    copy.history = truth.history;
    disks_.replace(copy.disk, truth);
    corrected.push_back(copy.disk);
  }
  return slack;
}

double Border::distance_of_the_unseen(std::uint32_t from, const Bounds& territory) const {
  const double overall = layout_.gap(this->territory(), territory);
  if (overall > layout_.grid().halo) return overall;
  double nearest = layout_.gap(inner_paths_, territory);
  auto next_lent = lent_[from].begin();
  for (std::uint32_t slot = 0; slot < shared_.size(); ++slot) {
    if (next_lent != lent_[from].end() && *next_lent == slot) {
      ++next_lent;
    } else if (shared_[slot].is_own) {
      nearest = std::min(nearest, layout_.gap(shared_[slot].path, territory));
    }
  }
  return nearest;
}

}  // namespace carom
