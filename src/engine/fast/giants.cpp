#include "engine/fast/giants.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace carom {
namespace {

// Rough costs, in units of asking one guest.
constexpr std::uint64_t cost_of_a_mark = 3;
constexpr std::uint64_t cost_of_an_arrival = 3;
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

Giants::Giants(Predictor& predictor, const CellGrid& grid, const CellTable& disks, double small_radius,
               double cell_width)
    : predictor_(predictor),
      world_(predictor.world),
      grid_(grid),
      disks_(disks),
      thinnest_skin_(cell_width / 64),
      thickest_skin_(cell_width) {
  for (std::uint32_t disk = 0; disk < world_.state().size(); ++disk) {
    if (predictor.bodies[disk].radius > small_radius) giants_.emplace_back().disk = disk;
  }
  if (empty()) return;
  hosts_.reset(grid.size());
  is_marked_.resize(grid.size());
  numbers_.resize(world_.state().size());
  for (Giant& giant : giants_) {
    numbers_[giant.disk] = static_cast<std::uint32_t>(&giant - giants_.data());
    giant.skin = cell_width / 8;
    place(giant);
  }
}

void Giants::begin_round() {
  for (Giant& giant : giants_) {
    giant.guests.clear();
    predict(giant);
  }
}

// The skin is right when guests and new balls cost about the same.
void Giants::after_event(std::uint32_t giant_disk, bool jumped) {
  Giant& giant = giant_of(giant_disk);
  const bool is_too_thick =
      giant.asked > 3 * cost_of_a_mark * giant.marks.size() && giant.skin > skin_step * thinnest_skin_;
  if (is_too_thick) giant.skin /= skin_step;
  jumped || is_too_thick ? renew(giant) : predict(giant);
}

void Giants::exit(std::uint32_t disk, std::uint32_t which) {
  if (which >= first_arrival) {
    // If the ball has been replaced since, a later arrival was predicted then.
    approach(disk, which - first_arrival, false);
    return;
  }
  Giant& giant = giant_of(disk);
  if (2 * giant.asked < cost_of_a_mark * giant.marks.size())
    giant.skin = std::min(giant.skin * skin_step, thickest_skin_);
  renew(giant);
}

void Giants::look_around(std::uint32_t disk, std::size_t cell, std::size_t from) {
  const std::size_t known = from != cell && is_marked_[from] ? hosts_.append(from, found_, 0, 0) : 0;
  const std::size_t count = hosts_.append(cell, found_, known, 0);
  const Link* const first = found_.data();
  for (const Link host : std::span(first + known, first + count)) {
    if (std::find(first, first + known, host) == first + known) approach(disk, host, true);
  }
}

// Gives the giant a ball where it is now, and moves its marks.
void Giants::place(Giant& giant) {
  for (const auto& [cell, host] : giant.marks) {
    hosts_.remove(cell, host);
    is_marked_[cell] = hosts_[cell].count > 0;
  }
  giant.marks.clear();

  const Body& body = predictor_.bodies[giant.disk];
  const auto [position, velocity] = motion_at<false>(body, predictor_.now, {});
  const double speed = length(velocity);
  // A heavy giant will go on as it does, so its ball is put ahead of it.
  giant.ball = {speed > 0 ? position + velocity * (0.5 * giant.skin / speed) : position,
                body.radius + giant.skin};
  giant.asked = 0;
  giant.pieces.clear();
  world_.obstacles().find_near(giant.ball.center, giant.ball.reach, giant.pieces);

  for (const Image image : world_.images()) {
    const Link host = link_to(numbers_[giant.disk], image);
    cells_.clear();
    grid_.find_ring(giant.ball.center + world_.shifts()[image], body.radius - giant.skin, giant.ball.reach,
                    cells_);
    for (const std::size_t cell : cells_) giant.marks.push_back({cell, host});
  }
  find_peers(giant);
  for (const auto& [cell, host] : giant.marks) {
    hosts_.add(cell, host);
    is_marked_[cell] = true;
  }
}

// Two giants that can touch have both marked the cell where they would.
void Giants::find_peers(Giant& giant) {
  std::size_t count = 0;
  for (const Mark& mark : giant.marks) count = hosts_.append(mark.cell, found_, count, image_mask);
  Link* const first = found_.data();
  std::sort(first, first + count);
  giant.peers.clear();
  for (const Link host : std::span(first, std::unique(first, first + count))) {
    Giant& peer = giants_[index_of(host)];
    for (const Image image : world_.images()) {
      if (!touch(giant.ball, peer.ball, world_.shifts()[image])) continue;
      giant.peers.push_back(link_to(peer.disk, image));
      const Link back = link_to(giant.disk, opposite(image));
      if (std::find(peer.peers.begin(), peer.peers.end(), back) == peer.peers.end())
        peer.peers.push_back(back);
    }
  }
}

void Giants::renew(Giant& giant) {
  place(giant);
  giant.guests.clear();
  predict(giant);
  for (const auto& [cell, host] : giant.marks) {
    const std::size_t count = disks_.append(cell, found_, 0, 0);
    for (const Link link : std::span(found_.data(), count)) approach(index_of(link), host, true);
  }
  giant.asked = 0;
}

void Giants::predict(Giant& giant) {
  std::erase_if(giant.guests, [&](const Guest& guest) {
    return guest.until < predictor_.now || predictor_.calendar.has_changed(index_of(guest.link), guest.stamp);
  });
  for (const Guest& guest : giant.guests) ask(giant.disk, guest.link);
  for (const Link peer : giant.peers) ask(giant.disk, peer);
  giant.asked += giant.guests.size();

  const Body& body = predictor_.bodies[giant.disk];
  const Vec2 offset = motion_at<false>(body, predictor_.now, {}).position - giant.ball.center;
  predictor_.add(world_.box_event(giant.disk));
  predictor_.add(world_.obstacle_event(giant.disk, giant.pieces));
  predictor_.add_exit(
      giant.disk, predictor_.now + time_to_leave(offset, body.velocity, giant.skin * usable_skin), ball_exit);
  predictor_.file_if_crowded();
}

// Makes the disk a guest if it is in the ball now, and otherwise predicts its arrival.
void Giants::approach(std::uint32_t disk, Link host, bool may_wait) {
  Giant& giant = giants_[index_of(host)];
  const Body& body = predictor_.bodies[disk];
  const Stay stay = stay_within(body.position - (giant.ball.center + world_.shifts()[image_of(host)]),
                                body.velocity, giant.ball.reach + body.radius);
  const double until = body.time + stay.until;
  if (until < predictor_.now) return;
  if ((body.time + stay.from) * a_hair_early <= predictor_.now) {
    giant.guests.push_back({link_back(disk, host), predictor_.forecast.stamp, until});
    giant.asked += cost_of_an_arrival;
    ask(disk, link_to(giant.disk, image_of(host)));
  } else if (may_wait) {
    predictor_.add_exit(disk, body.time + stay.from, first_arrival + host);
    predictor_.file_if_crowded();
  }
}

void Giants::ask(std::uint32_t disk, Link other) {
  predictor_.forecast.add(world_.pair_time(disk, other), disk, other, target(Kind::pair));
  predictor_.file_if_crowded();
}

}  // namespace carom
