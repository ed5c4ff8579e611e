#include "dynamics/ties/cluster.hpp"

#include <algorithm>

namespace carom {

World::Cluster::Cluster(World& world, const Touch& contact) : world_(world), time_(contact.event.time) {
  // The margin at a well's edge goes by the size of the scene.
  if (contact.event.target == target(EventType::pair, enter_well))
    least_coordinate_ = world.state_->scales.extent;
  add(contact.event);
  explore_up_to(members_.size());
}

void World::Cluster::complete() {
  while (explored_ < members_.size()) explore_up_to(members_.size());
}

double World::Cluster::tolerance(double reach, Vec2 one, Vec2 two) const {
  return world_.ties_.gap_when_touching(
      reach, std::max({largest_coordinate(one), largest_coordinate(two), least_coordinate_}));
}

void World::Cluster::explore_up_to(std::size_t count) {
  for (; explored_ < count; ++explored_) {
    const Member member = members_[explored_];
    if (is_disk(member)) {
      add_pairs_of(member);
      add_strings_of(member);
      add_walls_of(member);
      add_obstacles_of(member);
      continue;
    }
    const std::uint32_t wall = member - world_.state_->size();
    for (std::uint32_t disk = 0; disk < world_.state_->size(); ++disk) {
      if (!is_vacant(world_.bodies_[disk]) && touches_wall(disk, wall))
        add({time_, link_to(disk), disk, 0, target(EventType::wall, wall)});
    }
  }
}

void World::Cluster::add_member(Member member) {
  if (links_.try_emplace(member).second) members_.push_back(member);
}

// Fixed surfaces that have one normal there, as at a joint, are one.
void World::Cluster::add(const Event& event) {
  const Touch touch = world_.touch_of(event, time_);
  const auto is_surface = [](const Touch& one) { return !one.is_pair() && !one.is_free_wall(); };
  add_member(touch.event.disk);
  const bool is_known = any_of(touches_of(touch.event.disk), [&](std::uint32_t place) {
    const Touch& known = touches_[place];
    return known.event.rank_at_a_tie() == touch.event.rank_at_a_tie() ||
           (is_surface(known) && is_surface(touch) && dot(known.normal, touch.normal) > 1 - 0x1p-26);
  });
  if (is_known) return;
  add_member(second_of(touch));
  const auto place = static_cast<std::uint32_t>(touches_.size());
  touches_.push_back(touch);
  links_[touch.event.disk].push_back(place);
  if (second_of(touch) != touch.event.disk) links_[second_of(touch)].push_back(place);
}

void World::Cluster::add_pairs_of(std::uint32_t disk) {
  const Vec2 centre = position(disk);
  const auto consider = [&](Link link) {
    const std::uint32_t other = index_of(link);
    const double reach = world_.bodies_[disk].radius + world_.bodies_[other].radius;
    if (other == disk || reach == 0 || is_vacant(world_.bodies_[other])) return;
    const Vec2 place = position(other);
    const Vec2 offset = (place - centre) + world_.shifts_[image_of(link)];
    if (dot(offset, offset) > 4 * reach * reach) return;
    const double gap = length(offset) - reach;
    const double most = tolerance(reach, centre, place);
    const bool is_passing = gap < -2 * std::max(most, touching_tolerance(reach, 0));
    const KindRules& kinds = world_.kinds_;
    if (gap <= most && !is_passing &&
        (kinds.empty() ||
         kinds.meeting(kind_of(*world_.state_, disk), kind_of(*world_.state_, other)).collides))
      add({time_, link, disk, 0, target(EventType::pair)});
  };
  world_.for_each_neighbour(disk, consider);
}

void World::Cluster::add_strings_of(std::uint32_t disk) {
  for (const Bonds::End end : world_.bonds_.of(disk)) {
    if (is_vacant(world_.bodies_[end.other])) continue;
    const Bond& bond = world_.state_->surroundings.bonds[end.bond];
    const Vec2 far_end = end.other == disk ? bond.anchor : position(end.other);
    const double slack = bond.length - length(world_.nearest(far_end - position(disk)));
    if (slack <= tolerance(bond.length, position(disk), far_end)) add(world_.bond_event(disk, end));
  }
}

bool World::Cluster::touches_wall(std::uint32_t disk, std::uint32_t wall) const {
  const WallFlight flight = wall_flight(*world_.state_, wall);
  const Vec2 centre = position(disk);
  const double radius = world_.bodies_[disk].radius;
  // A point is kept a little way from a divider, and the tolerance covers that.
  const Vec2 extent{world_.state_->scales.extent, 0};
  return std::abs(centre[flight.axis] - flight.at(time_).place) <= radius + tolerance(radius, centre, extent);
}

void World::Cluster::add_walls_of(std::uint32_t disk) {
  const Box* box = world_.box_;
  for (std::uint32_t wall = 0; box != nullptr && wall < wall_count + box->dividers.size(); ++wall) {
    if ((wall >= wall_count || !box->periodic[wall / 2]) && touches_wall(disk, wall))
      add({time_, link_to(disk), disk, 0, target(EventType::wall, wall)});
  }
}

bool World::Cluster::touches_piece(std::uint32_t disk, std::uint32_t number) const {
  const Obstacles& obstacles = world_.obstacles_;
  const Piece& piece = obstacles[number];
  if (piece.traits != nullptr && piece.traits->absorbs) return false;
  // Whether a disk passes depends on its kind, side and speed.
  if (piece.sieve != nullptr)
    return world_.obstacle_event(disk, {&number, 1}).time <= world_.ties_.horizon(time_);
  const Vec2 centre = position(disk);
  const double overhang = overhang_of(obstacles.least_radius());
  if (const auto* face = std::get_if<Face>(&piece.surface)) {
    const double along = dot(centre - face->origin, face->along);
    return along >= -overhang && along <= face->length + overhang;
  }
  const auto* bow = std::get_if<Bow>(&piece.surface);
  return bow == nullptr || bow->bend.spans(centre - bow->bend.center, overhang);
}

// An end does not count beside a face that leads to it. A point is so near that the end's normal could have
// any direction, and would send it straight back from the joint of a straight wall.
void World::Cluster::add_obstacles_of(std::uint32_t disk) {
  const Obstacles& obstacles = world_.obstacles_;
  const Vec2 centre = position(disk);
  const double radius = world_.bodies_[disk].radius;
  std::vector<std::uint32_t> pieces;
  obstacles.find_near(centre, radius + tolerance(radius, centre), pieces);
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
