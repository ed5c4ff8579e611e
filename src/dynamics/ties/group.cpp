// A group is taken in rounds. In each, the contacts that are closing get their impulses at once, and those
// that this sets closing make the next. At a restitution of 1 these are the generalized reflections of Smith,
// Kaufman, Vouga, Tamstorf and Grinspun, ACM Trans. Graph. 31, 106 (2012).
#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "dynamics/ties/group.hpp"

namespace carom {
namespace {

// A contact that is at rest in exact arithmetic closes or opens by the rounding of the fastest. That must not
// decide whether it joins a round, or mirror images would differ.
constexpr double least_share_of_a_blow = 0x1p-34;

template <class Value>
void sort_uniquely(std::vector<Value>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace

void World::apply(const Event& event) {
  group_.examined.clear();
  group_.changed.clear();
  group_.free_walls.clear();
  if (!can_tie(event) || state_->jam_score >= jam_score_without_groups(*state_)) return apply_alone(event);
  bool is_resolved = false;
  if (event.target != target(EventType::pair, leave_well)) {
    Group group(*this, event);
    is_resolved = group.resolve();
    for (const Cluster::Member member : group.cluster().members()) {
      if (group.cluster().is_disk(member)) group_.examined.push_back(member);
    }
  }
  if (!is_resolved && meets_an_edge(event) && ties_.forms_groups()) is_resolved = apply_tied_edges(event);
  if (!is_resolved) return apply_alone(event);
  // The event's own disks may not have changed, but its prediction has been used up.
  for (const std::uint32_t disk :
       {std::min(event.disk, index_of(event.other)), std::max(event.disk, index_of(event.other))}) {
    if (bodies_[disk].time != event.time) {
      fly(disk, event.time);
      if (has_table_) plan_flights(disk, disk);
    }
    group_.changed.push_back(disk);
  }
  sort_uniquely(group_.changed);
  sort_uniquely(group_.free_walls);
}

World::Group::Group(World& world, const Event& event)
    : world_(world),
      state_(*world.state_),
      time_(event.time),
      cluster_(world, world.touch_of(event, event.time)) {}

// 0 unless it closes by more than rounding.
double World::Group::closing_speed(const Touch& touch) const {
  const Vec2 own = state_.flight(touch.event.disk).at(time_).velocity;
  const Vec2 other = world_.second_motion(touch, time_).velocity;
  const double speed = dot(own - other, touch.normal);
  return speed > 2 * rounding_share * (taxicab_length(own) + taxicab_length(other)) ? speed : 0;
}

// As the engines predict it.
double World::Group::due_time(const Touch& touch) const {
  const Event& event = touch.event;
  if (touch.is_bond() || touch.is_anchor()) {
    double first = never;
    for (const Bonds::End end : world_.bonds_.of(event.disk)) {
      const Event due = world_.bond_event(event.disk, end);
      if (due.target == event.target && due.other == event.other) first = std::min(first, due.time);
    }
    return first;
  }
  if (touch.is_pair()) {
    const Event due = world_.pair_event(event.disk, event.other);
    return due.target == event.target ? due.time : never;
  }
  const std::uint32_t which = event.which();
  return (event.type() == EventType::wall ? world_.wall_event(event.disk, which)
                                          : world_.obstacle_event(event.disk, {&which, 1}))
      .time;
}

// Two smooth walls of a box act along different axes, so their order cannot matter.
bool World::Group::has_another_due(double until) const {
  const Touch& first = touch(0);
  const auto is_fixed_wall = [](const Touch& one) {
    return one.event.type() == EventType::wall && !one.is_free_wall();
  };
  return any_of(std::span(cluster_.touches()).subspan(1), [&](const Touch& another) {
    const bool has_the_same_disks =
        another.event.disk == first.event.disk && another.other() == first.other();
    if (has_the_same_disks &&
        (first.is_pair() || (!world_.is_rough_ && is_fixed_wall(first) && is_fixed_wall(another))))
      return false;
    return due_time(another) <= until;
  });
}

bool World::Group::is_tied() {
  if (cluster_.touches().size() == 1) return false;
  if (world_.ties_.ties_all_that_touch()) {
    cluster_.complete();
    return true;
  }
  const double window = world_.tie_window(touch(0), time_);
  const bool shares_a_body = has_another_due(time_ + window);
  if (!shares_a_body && world_.time_since_last_event(touch(0).event, time_) > window) return false;
  cluster_.complete();
  return shares_a_body || has_another_due(world_.ties_.horizon(time_));
}

// A well whose range is the length of a straight row has no room for that row inside. In exact arithmetic its
// ends never get there, since their contacts stop them at the edge. But an edge is met a margin early.
bool World::Group::is_held_by_a_row() {
  const Event entry = touch(0).event;
  if (cluster_.touches_of(entry.disk).size() == 1 || cluster_.touches_of(index_of(entry.other)).size() == 1)
    return false;
  cluster_.complete();
  return has_another_due(time_ + world_.tie_window(touch(0), time_));
}

World::Group::Places World::Group::still_closing(Places candidates) const {
  sort_uniquely(candidates);
  std::erase_if(candidates, [&](std::uint32_t place) {
    return touch(place).event.target == target(EventType::pair, enter_well) ||
           closing_speed(touch(place)) <= least_closing_;
  });
  return candidates;
}

// The engine may have taken some contacts of this instant already, since they shared no disk. Those that they
// set closing wait for the rest of that first round.
World::Group::Places World::Group::first_round(Places& waiting) const {
  Places fresh;
  for (std::uint32_t place = 0; place < cluster_.touches().size(); ++place) {
    const Touch& one = touch(place);
    if (one.event.target == target(EventType::pair, enter_well)) continue;
    // One that is pressed shut is due without closing.
    if (closing_speed(one) <= least_closing_ && due_time(one) > world_.ties_.horizon(time_)) continue;
    const bool follows = world_.time_since_last_event(one.event, time_) <= world_.tie_window(one, time_);
    (follows ? waiting : fresh).push_back(place);
  }
  return fresh.empty() ? std::exchange(waiting, {}) : fresh;
}

// Into the sets of contacts that share bodies which can move, each in the order of events.
std::vector<World::Group::Places> World::Group::split(const Places& round) const {
  const auto comes_first = [&](std::uint32_t one, std::uint32_t two) {
    return touch(one).event < touch(two).event;
  };
  std::unordered_set<std::uint32_t> left(round.begin(), round.end());
  std::vector<Places> sets;
  for (const std::uint32_t seed : round) {
    if (left.erase(seed) == 0) continue;
    Places& set = sets.emplace_back(1, seed);
    for (std::size_t next = 0; next < set.size(); ++next) {
      const Touch& one = touch(set[next]);
      for (const Cluster::Member member : {one.event.disk, cluster_.second_of(one)}) {
        if (cluster_.is_disk(member) && world_.bodies_[member].mass == infinite_mass) continue;
        for (const std::uint32_t place : cluster_.touches_of(member)) {
          if (left.erase(place) > 0) set.push_back(place);
        }
      }
    }
    std::sort(set.begin(), set.end(), comes_first);
  }
  std::sort(sets.begin(), sets.end(),
            [&](const Places& one, const Places& two) { return comes_first(one[0], two[0]); });
  return sets;
}

// A contact that is thermal or may release energy, or that nothing can give way to.
bool World::Group::goes_alone(const Touch& touch) const {
  const Body& one = world_.bodies_[touch.event.disk];
  const Body& two = world_.bodies_[touch.other()];
  if (std::min({one.mass, two.mass, touch.surface.mass}) == infinite_mass) return true;
  if (touch.is_bond() || touch.is_anchor()) return false;
  return touch.is_pair() ? may_release(touch) : material_of(touch).temperature.has_value();
}

bool World::Group::may_release(const Touch& touch) const {
  if (world_.kinds_.empty()) return false;
  const Velocities velocities{state_.flight(touch.event.disk).at(time_).velocity,
                              world_.second_motion(touch, time_).velocity};
  const double energy = energy_along(touch.normal, velocities, world_.bodies_[touch.event.disk].mass,
                                     world_.bodies_[touch.other()].mass);
  return any_of(world_.kinds_.meeting(kind_of(state_, touch.event.disk), kind_of(state_, touch.other())).ways,
                [&](const KindRules::Way& way) {
                  const Reaction& reaction = state_.surroundings.reactions[way.reaction];
                  return reaction.release != 0 && can_react(reaction, energy, material_of(touch).restitution);
                });
}

void World::Group::note_changed(const Touch& touch) {
  GroupOutcome& outcome = world_.group_;
  outcome.changed.insert(outcome.changed.end(), {touch.event.disk, touch.other()});
  if (touch.is_free_wall()) outcome.free_walls.push_back(touch.event.which());
}

void World::Group::apply_in_turn(const Touch& touch) {
  world_.apply_alone(touch.event);
  note_changed(touch);
}

// Adds the contacts that may be closing after it to the candidates.
void World::Group::take_round(const Places& round, Places& candidates) {
  for (const Places& set : split(round)) {
    const auto special =
        std::find_if(set.begin(), set.end(), [&](std::uint32_t place) { return goes_alone(touch(place)); });
    if (special != set.end() || set.size() == 1 || !world_.ties_.forms_groups()) {
      apply_in_turn(touch(special != set.end() ? *special : set.front()));
    } else if (!apply_at_once(set)) {
      ++state_.totals.oversized_groups;
      apply_in_turn(touch(set.front()));
      // To fail again at each contact would be slow, so groups wait until the disks have come apart.
      state_.jam_score = std::max(state_.jam_score, jam_score_without_groups(state_) + 1024);
    }
    for (const std::uint32_t place : set) {
      for (const Cluster::Member member : {touch(place).event.disk, cluster_.second_of(touch(place))}) {
        const std::span<const std::uint32_t> next = cluster_.touches_of(member);
        candidates.insert(candidates.end(), next.begin(), next.end());
      }
    }
  }
}

// By default a contact that closes alone is left to the engine, which takes it at its own time. So is the
// rest of a long cascade, once it has repaid the search for the cluster, so that a run can be interrupted.
bool World::Group::resolve() {
  const bool enters_a_well = touch(0).event.target == target(EventType::pair, enter_well);
  if (!(enters_a_well ? is_held_by_a_row() : is_tied())) return false;
  for (const Touch& one : cluster_.touches())
    least_closing_ = std::max(least_closing_, least_share_of_a_blow * closing_speed(one));

  const std::uint64_t last_event = state_.totals.events() + 1024 + 4 * cluster_.touches().size();
  const std::size_t least_round = world_.ties_.ties_all_that_touch() ? 1 : 2;
  Places waiting;
  Places round = first_round(waiting);
  if (round.empty()) return false;
  do {
    take_round(round, waiting);
    round = still_closing(std::exchange(waiting, {}));
  } while (round.size() >= least_round && world_.ties_.forms_groups() &&
           state_.totals.events() < last_event && state_.jam_score < jam_score_without_groups(state_));
  return true;
}

}  // namespace carom
