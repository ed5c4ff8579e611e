// What events do to the state, apart from the plain elastic collision in world.hpp.
#include <cmath>

#include "dynamics/jam.hpp"
#include "dynamics/world.hpp"
#include "physics/random.hpp"

namespace carom {
namespace {

constexpr std::uint8_t flights_of_a_deep_pile = 32;

double energy_of(double mass, Vec2 velocity) { return 0.5 * mass * dot(velocity, velocity); }

// m1 m2 / (m1 + m2). Two infinite masses have no energy to account for, and get 0.
double reduced_mass(double m1, double m2) {
  if (m1 + m2 < infinite_mass) return m1 * m2 / (m1 + m2);
  return m1 == m2 ? 0 : std::min(m1, m2);
}

}  // namespace

void World::apply(const Event& event) {
  if (event.type() == EventType::pair) {
    falls() ? apply_pair<true>(event.time, event.disk, event.other)
            : apply_pair<false>(event.time, event.disk, event.other);
    return;
  }
  Body& body = bodies_[event.disk];
  const double flight =
      falls() ? fly<true>(body, event.time, gravity_) : fly<false>(body, event.time, gravity_);
  body.partner = no_link;
  state_->clock.now = event.time;
  ++state_->quiet_events;
  event.type() == EventType::crossing ? cross_edge(event) : bounce_off_surface(event, flight);
}

void World::score(std::uint32_t disk, double closing, double flight) {
  if (closing * flight < jam_length(state_->scales, closing)) {
    ++state_->jam_score;
    state_->jam_suspect = state_->tags[disk].number;
  } else {
    state_->jam_score -= std::min(state_->jam_score, jam_relief);
  }
}

// Returns whether the disk is deep in a pile: each of its last flights was too short to gain the rest speed.
bool World::note_flight(std::uint32_t disk, double flight) {
  if (!falls()) return false;
  std::uint8_t& count = state_->short_flights[disk];
  if (flight * length(gravity_) >= state_->scales.rest_speed) {
    count = 0;
  } else if (count < flights_of_a_deep_pile) {
    ++count;
  }
  return count == flights_of_a_deep_pile;
}

// Seen from the centre of mass, the motion along the normal has the energy μ speed² / 2.
void World::account(const Rebound& rebound, double closing, double reduced_mass) {
  Totals& totals = state_->totals;
  const double unaided = rebound.unaided * rebound.unaided;
  totals.ledger.lost += 0.5 * reduced_mass * (closing * closing - unaided);
  totals.ledger.added_by_rules += 0.5 * reduced_mass * (rebound.opening * rebound.opening - unaided);
  totals.slow_contacts += rebound.rule == Collision::Rule::slow_contact ? 1 : 0;
  totals.pressed_contacts += rebound.rule == Collision::Rule::pressed_contact ? 1 : 0;
  totals.deep_pile_contacts += rebound.rule == Collision::Rule::deep_pile ? 1 : 0;
}

void World::bounce_pair(std::uint32_t disk, Link other, Vec2 offset, std::array<double, 2> flights) {
  Body& one = bodies_[disk];
  Body& two = bodies_[index_of(other)];
  const Velocities before{one.velocity, two.velocity};
  const bool first_deep = note_flight(disk, flights[0]);
  const bool second_deep = note_flight(index_of(other), flights[1]);
  const double distance = length(offset);
  const double approach = dot(before.first - before.second, offset);
  double restitution = state_->surroundings.restitution;
  Collision::Rule rule = Collision::Rule::none;

  if (approach > 0) {
    const double closing = approach / distance;
    const Rebound result = rebound({closing, restitution, falls() && !elastic_, first_deep || second_deep},
                                   state_->scales.rest_speed);
    rule = result.rule;
    if (rule != Collision::Rule::none) restitution = result.opening / closing;
    const Velocities after = collide(offset, before.first, before.second, one.mass, two.mass, restitution);
    one.velocity = after.first;
    two.velocity = after.second;

    const double mass = reduced_mass(one.mass, two.mass);
    const double impulse = mass * (closing + result.opening);
    account(result, closing, mass);
    state_->totals.virial += impulse * distance;
    if (one.mass == infinite_mass)
      state_->totals.ledger.work += impulse * dot(one.velocity, offset) / distance;
    if (two.mass == infinite_mass)
      state_->totals.ledger.work -= impulse * dot(two.velocity, offset) / distance;
  }
  if (log_ != nullptr) log_pair(disk, other, offset, before, rule, restitution);
}

void World::bounce_off_surface(const Event& event, double flight) {
  const Body& body = bodies_[event.disk];
  const Vec2 before = body.velocity;
  const bool at_wall = event.type() == EventType::wall;
  const int wall = static_cast<int>(event.which());
  Totals& totals = state_->totals;
  ++totals.wall_collisions;

  Contact contact;
  if (at_wall) {
    contact.normal[wall / 2] = wall % 2 == 0 ? 1 : -1;
    contact.velocity[wall / 2] = box_->wall_velocity[wall];
  } else {
    contact.normal = obstacles_.normal(event.which(), {body.position, before});
    contact.curves_inwards = obstacles_[event.which()].shape == Piece::Shape::ring;
  }
  score(event.disk, dot(contact.velocity - before, contact.normal), flight);

  Collision record;
  const bool finite = body.mass != infinite_mass;
  if (at_wall && finite && box_->wall_temperature[wall]) {
    note_flight(event.disk, flight);
    thermalize(event.disk, wall, record);
  } else {
    bounce_off(event.disk, contact, flight, record);
  }
  if (at_wall && finite) {
    const Vec2 impulse = (body.velocity - before) * body.mass;
    const double work = dot(impulse, contact.velocity);
    totals.wall_impulse[wall] += dot(impulse, contact.normal);
    totals.ledger.work += work;
    if (record.rule == Collision::Rule::thermal_wall) {
      totals.ledger.heat += energy_of(body.mass, body.velocity) - energy_of(body.mass, before) - work;
    }
  }

  if (log_ == nullptr) return;
  record.time = state_->clock.epoch_start + event.time;
  record.with = at_wall ? Collision::With::wall : Collision::With::obstacle;
  record.first = party(event.disk, before);
  record.second = {at_wall ? event.which() : obstacles_[event.which()].obstacle,
                   body.position - contact.normal * body.radius,
                   contact.velocity,
                   contact.velocity,
                   0,
                   infinite_mass};
  record.offset = Vec2{} - contact.normal;
  log_->push_back(record);
}

void World::bounce_off(std::uint32_t disk, const Contact& contact, double flight, Collision& record) {
  Body& body = bodies_[disk];
  const Vec2 normal = contact.normal;
  // Negative only at a tangent, where the rounded time fell a little short.
  const double closing = std::abs(dot(contact.velocity - body.velocity, normal));
  const bool pressed = contact.curves_inwards || dot(gravity_, normal) < 0;
  const double restitution = state_->surroundings.wall_restitution;
  const Rebound result =
      rebound({closing, restitution, pressed, note_flight(disk, flight)}, state_->scales.rest_speed);
  account(result, closing, reduced_mass(body.mass, infinite_mass));
  record.rule = result.rule;
  record.restitution =
      result.rule == Collision::Rule::none || closing == 0 ? restitution : result.opening / closing;

  if (normal.x == 0 || normal.y == 0) {
    // Set, not added to, so that rounding cannot leave the disk closing on a moving wall.
    const int axis = normal.x == 0 ? 1 : 0;
    body.velocity[axis] = contact.velocity[axis] + normal[axis] * result.opening;
  } else {
    // Rebuilt from its two parts, so that the rounding left along the normal is small beside the new speed.
    const Vec2 tangent{-normal.y, normal.x};
    body.velocity = (tangent * dot(body.velocity, tangent) + normal * result.opening) / dot(normal, normal);
  }
}

// Disks leave a wall as they would cross a plane in a gas at its temperature. Along the wall that is
// Maxwell's distribution. Away from it, fast disks cross more often: the density is v exp(−m v² / 2 kT),
// whose cumulative distribution inverts to v = √(−2 (kT / m) ln u).
void World::thermalize(std::uint32_t disk, int wall, Collision& record) {
  Body& body = bodies_[disk];
  Random random(state_->surroundings.seed, Random::Purpose::thermal_wall, state_->tags[disk].number,
                body.events);
  const double spread = std::sqrt(*box_->wall_temperature[wall] / body.mass);
  const int axis = wall / 2;
  const double inwards = wall % 2 == 0 ? 1 : -1;
  double opening = spread * std::sqrt(-2 * portable_log(random.uniform().x));
  if (inwards * gravity_[axis] < 0 && opening < state_->scales.rest_speed) {
    opening = state_->scales.rest_speed;
    ++state_->totals.pressed_contacts;
  }
  body.velocity[axis] = box_->wall_velocity[wall] + inwards * opening;
  body.velocity[1 - axis] = spread * random.normal().x;
  record.rule = Collision::Rule::thermal_wall;
}

void World::cross_edge(const Event& event) {
  const int axis = static_cast<int>(event.which() / 2);
  const bool forwards = event.which() % 2 == 1;
  bodies_[event.disk].position[axis] = (forwards ? box_->bounds->min : box_->bounds->max)[axis];
  // Unsigned, so that a count past two billion wraps round and is not undefined.
  std::int32_t& count = state_->tags[event.disk].crossings[axis];
  count = static_cast<std::int32_t>(static_cast<std::uint32_t>(count) + (forwards ? 1U : ~0U));
  ++state_->totals.crossings;
}

Party World::party(std::uint32_t disk, Vec2 velocity_before) const {
  const Body& body = bodies_[disk];
  return {state_->tags[disk].number, body.position, velocity_before, body.velocity, body.radius, body.mass};
}

void World::log_pair(std::uint32_t disk, Link other, Vec2 offset, Velocities before, Collision::Rule rule,
                     double restitution) {
  Collision record{state_->clock.epoch_start + state_->clock.now,
                   Collision::With::disk,
                   rule,
                   party(disk, before.first),
                   party(index_of(other), before.second),
                   offset,
                   restitution};
  if (disk > index_of(other)) {
    std::swap(record.first, record.second);
    record.offset = Vec2{} - offset;
  }
  log_->push_back(record);
}

}  // namespace carom
