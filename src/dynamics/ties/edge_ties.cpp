// Pairs that share disks and meet the edges of their wells at one instant, taken together.
#include <algorithm>
#include <map>

#include "dynamics/world/world.hpp"
#include "physics/edge_impulses.hpp"

namespace carom {

// They are in the order of events, each from its lower disk. The disks that were asked go to
// `group_.examined`.
std::vector<Touch> World::edges_tied_to(const Event& event) {
  std::vector<Touch> touches{touch_of(event, event.time)};
  Touch as_a_contact = touches[0];  // whose window is that of rounding alone
  as_a_contact.event.target = target(EventType::pair);
  const double until = event.time + tie_window(as_a_contact, event.time);
  std::vector<std::uint32_t> disks{touches[0].event.disk, touches[0].other()};
  for (std::size_t next = 0; next < disks.size(); ++next) {
    const std::uint32_t disk = disks[next];
    for_each_neighbour(disk, [&](Link link) {
      const std::uint32_t other = index_of(link);
      const std::size_t place = std::find(disks.begin(), disks.end(), other) - disks.begin();
      if (place <= next || (next == 0 && place == 1)) return;
      const Event due = pair_event(disk, link);
      if (due.time > until || !meets_an_edge(due)) return;
      const Touch touch = touch_of(due, event.time);
      if (any_of(touches, [&](const Touch& known) {
            return known.event.rank_at_a_tie() == touch.event.rank_at_a_tie();
          }))
        return;
      if (place == disks.size()) disks.push_back(other);
      touches.push_back(touch);
    });
  }
  group_.examined.insert(group_.examined.end(), disks.begin(), disks.end());
  std::sort(touches.begin(), touches.end(),
            [](const Touch& one, const Touch& two) { return one.event < two.event; });
  return touches;
}

bool World::apply_tied_edges(const Event& event) {
  const std::vector<Touch> touches = edges_tied_to(event);
  if (touches.size() == 1) return false;
  std::map<std::uint32_t, std::uint32_t> places;
  std::vector<Rotor> bodies;
  const auto place_of = [&](std::uint32_t disk) {
    const auto [entry, is_new] = places.try_emplace(disk, std::uint32_t(bodies.size()));
    if (is_new) bodies.push_back({state_->flight(disk).at(event.time).velocity, {}, 0, bodies_[disk].mass});
    return entry->second;
  };
  std::vector<EdgeMeeting> meetings;
  meetings.reserve(touches.size());
  for (const Touch& touch : touches) {
    const bool outwards = touch.event.which() == leave_well;
    meetings.push_back({place_of(touch.event.disk), place_of(touch.other()),
                        outwards ? -touch.normal : touch.normal, step_at_edge(touch.event)});
  }
  // A pair that slides along its edge needs the hop that it gets alone.
  const auto goes_alone = [&](const EdgeMeeting& meeting) {
    const Vec2 velocity = bodies[meeting.first].velocity - bodies[meeting.second].velocity;
    return dot(velocity, meeting.normal) <= 0x1p-13 * length(velocity) ||
           bodies[meeting.first].mass + bodies[meeting.second].mass == infinite_mass;
  };
  if (any_of(meetings, goes_alone)) return false;
  const auto impulses = meet_edges(bodies, meetings);
  if (!impulses) return false;

  const std::uint64_t number = state_->totals.events() + 1;
  double flight = never;
  for (const auto& [disk, place] : places) {
    flight = std::min(flight, fly(disk, event.time));
    group_.changed.push_back(disk);
  }
  score(places.begin()->first,
        taxicab_length(bodies[meetings[0].first].velocity - bodies[meetings[0].second].velocity), flight);
  for (std::size_t index = 0; index < touches.size(); ++index) {
    const Event& meeting = touches[index].event;
    Body& one = bodies_[meeting.disk];
    Body& two = bodies_[index_of(meeting.other)];
    const Velocities before{one.velocity, two.velocity};
    const Vec2 offset = (two.position - one.position) + shifts_[image_of(meeting.other)];
    const Vec2 on_second = meetings[index].normal * (*impulses)[index].size;
    one.velocity = one.velocity - on_second / one.mass;
    two.velocity = two.velocity + on_second / two.mass;
    state_->totals.virial += dot(on_second, offset);
    ++state_->totals.grouped_contacts;
    ++state_->quiet_events;
    book_edge(meeting, (*impulses)[index].crosses);
    if (log_ == nullptr) continue;
    log_at_a_distance(meeting, offset, before, Collision::Rule::together);
    log_group(log_->size() - 1, number, nullptr);
  }
  for (const auto& [disk, place] : places) {
    if (has_table_) plan_flights(disk, disk);
  }
  return true;
}

}  // namespace carom
