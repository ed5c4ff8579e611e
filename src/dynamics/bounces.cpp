// What contacts do to the state: each asks its law, and books the result. The plain elastic collision is in
// world.hpp.
#include <utility>

#include "dynamics/state/jam.hpp"
#include "dynamics/state/state_fields.hpp"
#include "dynamics/state/table_flight.hpp"
#include "dynamics/world/world.hpp"

namespace carom {
namespace {

// Whether it is one of the hops that stand for a lasting contact, and so ends no free path.
bool is_lasting(const Bounce& bounce) {
  return bounce.is_pressed || bounce.rule == Collision::Rule::deep_pile ||
         bounce.rule == Collision::Rule::wedged;
}

// A wedged disk would rattle ever faster in ever less room. Its hops get no friction, which would lock it
// there. If it stays stuck its contacts are elastic too, so that it is thrown back before the room is gone.
// Returns whether the rule acts.
bool ease(const Wedge& wedge, double closing, Material& material, Circumstances& around) {
  if (!wedge.is_stuck && !(wedge.is_tight && closing < 4 * around.slow_speed)) return false;
  if (wedge.is_stuck) around.spared = Collision::Rule::wedged;
  material.friction = 0;
  return true;
}

// A row that fits between two walls only when straight has no room to hop, until it buckles a little. So if
// two of its disks pass each other no faster than they hop, and towards straightening it, that is reversed.
// So it is at any speed in a row so nearly straight that rounding may leave it no room to pass through.
void turn_to_the_way_out(Body& one, Body& two, Vec2 normal, Vec2 way_out) {
  const Vec2 velocity = one.velocity - two.velocity;
  const double passing = cross(normal, velocity);
  const bool can_pass =
      std::abs(passing) > 4 * std::abs(dot(velocity, normal)) && taxicab_length(way_out) > 0x1p-20;
  if (passing * cross(normal, way_out) >= 0 || can_pass || one.mass + two.mass == infinite_mass) return;
  const Velocities after = reverse_passing(one, two, normal);
  one.velocity = after.first;
  two.velocity = after.second;
}

}  // namespace

// Half the events of a small gas are at its walls, so hit_surface() is cut short for the plainest.
void World::apply_own(const Event& event) {
  Body& body = bodies_[event.disk];
  if (!has_mirror_walls_ || event.type() != EventType::wall || log_ != nullptr || body.mass == infinite_mass)
    return apply_alone(event);
  flight_log_.book(*state_, body, event.disk, event.time);
  const double flight = fly<false>(body, event.time, {});
  body.partner = no_link;
  state_->clock.now = event.time;
  ++state_->quiet_events;
  static constexpr std::array<Vec2, wall_count> normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  const Vec2 normal = normals[event.which()];
  const Vec2 before = body.velocity;
  const double closing = -dot(before, normal);
  score(event.disk, closing, flight);
  const std::array<double, 2> turned{-1, 1};
  body.velocity = {before.x * turned[event.which() / 2], before.y * turned[1 - event.which() / 2]};
  account_surface(event.target, {normal}, (body.velocity - before) * body.mass, body.radius, 0);
}

void World::apply_alone(const Event& event) {
  const std::uint32_t other = index_of(event.other);
  if (event.target == target(EventType::pair)) {
    const auto [first_flight, second_flight] = fly_both(event);
    collide_now(event.disk, event.other, first_flight, second_flight);
  } else if (event.type() == EventType::pair) {
    apply_at_a_distance(event);
  } else {
    const bool is_alone = bodies_[event.disk].partner == no_link;
    const double flight = fly(event.disk, event.time, event.target == target(EventType::clock, table_clock));
    ++state_->quiet_events;
    if (event.type() == EventType::clock) {
      apply_clock(event, flight);
    } else {
      hit_surface(event, flight, is_alone);
    }
  }
  if (has_table_) plan_flights(event.disk, other);
}

double World::fly(std::uint32_t disk, double time, bool ends_flight) {
  Body& body = bodies_[disk];
  flight_log_.book(*state_, body, disk, time);
  body.partner = no_link;
  state_->clock.now = time;
  if (!has_table_) return falls() ? fly<true>(body, time, gravity_) : fly<false>(body, time, gravity_);
  const double flight = time - body.time;
  slide_to(*state_, disk, time, ends_flight);
  ++body.events;
  return flight;
}

// Either disk may have predicted the event, so the lower one books its loss to the table first.
std::array<double, 2> World::fly_both(const Event& event) {
  const std::uint32_t other = index_of(event.other);
  const double lower = fly(std::min(event.disk, other), event.time);
  const double higher = fly(std::max(event.disk, other), event.time);
  return event.disk < other ? std::array{lower, higher} : std::array{higher, lower};
}

void World::plan_flights(std::uint32_t disk, std::uint32_t other) {
  plan_flight(*state_, disk);
  plan_flight(*state_, other);
}

void World::score(std::uint32_t disk, double closing, double flight) {
  if (closing * flight < jam_length(state_->scales, closing)) {
    ++state_->jam_score;
    state_->jam_suspect = state_->tags[disk].number;
  } else {
    state_->jam_score -= std::min(state_->jam_score, jam_relief);
  }
}

void World::account(const Bounce& bounce) {
  Totals& totals = state_->totals;
  totals.ledger += bounce.ledger;
  totals.virial += bounce.virial;
  totals.slow_contacts += bounce.rule == Collision::Rule::slow_contact ? 1 : 0;
  totals.pressed_contacts += bounce.is_pressed ? 1 : 0;
  totals.deep_pile_contacts += bounce.rule == Collision::Rule::deep_pile ? 1 : 0;
  totals.wedged_contacts += bounce.rule == Collision::Rule::wedged ? 1 : 0;
}

void World::collide_in_full(std::uint32_t disk, Link other, double first_flight, double second_flight) {
  Body& one = bodies_[disk];
  Body& two = bodies_[index_of(other)];
  const Vec2 offset = (two.position - one.position) + shifts_[image_of(other)];
  const Velocities before{one.velocity, two.velocity};
  const double approach = dot(before.first - before.second, offset);
  const double reach = one.radius + two.radius;
  const double flight = std::min(first_flight, second_flight);
  if (approach * flight < 2 * jam_length_ * reach || state_->jam_score > 0)
    score(std::min(disk, index_of(other)), approach / reach, flight);
  if ((!elastic_ || one.mass + two.mass == infinite_mass) &&
      !is_plain_after_all(disk, index_of(other), approach))
    return bounce_pair(disk, other, offset, {first_flight, second_flight});
  const Velocities after = collide(offset, before.first, before.second, one.mass, two.mass);
  one.velocity = after.first;
  two.velocity = after.second;
  state_->totals.virial += 2 * approach * (one.mass * two.mass / (one.mass + two.mass));
  if (log_ != nullptr) log_pair(disk, other, offset, before, Collision::Rule::none, 1);
}

// Disks that stick meet without restitution once, and are elastic from then on.
Material World::material_between(std::uint32_t disk, std::uint32_t other) const {
  Material material = disk_material(state_->surroundings);
  if (!kinds_.empty()) {
    const KindRules::Meeting& meeting = kinds_.meeting(kind_of(*state_, disk), kind_of(*state_, other));
    const bool is_stuck = bonds_.are_possible() && are_stuck(disk, other);
    material.friction = meeting.friction;
    material.tangential_restitution = meeting.tangential_restitution;
    material.restitution = is_stuck ? 1 : (meeting.sticks ? 0 : meeting.restitution);
  }
  if (bodies_[disk].radius == 0 || bodies_[other].radius == 0) material.friction = 0;
  return material;
}

bool World::table_presses(std::uint32_t disk, std::uint32_t other, Vec2 offset) const {
  return has_table_ &&
         dot(state_->flight(disk).acceleration - state_->flight(other).acceleration, offset) > 0;
}

void World::bounce_pair(std::uint32_t disk, Link other, Vec2 offset, std::array<double, 2> flights) {
  Body& one = bodies_[disk];
  Body& two = bodies_[index_of(other)];
  // Either disk may have predicted the event, so the lower one comes first.
  const std::array<std::uint32_t, 2> in_order{std::min(disk, index_of(other)),
                                              std::max(disk, index_of(other))};
  const Velocities before{one.velocity, two.velocity};
  const Vec2 normal = offset / length(offset);
  const double closing = dot(before.first - before.second, normal);
  Material material = material_between(in_order[0], in_order[1]);
  const Past past = lasting_.note(std::array<Arrival, 2>{{{disk, flights[0]}, {index_of(other), flights[1]}}},
                                  closing, false);
  Circumstances around = lasting_.between_disks(past, normal, material.restitution,
                                                table_presses(disk, index_of(other), offset));
  const Wedge first = lasting_.note_wedge(disk, normal, closing * flights[0], Hindrance::disk);
  const Wedge second = lasting_.note_wedge(index_of(other), -normal, closing * flights[1], Hindrance::disk);
  const Wedge wedge{first.is_tight || second.is_tight, first.is_stuck || second.is_stuck, false,
                    first.way_out - second.way_out};
  const bool is_eased = ease(wedge, closing, material, around);

  std::optional<Collision::Reacted> reaction;
  bool sticks = false;
  const bool is_inner = molecules_.are_one(disk, index_of(other));  // before they may stick
  if (!kinds_.empty()) {
    const KindRules::Meeting& meeting =
        kinds_.meeting(kind_of(*state_, in_order[0]), kind_of(*state_, in_order[1]));
    sticks = meeting.sticks && !are_stuck(in_order[0], in_order[1]);
    if (sticks) {
      stick(in_order[0], in_order[1]);
      around = {};  // it happens once, so it needs no rule against collapse
    }
    if (!meeting.ways.empty()) reaction = react(disk, index_of(other), offset, meeting, material);
  }
  Bounce bounce = bounce_disks(one, two, offset, material, around);
  one.velocity = bounce.after.first;
  two.velocity = bounce.after.second;
  if (is_eased) {
    turn_to_the_way_out(one, two, normal, wedge.way_out);
    bounce.rule = Collision::Rule::wedged;
  }
  const std::array spins{stored_spin(in_order[0]), stored_spin(in_order[1])};
  std::optional<Friction> friction;
  if (material.friction > 0) {
    Rotor lower = rotor(in_order[0]);
    Rotor higher = rotor(in_order[1]);
    friction = rub(lower, higher, disk == in_order[0] ? normal : -normal, bounce.impulse, material, inertia_,
                   bounce.ledger);
    store_rotor(in_order[0], lower);
    store_rotor(in_order[1], higher);
  }
  account(bounce);
  state_->totals.inner_collisions += is_inner ? 1 : 0;
  state_->totals.lasting_collisions += !is_inner && is_lasting(bounce) ? 1 : 0;
  if (log_ == nullptr) return;
  log_pair(disk, other, offset, before, bounce.rule, bounce.restitution);
  log_details(in_order, spins, friction);
  log_->back().reaction = reaction;
  log_->back().sticks = sticks;
}

// Changes the disks' kinds if they react, and gives the material its release. The lower disk draws.
std::optional<Collision::Reacted> World::react(std::uint32_t disk, std::uint32_t other, Vec2 offset,
                                               const KindRules::Meeting& meeting, Material& material) {
  const auto [lower, higher] = std::minmax(disk, other);
  const Velocities before{bodies_[disk].velocity, bodies_[other].velocity};
  if (!(dot(before.first - before.second, offset) > 0)) return std::nullopt;

  const Scene& scene = state_->surroundings;
  const double energy = energy_along(offset, before, bodies_[disk].mass, bodies_[other].mass);
  Random random = random_for(*state_, lower, Random::Purpose::reaction);
  for (const KindRules::Way& way : meeting.ways) {
    const Reaction& reaction = scene.reactions[way.reaction];
    if (!can_react(reaction, energy, material.restitution)) continue;
    if (reaction.probability < 1 && random.uniform().x >= reaction.probability) continue;
    material.release = reaction.release;
    count_reaction(state_->totals, way.reaction);
    give_kind(lower, way.to[0]);
    give_kind(higher, way.to[1]);
    return Collision::Reacted{way.reaction, reaction.activation, reaction.release};
  }
  return std::nullopt;
}

Rotor World::rotor(std::uint32_t disk) const {
  const Body& body = bodies_[disk];
  return {body.velocity, spins_[disk].value, body.radius, body.mass};
}

void World::store_rotor(std::uint32_t disk, const Rotor& rotor) {
  bodies_[disk].velocity = rotor.velocity;
  spins_[disk].value = rotor.spin;
}

// Gives a rough disk a spin of this temperature, and returns the heat.
double World::warm_spin(std::uint32_t disk, double temperature) {
  const Body& body = bodies_[disk];
  const bool is_ball = has_balls(state_->surroundings);
  if ((!is_rough_ && !is_ball) || body.radius == 0 || body.mass == infinite_mass) return 0;
  const Spin drawn =
      thermal_spin(temperature, body, inertia_, is_ball, random_for(*state_, disk, Random::Purpose::spin));
  return rotational_energy(drawn, body.radius, body.mass, inertia_) -
         rotational_energy(std::exchange(spins_[disk].value, drawn), body.radius, body.mass, inertia_);
}

SurfacePoint World::surface_at(Target surface, const Body& body, double time) const {
  const std::uint32_t which = which_of(surface);
  if (type_of(surface) == EventType::obstacle)
    return std::visit([&](const auto& shape) { return shape.touched_by(body); }, obstacles_[which].surface);
  const WallFlight flight = wall_flight(*state_, which);
  const AxialMotion now = flight.at(time);
  const int axis = flight.axis;
  SurfacePoint wall{.normal = {}, .mass = flight.mass};
  wall.velocity[axis] = now.velocity;
  if (which < wall_count) {
    wall.normal[axis] = which % 2 == 0 ? 1 : -1;
    wall.velocity[1 - axis] = box_->wall_slide[which];
  } else {
    const bool is_higher = body.position[axis] > now.place;
    wall.normal[axis] = is_higher ? 1 : -1;
    wall.side = is_higher == (axis == 1) ? &SurfaceTotals::left : &SurfaceTotals::right;
  }
  return wall;
}

Material World::material_of(Target surface) const {
  const Scene& scene = state_->surroundings;
  return type_of(surface) == EventType::wall ? wall_material(scene, int(which_of(surface)))
                                             : obstacle_material(scene, obstacles_[which_of(surface)].traits);
}

// `impulse` is what the disk took.
void World::account_surface(Target target, const SurfacePoint& surface, Vec2 impulse, double radius,
                            double heat) {
  Totals& totals = state_->totals;
  const std::uint32_t which = which_of(target);
  const std::uint32_t place = type_of(target) != EventType::wall
                                  ? obstacles_[which].totals
                                  : (which < wall_count ? which : divider_totals_[which - wall_count]);
  const double push = dot(impulse, surface.normal);
  ++totals.wall_collisions;
  totals.surface_virial += push * radius;
  if (place >= totals.surfaces.size()) totals.surfaces.resize(place + 1);
  SurfaceTotals& own = totals.surfaces[place];
  ++own.hits;
  own.impulse = own.impulse - impulse;
  own.heat += heat;
  if (surface.side != nullptr) own.*surface.side += push;
}

// The disk's own, less that of the surface.
Vec2 World::acceleration_against(std::uint32_t disk, Target surface) const {
  Vec2 acceleration = state_->flight(disk).acceleration;
  if (type_of(surface) != EventType::wall || is_plain_box_) return acceleration;
  const WallFlight wall = wall_flight(*state_, which_of(surface));
  acceleration[wall.axis] -= wall.at(state_->clock.now).acceleration;
  return acceleration;
}

void World::hit_surface(const Event& event, double flight, bool is_alone) {
  const std::uint32_t disk = event.disk;
  Body& body = bodies_[disk];
  const Vec2 before = body.velocity;
  const Spin spin = stored_spin(disk);
  const ObstacleTraits* traits = event.type() == EventType::wall ? nullptr : obstacles_[event.which()].traits;
  if (traits != nullptr && traits->absorbs) return absorb(event);
  const SurfacePoint surface = surface_at(event.target, body, event.time);
  const double closing = dot(surface.velocity - before, surface.normal);
  score(disk, closing, flight);
  if (traits != nullptr && traits->becomes)
    give_kind(disk, kind_index(state_->surroundings, *traits->becomes));

  Material material = material_of(event.target);
  const Vec2 acceleration = acceleration_against(disk, event.target);
  const Past past =
      lasting_.note(std::array{Arrival{disk, flight}}, closing, presses_on(surface, acceleration));
  Circumstances around =
      lasting_.at_surface(past, surface, acceleration, before - surface.velocity, is_alone);
  const Wedge wedge = lasting_.note_wedge(disk, -surface.normal, closing * flight, Hindrance::surface);
  const bool is_eased = ease(wedge, closing, material, around);
  // A row that fills its box cannot move along itself, and a blow would run to and fro in it for ever. The
  // wall takes that blow.
  if (wedge.is_locked && falls() && !presses_on(surface, acceleration) && surface.velocity == Vec2{}) {
    material.restitution = 0;
    around = {};
  }
  Bounce bounce = bounce_off_surface(body, surface, material, around,
                                     random_for(*state_, disk, Random::Purpose::thermal_wall));
  body.velocity = bounce.after.first;
  if (hits_a_free_wall(event))
    restart_wall(*state_, event.which(), event.time, bounce.after.second[surface.normal.x == 0 ? 1 : 0]);
  if (is_eased && !material.temperature) bounce.rule = Collision::Rule::wedged;
  std::optional<Friction> friction;
  if (material.temperature) {
    bounce.ledger.heat += warm_spin(disk, *material.temperature);
  } else if (material.friction > 0 && body.radius > 0) {
    Rotor own = rotor(disk);
    Rotor fixed{surface.velocity, {}};
    if (bounce.is_pressed && falls()) {
      const double slip = slip_between(own, fixed, -surface.normal).x;
      material.tangential_restitution = std::max(
          material.tangential_restitution,
          rolling_restitution(surface, acceleration, before - surface.velocity, slip, around.hop_speed));
    }
    friction = rub(own, fixed, -surface.normal, bounce.impulse, material, inertia_, bounce.ledger);
    store_rotor(disk, own);
  }
  account(bounce);
  state_->totals.lasting_wall_collisions += is_lasting(bounce) ? 1 : 0;
  const Vec2 impulse = body.mass == infinite_mass ? Vec2{} : (body.velocity - before) * body.mass;
  account_surface(event.target, surface, impulse, body.radius, bounce.ledger.heat);
  if (log_ == nullptr) return;
  log_surface(disk, event.target, surface, before, bounce.rule, bounce.restitution);
  log_details({disk, disk}, {spin, {}}, friction);
}

}  // namespace carom
