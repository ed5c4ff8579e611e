#include "dynamics/ties/cluster.hpp"

#include <algorithm>

#include "dynamics/predict/predict.hpp"

namespace carom {

Cluster::Cluster(const World& world, const Contact& contact) : world_(world), time_(contact.event.time) {
  // The margin at a well's edge goes by the size of the scene.
  if (contact.event.is(enter_well)) least_coordinate_ = world.state().scales.extent;
  add(contact.event);
  explore_up_to(members_.size());
}

void Cluster::complete() {
  while (explored_ < members_.size()) explore_up_to(members_.size());
}

double Cluster::touching_gap(double reach, Vec2 one, Vec2 two) const {
  return world_.ties().gap_when_touching(
      reach, std::max({largest_coordinate(one), largest_coordinate(two), least_coordinate_}));
}

void Cluster::explore_up_to(std::size_t count) {
  for (; explored_ < count; ++explored_) {
    const Member member = members_[explored_];
    if (is_disk(member)) {
      add_pairs_of(member);
      add_strings_of(member);
      add_walls_of(member);
      add_obstacles_of(member);
      continue;
    }
    const std::uint32_t wall = member - world_.state().size();
    for (std::uint32_t disk = 0; disk < world_.state().size(); ++disk) {
      if (!is_vacant(world_.body(disk)) && touches_wall(disk, wall))
        add({time_, link_to(disk), disk, 0, target(EventType::wall, wall)});
    }
  }
}

void Cluster::add_member(Member member) {
  if (links_.try_emplace(member).second) members_.push_back(member);
}

// Fixed surfaces that have one normal there, as at a joint, are one.
void Cluster::add(const Event& event) {
  const Contact contact = contact_of(world_, event, time_);
  const auto is_surface = [](const Contact& one) { return !one.is_pair() && !one.is_free_wall(); };
  add_member(contact.event.disk);
  const bool is_known = any_of(contacts_of(contact.event.disk), [&](std::uint32_t place) {
    const Contact& known = contacts_[place];
    return known.event.rank_at_a_tie() == contact.event.rank_at_a_tie() ||
           (is_surface(known) && is_surface(contact) &&
            dot(known.normal, contact.normal) > 1 - tolerance::same_normal);
  });
  if (is_known) return;
  add_member(second_of(contact));
  const auto place = static_cast<std::uint32_t>(contacts_.size());
  contacts_.push_back(contact);
  links_[contact.event.disk].push_back(place);
  if (second_of(contact) != contact.event.disk) links_[second_of(contact)].push_back(place);
}

void Cluster::add_pairs_of(std::uint32_t disk) {
  const Vec2 centre = position(disk);
  const auto consider = [&](Link link) {
    const std::uint32_t other = index_of(link);
    const double reach = world_.body(disk).radius + world_.body(other).radius;
    if (other == disk || reach == 0 || is_vacant(world_.body(other))) return;
    const Vec2 place = position(other);
    const Vec2 offset = (place - centre) + world_.shifts()[image_of(link)];
    if (dot(offset, offset) > 4 * reach * reach) return;
    const double gap = length(offset) - reach;
    const double most = touching_gap(reach, centre, place);
    const bool is_passing = gap < -2 * std::max(most, touching_tolerance(reach, 0));
    if (gap <= most && !is_passing && world_.law_between(disk, other).collides)
      add({time_, link, disk, 0, target(EventType::pair)});
  };
  world_.for_each_neighbour(disk, consider);
}

void Cluster::add_strings_of(std::uint32_t disk) {
  for (const Bonds::End end : world_.bonds().of(disk)) {
    if (is_vacant(world_.body(end.other))) continue;
    const Bond& bond = world_.state().surroundings.bonds[end.bond];
    const Vec2 far_end = end.other == disk ? bond.anchor : position(end.other);
    const double slack = bond.length - length(world_.nearest(far_end - position(disk)));
    if (slack <= touching_gap(bond.length, position(disk), far_end)) add(bond_event(world_, disk, end));
  }
}

bool Cluster::touches_wall(std::uint32_t disk, std::uint32_t wall) const {
  const WallFlight flight = wall_flight(world_.state(), wall);
  const Vec2 centre = position(disk);
  const double radius = world_.body(disk).radius;
  // A point is kept a little way from a divider, and the tolerance covers that.
  const Vec2 extent{world_.state().scales.extent, 0};
  return std::abs(centre[flight.axis] - flight.at(time_).place) <=
         radius + touching_gap(radius, centre, extent);
}

void Cluster::add_walls_of(std::uint32_t disk) {
  const Box* box = world_.box();
  for (std::uint32_t wall = 0; box != nullptr && wall < wall_count + box->dividers.size(); ++wall) {
    if ((wall >= wall_count || !box->periodic[wall / 2]) && touches_wall(disk, wall))
      add({time_, link_to(disk), disk, 0, target(EventType::wall, wall)});
  }
}

bool Cluster::touches_piece(std::uint32_t disk, std::uint32_t number) const {
  const Obstacles& obstacles = world_.obstacles();
  const Piece& piece = obstacles[number];
  if (world_.law_at({time_, link_to(disk), disk, 0, target(EventType::obstacle, number)}).absorbs)
    return false;
  // Whether a disk passes depends on its kind, side and speed.
  if (piece.permeable != nullptr)
    return obstacle_event(world_, disk, {&number, 1}).time <= world_.ties().horizon(time_);
  const Vec2 centre = position(disk);
  const double overhang = overhang_of(obstacles.least_radius());
  if (const auto* face = std::get_if<FlatSurface>(&piece.surface)) {
    const double along = dot(centre - face->origin, face->along);
    return along >= -overhang && along <= face->length + overhang;
  }
  const auto* curved = std::get_if<ArcSurface>(&piece.surface);
  return curved == nullptr || curved->arc.spans(centre - curved->arc.center, overhang);
}

// An end does not count beside a face that leads to it. A point is so near that the end's normal could have
// any direction, and would send it straight back from the joint of a straight wall.
void Cluster::add_obstacles_of(std::uint32_t disk) {
  const Obstacles& obstacles = world_.obstacles();
  const Vec2 centre = position(disk);
  const double radius = world_.body(disk).radius;
  std::vector<std::uint32_t> pieces;
  obstacles.find_near(centre, radius + touching_gap(radius, centre), pieces);
  std::erase_if(pieces, [&](std::uint32_t piece) { return !touches_piece(disk, piece); });
  std::sort(pieces.begin(), pieces.end());
  for (const std::uint32_t piece : pieces) {
    const auto leads_to_it = [&](std::uint32_t face) {
      return !is_an_end(obstacles[face]) &&
             is_near(obstacles[face], std::get<Convex>(obstacles[piece].surface).center,
                     4 * obstacles.least_radius());
    };
    if (!is_an_end(obstacles[piece]) || !any_of(pieces, leads_to_it))
      add({time_, link_to(disk), disk, 0, target(EventType::obstacle, piece)});
  }
}

}  // namespace carom
