#include "dynamics/ties/group.hpp"

#include <algorithm>
#include <unordered_set>

#include "dynamics/apply/apply.hpp"
#include "dynamics/predict/predict.hpp"
#include "dynamics/state/jam.hpp"

namespace carom {
namespace {

// As the engines predict it.
double due_time(const World& world, const Contact& contact) {
  const Event& event = contact.event;
  if (contact.is_string()) {
    double first = never;
    for (const Bonds::End end : world.bonds().of(event.disk)) {
      const Event due = bond_event(world, event.disk, end);
      if (due.target == event.target && due.other == event.other) first = std::min(first, due.time);
    }
    return first;
  }
  if (contact.is_pair()) {
    const Event due = pair_event(world, event.disk, event.other);
    return due.target == event.target ? due.time : never;
  }
  const std::uint32_t which = event.which();
  return (event.type() == EventType::wall ? wall_event(world, event.disk, which)
                                          : obstacle_event(world, event.disk, {&which, 1}))
      .time;
}

}  // namespace

// Two smooth walls of a box act along different axes, so their order cannot matter.
bool Group::has_another_due(double until) const {
  const Contact& first = contact(0);
  const auto is_fixed_wall = [](const Contact& one) {
    return one.event.type() == EventType::wall && !one.is_free_wall();
  };
  return any_of(std::span(cluster_.contacts()).subspan(1), [&](const Contact& another) {
    const bool has_the_same_disks =
        another.event.disk == first.event.disk && another.other() == first.other();
    if (has_the_same_disks && (first.is_pair() || (!world_.features().has_any(feature_sets::friction) &&
                                                   is_fixed_wall(first) && is_fixed_wall(another))))
      return false;
    return due_time(world_, another) <= until;
  });
}

bool Group::is_tied() {
  if (cluster_.contacts().size() == 1) return false;
  if (world_.ties().ties_all_that_touch()) {
    cluster_.complete();
    return true;
  }
  const double window = tie_window(world_, contact(0));
  const bool shares_a_body = has_another_due(time_ + window);
  if (!shares_a_body && time_since_last_event(world_, contact(0)) > window) return false;
  cluster_.complete();
  return shares_a_body || has_another_due(world_.ties().horizon(time_));
}

// A well whose range is the length of a straight row has no room for that row inside. In exact arithmetic its
// ends never get there, since their contacts stop them at the edge. But an edge is met a margin early.
bool Group::is_held_by_a_row() {
  const Event entry = contact(0).event;
  if (cluster_.contacts_of(entry.disk).size() == 1 || cluster_.contacts_of(entry.other_disk()).size() == 1)
    return false;
  cluster_.complete();
  return has_another_due(time_ + tie_window(world_, contact(0)));
}

Group::Places Group::still_closing(Places candidates) const {
  sort_uniquely(candidates);
  std::erase_if(candidates, [&](std::uint32_t place) {
    return contact(place).event.is(enter_well) || closing_speed(world_, contact(place)) <= least_closing_;
  });
  return candidates;
}

// The engine may have taken some contacts of this instant already, since they shared no disk. Those that they
// set closing wait for the rest of that first round.
Group::Places Group::first_round(Places& waiting) const {
  Places fresh;
  for (std::uint32_t place = 0; place < cluster_.contacts().size(); ++place) {
    const Contact& one = contact(place);
    if (one.event.is(enter_well)) continue;
    // One that is pressed shut is due without closing.
    if (closing_speed(world_, one) <= least_closing_ && due_time(world_, one) > world_.ties().horizon(time_))
      continue;
    const bool follows = time_since_last_event(world_, one) <= tie_window(world_, one);
    (follows ? waiting : fresh).push_back(place);
  }
  return fresh.empty() ? std::exchange(waiting, {}) : fresh;
}

// Into the sets of contacts that share bodies which can move, each in the order of events.
std::vector<Group::Places> Group::split(const Places& round) const {
  const auto comes_first = [&](std::uint32_t one, std::uint32_t two) {
    return contact(one).event < contact(two).event;
  };
  std::unordered_set<std::uint32_t> left(round.begin(), round.end());
  std::vector<Places> sets;
  for (const std::uint32_t seed : round) {
    if (left.erase(seed) == 0) continue;
    Places& set = sets.emplace_back(1, seed);
    for (std::size_t next = 0; next < set.size(); ++next) {
      const Contact& one = contact(set[next]);
      for (const Cluster::Member member : {one.event.disk, cluster_.second_of(one)}) {
        if (cluster_.is_disk(member) && world_.body(member).mass == infinite_mass) continue;
        for (const std::uint32_t place : cluster_.contacts_of(member)) {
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

void Group::note_changed(const Contact& contact) {
  GroupOutcome& outcome = world_.group_to_write();
  outcome.changed.insert(outcome.changed.end(), {contact.disk(), contact.other()});
  if (contact.is_free_wall()) outcome.free_walls.push_back(contact.event.which());
}

// All at once if that can be done. Otherwise one contact goes alone, and the rest wait for the next round.
void Group::take_set(const Places& set) {
  std::vector<Contact> contacts;
  contacts.reserve(set.size());
  for (const std::uint32_t place : set) contacts.push_back(contact(place));
  const auto special = std::find_if(contacts.begin(), contacts.end(),
                                    [&](const Contact& one) { return must_go_alone(world_, one); });
  if (special != contacts.end() || set.size() == 1 || !world_.ties().forms_groups()) {
    const Contact& lone = special != contacts.end() ? *special : contacts.front();
    apply_alone(world_, lone.event);
    return note_changed(lone);
  }
  for (const Contact& one : contacts) note_changed(one);
  if (bounce_at_once(world_, contacts)) return;
  apply_alone(world_, contacts.front().event);
  // To fail again at each contact would be slow, so groups wait until the disks have come apart.
  State& state = world_.state_to_write();
  ++state.totals.oversized_groups;
  state.jam_score = std::max(state.jam_score, jam_score_without_groups(state) + 1024);
}

// By default a contact that closes alone is left to the engine, which takes it at its own time. So is the
// rest of a long cascade, once it has repaid the search for the cluster, so that a run can be interrupted.
bool Group::apply() {
  const bool enters_a_well = contact(0).event.is(enter_well);
  if (!(enters_a_well ? is_held_by_a_row() : is_tied())) return false;
  for (const Contact& one : cluster_.contacts())
    least_closing_ = std::max(least_closing_, tolerance::least_share_of_a_blow * closing_speed(world_, one));

  const std::uint64_t last_event = world_.state().totals.events() + 1024 + 4 * cluster_.contacts().size();
  const std::size_t least_round = world_.ties().ties_all_that_touch() ? 1 : 2;
  Places waiting;
  Places round = first_round(waiting);
  if (round.empty()) return false;
  do {
    for (const Places& set : split(round)) {
      take_set(set);
      for (const std::uint32_t place : set) {  // any contact of the same bodies may be closing now
        for (const Cluster::Member member : {contact(place).disk(), cluster_.second_of(contact(place))}) {
          const std::span<const std::uint32_t> next = cluster_.contacts_of(member);
          waiting.insert(waiting.end(), next.begin(), next.end());
        }
      }
    }
    round = still_closing(std::exchange(waiting, {}));
  } while (round.size() >= least_round && world_.ties().forms_groups() &&
           world_.state().totals.events() < last_event &&
           world_.state().jam_score < jam_score_without_groups(world_.state()));
  return true;
}

}  // namespace carom
