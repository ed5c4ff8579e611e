// What contacts do to the state: each asks its law, and books the result. The plain elastic collision is in
// world.hpp.
#include <utility>

#include "dynamics/jam.hpp"
#include "dynamics/setting.hpp"
#include "dynamics/sliding.hpp"
#include "dynamics/world.hpp"

namespace carom {
namespace {

constexpr std::uint8_t flights_of_a_deep_pile = 32;

// Whether it is one of the hops that stand for a lasting contact, and so ends no free path.
bool is_lasting(const Bounce& bounce) {
  return bounce.is_pressed || bounce.rule == Collision::Rule::deep_pile;
}

}  // namespace

void World::apply(const Event& event) {
  group_.clear();
  if (!is_together_ || !apply_together(event)) apply_alone(event);
}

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
    const double flight = fly(event.disk, event.time, event.target == target(EventType::clock, table_clock));
    ++state_->quiet_events;
    event.type() == EventType::clock ? apply_clock(event, flight) : hit_surface(event, flight);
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

// Returns whether the disk is deep in a pile: each of its last flights was too short to gain the rest speed.
bool World::note_flight(std::uint32_t disk, double flight) {
  if (!falls()) return false;
  std::uint8_t& count = state_->column<ShortFlights>()[disk].value;
  if (flight * length(gravity_) >= state_->scales.rest_speed) {
    count = 0;
  } else if (count < flights_of_a_deep_pile) {
    ++count;
  }
  return count == flights_of_a_deep_pile;
}

// Adds the part of a flight that lay in earlier epochs, where the scene keeps count of that.
double World::whole_flight(std::uint32_t disk, double flight) {
  if (!state_->columns.has<EarlierFlight>()) return flight;
  const double earlier = std::exchange(state_->column<EarlierFlight>()[disk].value, 0);
  return flight == bodies_[disk].time ? earlier + flight : flight;
}

// The default rest speed without gravity follows the fastest disk anywhere. It is there to end a collapse, in
// which disks rattle across ever smaller gaps, so it leaves alone a contact that has closed a wide one.
Circumstances World::circumstances(double flight, bool in_deep_pile) const {
  const Scales& scales = state_->scales;
  const bool is_confined = !falls() && !has_table_ && !state_->surroundings.rest_speed && flight > 0;
  const double slow_speed =
      is_confined ? std::min(scales.rest_speed, scales.length / 4 / flight) : scales.rest_speed;
  return {gravity_, scales.rest_speed, slow_speed, in_deep_pile};
}

void World::account(const Bounce& bounce) {
  Totals& totals = state_->totals;
  totals.ledger += bounce.ledger;
  totals.virial += bounce.virial;
  totals.slow_contacts += bounce.rule == Collision::Rule::slow_contact ? 1 : 0;
  totals.pressed_contacts += bounce.is_pressed ? 1 : 0;
  totals.deep_pile_contacts += bounce.rule == Collision::Rule::deep_pile ? 1 : 0;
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

void World::bounce_pair(std::uint32_t disk, Link other, Vec2 offset, std::array<double, 2> flights) {
  Body& one = bodies_[disk];
  Body& two = bodies_[index_of(other)];
  const Velocities before{one.velocity, two.velocity};
  const bool first_deep = note_flight(disk, flights[0]);
  const bool second_deep = note_flight(index_of(other), flights[1]);
  const double flight = std::min(whole_flight(disk, flights[0]), whole_flight(index_of(other), flights[1]));
  Material material = disk_material(state_->surroundings);
  Circumstances around = circumstances(flight, first_deep || second_deep);
  std::optional<Collision::Reacted> reaction;
  bool sticks = false;
  const bool is_inner = molecules_.are_one(disk, index_of(other));  // before they may stick
  if (!kinds_.empty()) {
    // Either disk may have predicted the event, so the lower one comes first.
    const std::uint32_t lower = std::min(disk, index_of(other));
    const std::uint32_t higher = std::max(disk, index_of(other));
    const KindRules::Meeting& meeting = kinds_.meeting(kind_of(*state_, lower), kind_of(*state_, higher));
    const bool is_stuck = bonds_.are_possible() && are_stuck(lower, higher);
    sticks = meeting.sticks && !is_stuck;
    material.friction = meeting.friction;
    material.tangential_restitution = meeting.tangential_restitution;
    material.restitution = is_stuck ? 1 : (sticks ? 0 : meeting.restitution);
    if (sticks) {
      stick(lower, higher);
      around = {gravity_, around.rest_speed};  // it happens once, so it needs no rule against collapse
    }
    if (!meeting.ways.empty()) reaction = react(disk, index_of(other), offset, meeting, material);
  }
  if (has_table_)
    around.is_pressed_by_table =
        dot(state_->flight(disk).acceleration - state_->flight(index_of(other)).acceleration, offset) > 0;
  Bounce bounce = bounce_disks(one, two, offset, material, around);
  one.velocity = bounce.after.first;
  two.velocity = bounce.after.second;
  const std::array<std::uint32_t, 2> in_order{std::min(disk, index_of(other)),
                                              std::max(disk, index_of(other))};
  const std::array spins{stored_spin(in_order[0]), stored_spin(in_order[1])};
  std::optional<Friction> friction;
  if (material.friction > 0 && one.radius > 0 && two.radius > 0) {
    Rotor first = rotor(in_order[0]);
    Rotor second = rotor(in_order[1]);
    const Vec2 normal = offset / std::copysign(length(offset), double(index_of(other)) - double(disk));
    friction = rub(first, second, normal, bounce.impulse, material, inertia_, bounce.ledger);
    store_rotor(in_order[0], first);
    store_rotor(in_order[1], second);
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
  if (place < wall_count) totals.wall_impulse[place] += push;
  if (place >= totals.surfaces.size()) totals.surfaces.resize(place + 1);
  SurfaceTotals& own = totals.surfaces[place];
  ++own.hits;
  own.impulse = own.impulse - impulse;
  own.heat += heat;
  if (surface.side != nullptr) own.*surface.side += push;
}

void World::hit_surface(const Event& event, double flight) {
  const std::uint32_t disk = event.disk;
  Body& body = bodies_[disk];
  const Vec2 before = body.velocity;
  const Spin spin = stored_spin(disk);
  const ObstacleTraits* traits = event.type() == EventType::wall ? nullptr : obstacles_[event.which()].traits;
  if (traits != nullptr && traits->absorbs) return absorb(event);
  const SurfacePoint surface = surface_at(event.target, body, event.time);
  score(disk, dot(surface.velocity - before, surface.normal), flight);
  if (traits != nullptr && traits->becomes)
    give_kind(disk, kind_index(state_->surroundings, *traits->becomes));

  const Material material = material_of(event.target);
  Circumstances around = circumstances(whole_flight(disk, flight), note_flight(disk, flight));
  if (has_table_) around.gravity = state_->flight(disk).acceleration;
  const std::optional<WallFlight> wall = event.type() == EventType::wall && !is_plain_box_
                                             ? std::optional(wall_flight(*state_, event.which()))
                                             : std::nullopt;
  if (wall) around.gravity[wall->axis] -= wall->at(event.time).acceleration;
  Bounce bounce = bounce_off_surface(body, surface, material, around,
                                     random_for(*state_, disk, Random::Purpose::thermal_wall));
  body.velocity = bounce.after.first;
  if (hits_a_free_wall(event))
    restart_wall(*state_, event.which(), event.time, bounce.after.second[wall->axis]);
  std::optional<Friction> friction;
  if (material.temperature) {
    bounce.ledger.heat += warm_spin(disk, *material.temperature);
  } else if (material.friction > 0 && body.radius > 0) {
    Rotor own = rotor(disk);
    Rotor fixed{surface.velocity, {}};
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
