#include "fast/cells/giants.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/shapes.hpp"

namespace carom {
namespace {

// Rough costs, in units of testing one neighbour.
constexpr std::uint64_t cost_of_a_mark = 3;
constexpr std::uint64_t cost_of_an_arrival = 3;
constexpr std::uint64_t scanned_per_neighbour = 12;
constexpr std::uint64_t disks_per_cost = 2;  // of those in the cells of a new shell, most of which miss it
constexpr double skin_step = 1.5;

struct Stay {
  double from = never;
  double until = never;
};

// When a flight r + v t is within `reach` of the origin: the two roots of time_to_contact()'s equation.
Stay stay_within(Vec2 offset, Vec2 velocity, double reach) {
  const double speed_squared = dot(velocity, velocity);
  const bool is_within = dot(offset, offset) <= reach * reach;
  const double miss = cross(offset, velocity);
  const double discriminant = speed_squared * reach * reach - miss * miss;
  if (discriminant <= 0) return {is_within ? 0 : never, never};
  const double closing = -dot(offset, velocity);
  const double root = std::sqrt(discriminant);
  return {is_within ? 0 : (closing - root) / speed_squared, (closing + root) / speed_squared};
}

}  // namespace

Giants::Giants(Predictor& predictor, const CellGrid& grid, const CellTable& disks, const Method& method)
    : predictor_(predictor), grid_(grid), disks_(disks), thickest_skin_(method.width) {
  for (std::uint32_t disk = 0; disk < world_.state().size(); ++disk) {
    if (predictor.bodies[disk].radius <= method.small_radius) continue;
    Giant& giant = giants_.emplace_back();
    giant.disk = disk;
    giant.is_listing = predictor.bodies[disk].radius > method.largest_radius;
    (giant.is_listing ? have_listing_ : have_scanning_) = true;
  }
  if (giants_.empty()) return;
  listing_.reset(have_listing_ ? grid.size() : 0);
  has_listing_.resize(listing_.size());
  scanning_.reset(have_scanning_ ? grid.size() : 0);
  had_image_.resize(scanning_.size());
  numbers_.resize(world_.state().size(), most_giants);
  for (Giant& giant : giants_) {
    numbers_[giant.disk] = static_cast<std::uint32_t>(&giant - giants_.data());
    giant.skin = method.width / 8;
    place(giant);
  }
}

void Giants::begin_round() {
  for (Giant& giant : giants_) {
    giant.neighbours.clear();
    predict(giant);
  }
}

void Giants::test_cells() {
  for (Giant& giant : giants_) {
    if (giant.is_listing) continue;
    read_marked_cells(giant);
    scan(giant);
  }
}

// A thicker skin means more neighbours, and a thinner one more new shells. It is tuned here and in exit()
// until the two cost about the same.
void Giants::after_event(std::uint32_t giant_disk, bool jumped) {
  Giant& giant = giant_of(giant_disk);
  const bool is_too_thick = giant.work > 3 * giant.cost_of_a_shell && giant.skin > skin_step * thinnest_skin_;
  if (is_too_thick) giant.skin /= skin_step;
  if (jumped || is_too_thick) return renew(giant);
  predict(giant);
  if (giant.is_listing) return test_neighbours(giant);
  scan(giant);
}

void Giants::exit(std::uint32_t disk, std::uint32_t which) {
  // If the shell has been replaced since this arrival was predicted, a later one was predicted then.
  if (which >= first_arrival) return approach(disk, which - first_arrival, false);
  Giant& giant = giant_of(disk);
  if (2 * giant.work < giant.cost_of_a_shell) giant.skin = std::min(giant.skin * skin_step, thickest_skin_);
  renew(giant);
}

void Giants::look_around(std::uint32_t disk, std::size_t cell, std::size_t from) {
  const std::size_t known = from != cell && has_listing_[from] ? listing_.append(from, found_, 0, 0) : 0;
  const std::size_t count = listing_.append(cell, found_, known, 0);
  const Link* const first = found_.data();
  for (const Link found : std::span(first + known, first + count)) {
    if (std::find(first, first + known, found) == first + known) approach(disk, found, true);
  }
}

// Gives the giant a shell where it is now, and moves its marks.
void Giants::place(Giant& giant) {
  CellTable& table = giant.is_listing ? listing_ : scanning_;
  for (const auto& [cell, link, back] : giant.marks) {
    table.remove(cell, link);
    if (giant.is_listing) has_listing_[cell] = listing_.count(cell) > 0;
  }
  giant.marks.clear();
  giant.has_images = false;

  const Body& body = predictor_.bodies[giant.disk];
  const auto [position, velocity] = predictor_.motion_now(giant.disk);
  const double speed = length(velocity);
  // A heavy giant will go on as it does, so its shell is put ahead of it.
  giant.shell = {speed > 0 ? position + velocity * (0.5 * giant.skin / speed) : position,
                 body.radius + giant.skin};
  const auto [low, high] = square_around(giant.shell.center, giant.shell.reach);
  const Bounds& box = grid_.box();
  giant.is_at_a_side = low.x <= box.min.x || low.y <= box.min.y || high.x >= box.max.x || high.y >= box.max.y;
  giant.work = 0;
  giant.pieces.clear();
  world_.obstacles().find_near(giant.shell.center, giant.shell.reach, giant.pieces);

  for (const PeriodicImage image : world_.images()) {
    const Link link = link_to(giant.is_listing ? numbers_[giant.disk] : giant.disk, image);
    cells_.clear();
    grid_.find_ring(giant.shell.center + world_.shifts()[image],
                    predictor_.has_deep_overlaps ? 0 : body.radius - giant.skin, giant.shell.reach, cells_);
    for (const std::size_t cell : cells_) giant.marks.push_back({cell, link, opposite(image)});
    giant.has_images = giant.has_images || (image != 0 && !cells_.empty());
  }
  find_peers(giant);
  giant.cost_of_a_shell = cost_of_a_mark * giant.marks.size();
  for (const auto& [cell, link, back] : giant.marks) {
    table.add(cell, link);
    if (giant.is_listing) {
      has_listing_[cell] = true;
    } else if (image_of(link) != 0) {
      had_image_[cell] = true;
    }
  }
}

// Two giants that can touch have both marked the cell where they would.
void Giants::find_peers(Giant& giant) {
  std::size_t count = 0;
  if (have_scanning_) {
    for (const Mark& mark : giant.marks) count = scanning_.append(mark.cell, found_, count, 0);
    for (Link& link : std::span(found_.data(), count)) link = link_to(numbers_[index_of(link)], image_mask);
  }
  for (const Mark& mark : giant.marks) {
    if (has_listing(mark.cell)) count = listing_.append(mark.cell, found_, count, image_mask);
  }
  Link* const first = found_.data();
  std::sort(first, first + count);
  giant.peers.clear();
  for (const Link found : std::span(first, std::unique(first, first + count))) {
    Giant& peer = giants_[index_of(found)];
    for (const PeriodicImage image : world_.images()) {
      if (!touch(giant.shell, peer.shell, world_.shifts()[image])) continue;
      giant.peers.push_back(link_to(peer.disk, image));
      if (image != 0) giant.has_images = peer.has_images = true;
      const Link back = link_to(giant.disk, opposite(image));
      if (std::find(peer.peers.begin(), peer.peers.end(), back) == peer.peers.end())
        peer.peers.push_back(back);
    }
  }
}

void Giants::renew(Giant& giant) {
  place(giant);
  giant.neighbours.clear();
  predict(giant);
  if (giant.is_listing) {
    for (const auto& [cell, to_giant, back] : giant.marks) {
      const std::size_t count = disks_.append(cell, found_, 0, 0);
      giant.cost_of_a_shell += count / disks_per_cost;
      for (const Link link : std::span(found_.data(), count)) approach(index_of(link), to_giant, true);
    }
  } else {
    read_marked_cells(giant);
    scan(giant);
  }
  giant.work = 0;
}

void Giants::test_neighbours(Giant& giant) {
  std::erase_if(giant.neighbours, [&](const Neighbour& neighbour) {
    return neighbour.until < predictor_.now ||
           predictor_.calendar.has_changed(index_of(neighbour.link), neighbour.stamp);
  });
  for (const Neighbour& neighbour : giant.neighbours) test_pair(giant.disk, neighbour.link);
  giant.work += giant.neighbours.size();
}

void Giants::read_marked_cells(Giant& giant) {
  const std::size_t count = disks_.append_all(found_, 0, [&](auto append) {
    for (const Mark& mark : giant.marks) append(mark.cell, mark.back);
  });
  giant.scanned.assign(found_.data(), found_.data() + count);
  giant.most_scanned = count + count / 4 + widest_vector;
}

void Giants::add_to_scans(std::uint32_t disk, std::size_t cell) {
  const std::size_t count = scanning_.append(cell, found_, 0, 0);
  for (const Link link : std::span(found_.data(), count)) {
    Giant& giant = giant_of(index_of(link));
    if (giant.scanned.size() <= giant.most_scanned) giant.scanned.push_back(link_back(disk, link));
  }
}

void Giants::scan(Giant& giant) {
  if (giant.scanned.size() > giant.most_scanned) read_marked_cells(giant);
  const std::size_t count = giant.scanned.size();
  giant.scanned.resize(count + giant.peers.size() + widest_vector);
  const std::size_t peers =
      keep_if(giant.peers, &giant.scanned[count], [&](Link peer) { return scans(peer); });
  predictor_.test_until(giant.disk, giant.scanned.data(), count + peers, giant.has_images, giant.exit);
  giant.scanned.resize(count);
  giant.work += count / scanned_per_neighbour;
}

// Predicts what neither a scan nor a list covers: other giants if one of the two is listing, walls, timers,
// obstacles, and the exit from the shell.
void Giants::predict(Giant& giant) {
  for (const Link peer : giant.peers) {
    if (have_listing_ && (giant.is_listing || !scans(peer))) test_pair(giant.disk, peer);
  }

  const auto [position, velocity] = predictor_.motion_now(giant.disk);
  const Vec2 offset = position - giant.shell.center;
  const double skin = giant.skin * usable_skin;
  const double delay = world_.falls()
                           ? time_to_leave_falling(offset, velocity, skin, 0.5 / length(world_.gravity()))
                           : time_to_leave(offset, velocity, skin);
  giant.exit = predictor_.now + delay;
  if (giant.is_at_a_side || world_.has_timers()) predictor_.add(box_event(world_, giant.disk));
  if (!giant.pieces.empty()) predictor_.test_obstacles(giant.disk, giant.pieces, giant.exit);
  predictor_.add_exit(giant.disk, giant.exit, shell_exit);
  predictor_.flush_if_full();
}

// Makes the disk a neighbour if it is in the shell now, and otherwise predicts its arrival.
void Giants::approach(std::uint32_t disk, Link to_giant, bool may_wait) {
  Giant& giant = giants_[index_of(to_giant)];
  const Body& body = predictor_.bodies[disk];
  const Stay stay = stay_within(body.position - (giant.shell.center + world_.shifts()[image_of(to_giant)]),
                                body.velocity, giant.shell.reach + body.radius);
  const double until = body.time + stay.until;
  if (until < predictor_.now) return;
  if ((body.time + stay.from) * a_hair_early <= predictor_.now) {
    giant.neighbours.push_back({link_back(disk, to_giant), predictor_.buffer.stamp, until});
    giant.work += cost_of_an_arrival;
    test_pair(disk, link_to(giant.disk, image_of(to_giant)));
  } else if (may_wait) {
    predictor_.add_exit(disk, body.time + stay.from, first_arrival + to_giant);
    predictor_.flush_if_full();
  }
}

void Giants::test_pair(std::uint32_t disk, Link other) {
  predictor_.buffer.add(collision_time(world_, disk, other), disk, other, target(EventType::pair));
  predictor_.flush_if_full();
}

}  // namespace carom
