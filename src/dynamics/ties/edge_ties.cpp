#include "dynamics/ties/group.hpp"

#include <algorithm>
#include <map>

#include "dynamics/apply/apply.hpp"
#include "dynamics/predict/predict.hpp"
#include "dynamics/state/jam.hpp"
#include "dynamics/ties/contact.hpp"
#include "physics/impulses.hpp"

namespace carom {
namespace {

// In the order of events.
std::vector<Contact> edges_tied_to(World& world, const Event& event) {
  std::vector<Contact> edges{contact_of(world, event, event.time)};
  Contact as_a_collision = edges[0];  // whose window is that of rounding alone
  as_a_collision.event.target = target(EventType::pair);
  const double until = event.time + tie_window(world, as_a_collision);
  std::vector<std::uint32_t> disks{edges[0].disk(), edges[0].other()};
  for (std::size_t next = 0; next < disks.size(); ++next) {
    const std::uint32_t disk = disks[next];
    world.for_each_neighbour(disk, [&](Link link) {
      const std::size_t place = std::find(disks.begin(), disks.end(), index_of(link)) - disks.begin();
      if (place <= next || (next == 0 && place == 1)) return;
      const Event due = pair_event(world, disk, link);
      if (due.time > until || !due.is_at_a_well_edge()) return;
      if (any_of(edges,
                 [&](const Contact& known) { return known.event.rank_at_a_tie() == due.rank_at_a_tie(); }))
        return;
      if (place == disks.size()) disks.push_back(index_of(link));
      edges.push_back(contact_of(world, due, event.time));
    });
  }
  std::vector<std::uint32_t>& examined = world.group_to_write().examined;
  examined.insert(examined.end(), disks.begin(), disks.end());
  std::sort(edges.begin(), edges.end(),
            [](const Contact& one, const Contact& two) { return one.event < two.event; });
  return edges;
}

Resolution resolve_tied_edge(const World& world, const Event& event, Vec2 normal,
                             const EdgeImpulse& impulse) {
  Resolution resolution(world, event, {});
  const Vec2 on_second = normal * impulse.size;
  resolution.bounce.after = {resolution.before.first - on_second / world.body(resolution.disk()).mass,
                             resolution.before.second + on_second / world.body(resolution.other()).mass};
  resolution.bounce.virial = dot(on_second, resolution.offset);
  resolution.is_grouped = true;
  set_side_of_edge(world, resolution, impulse.crosses);
  return resolution;
}

}  // namespace

bool apply_tied_edges(World& world, const Event& event) {
  const std::vector<Contact> edges = edges_tied_to(world, event);
  if (edges.size() == 1) return false;
  std::map<std::uint32_t, std::uint32_t> places;
  std::vector<ContactBody> bodies;
  const auto place_of = [&](std::uint32_t disk) {
    const auto [entry, is_new] = places.try_emplace(disk, std::uint32_t(bodies.size()));
    if (is_new)
      bodies.push_back({motion_of(world.state(), disk, event.time).velocity, {}, 0, world.body(disk).mass});
    return entry->second;
  };
  std::vector<EdgeMeeting> meetings;
  meetings.reserve(edges.size());
  for (const Contact& edge : edges) {
    meetings.push_back({place_of(edge.disk()), place_of(edge.other()),
                        edge.event.is(leave_well) ? -edge.normal : edge.normal,
                        step_at_edge(world, edge.event)});
  }
  const auto velocity_of = [&](const EdgeMeeting& meeting) {
    return bodies[meeting.first].velocity - bodies[meeting.second].velocity;
  };
  // A pair that slides along its edge needs the hop that it gets alone.
  const auto goes_alone = [&](const EdgeMeeting& meeting) {
    return dot(velocity_of(meeting), meeting.normal) <=
               tolerance::sliding_along_an_edge * length(velocity_of(meeting)) ||
           bodies[meeting.first].mass + bodies[meeting.second].mass == infinite_mass;
  };
  if (any_of(meetings, goes_alone)) return false;
  const auto impulses = meet_edges(bodies, meetings);
  if (!impulses) return false;

  const std::uint64_t number = world.state().totals.events() + 1;
  const std::size_t first_entry = world.log() == nullptr ? 0 : world.log()->size();
  double flight = never;
  for (const auto& [disk, place] : places) {
    flight = std::min(flight, arrive(world, disk, event.time));
    world.group_to_write().changed.push_back(disk);
  }
  score_for_jam(world.state_to_write(), places.begin()->first, taxicab_length(velocity_of(meetings[0])),
                flight);
  for (std::size_t index = 0; index < edges.size(); ++index)
    book(world, resolve_tied_edge(world, edges[index].event, meetings[index].normal, (*impulses)[index]));
  if (world.log() != nullptr) log_group(world, first_entry, number, nullptr);
  return true;
}

}  // namespace carom
