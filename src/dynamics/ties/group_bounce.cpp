// One set of contacts that close at once: it asks their law (physics/impulses.hpp), and books the result.
#include <algorithm>
#include <map>
#include <set>

#include "dynamics/state/state_fields.hpp"
#include "dynamics/ties/group.hpp"

namespace carom {

struct World::Group::Problem {
  std::vector<Rotor> bodies;
  std::vector<Constraint> constraints;
  GroupLaw law;
  std::vector<Collision::Rule> rules = {};  // for each contact, the one that made it elastic
};

Material World::Group::material_of(const Touch& touch) const {
  if (touch.is_bond() || touch.is_anchor()) return smooth_and_elastic;
  if (touch.is_pair()) return world_.material_between(touch.event.disk, touch.other());
  Material material = world_.material_of(touch.event.target);
  if (world_.bodies_[touch.event.disk].radius == 0) material.friction = 0;
  return material;
}

bool World::Group::sticks(const Touch& touch) const {
  const std::uint32_t disk = touch.event.disk;
  return touch.event.target == target(EventType::pair) && world_.bonds_.are_possible() &&
         world_.kinds_.meeting(kind_of(state_, disk), kind_of(state_, touch.other())).sticks &&
         !world_.are_stuck(disk, touch.other());
}

Circumstances World::Group::circumstances_of(const Touch& touch, const Past& past) const {
  const LastingContacts& lasting = world_.lasting_;
  const std::uint32_t disk = touch.event.disk;
  const Vec2 velocity = world_.bodies_[disk].velocity - world_.second_motion(touch, time_).velocity;
  if (touch.is_bond() || touch.is_anchor()) return lasting.on_string(past, touch.normal, velocity);
  if (!touch.is_pair())
    return lasting.at_surface(past, touch.surface, world_.acceleration_against(disk, touch.event.target),
                              velocity, false);
  if (sticks(touch)) return {};
  return lasting.between_disks(past, touch.normal, material_of(touch).restitution,
                               world_.table_presses(disk, touch.other(), touch.normal));
}

// Brings the disks to the present. They share what they remember, so that no rule can tell mirror images
// apart.
Past World::Group::arrive(const Places& places) {
  std::set<std::uint32_t> disks;
  for (const std::uint32_t place : places) {
    disks.insert({touch(place).event.disk, touch(place).other()});
    note_changed(touch(place));
  }
  std::vector<Arrival> arrivals;
  double shortest = never;
  for (const std::uint32_t disk : disks) {
    arrivals.push_back({disk, world_.fly(disk, time_)});
    shortest = std::min(shortest, arrivals.back().flight);
  }
  double fastest = 0;
  bool bears_weight = false;
  for (const std::uint32_t place : places) {
    const Touch& one = touch(place);
    fastest = std::max(fastest, closing_speed(one));
    bears_weight = bears_weight ||
                   (!one.is_pair() &&
                    presses_on(one.surface, world_.acceleration_against(one.event.disk, one.event.target)));
  }
  world_.score(arrivals.front().disk, fastest, shortest);
  return world_.lasting_.note(arrivals, fastest, bears_weight);
}

World::Group::Problem World::Group::pose(const Places& places, const Past& past) const {
  Problem problem{.bodies = {}, .constraints = {}, .law = {1, world_.inertia_, true}};
  std::map<Cluster::Member, std::uint32_t> known;
  const auto place_of = [&](Cluster::Member member, const Rotor& body) {
    const auto [entry, is_new] = known.try_emplace(member, std::uint32_t(problem.bodies.size()));
    if (is_new) problem.bodies.push_back(body);
    return entry->second;
  };
  const auto place_of_disk = [&](std::uint32_t disk) {
    const Body& body = world_.bodies_[disk];
    return place_of(disk, {body.velocity, world_.stored_spin(disk), body.radius, body.mass});
  };
  for (const std::uint32_t place : places) {
    const Touch& one = touch(place);
    const Material material = material_of(one);
    const Circumstances around = circumstances_of(one, past);
    const Rotor surface{world_.second_motion(one, time_).velocity, {}, 0, one.surface.mass};
    const Cluster::Member unshared = ~place;
    const std::uint32_t first = place_of_disk(one.event.disk);
    const std::uint32_t second =
        one.is_pair() ? place_of_disk(one.other())
                      : place_of(one.is_free_wall() ? cluster_.second_of(one) : unshared, surface);
    Collision::Rule rule =
        closing_speed(one) < around.slow_speed ? Collision::Rule::slow_contact : around.spared;
    if (material.restitution == 1) rule = Collision::Rule::none;
    problem.rules.push_back(rule);
    const double restitution = rule == Collision::Rule::none ? material.restitution : 1;
    problem.constraints.push_back(
        {first, second, one.normal, restitution, material.friction, around.hop_speed});
    GroupLaw& law = problem.law;
    if (material.friction > 0)
      law.tangential_restitution = std::min(law.tangential_restitution, material.tangential_restitution);
    law.is_resting = law.is_resting && closing_speed(one) < std::max(around.slow_speed, around.pressed_speed);
  }
  return problem;
}

// Changes the kinds that the contacts change. None of these reactions releases energy, so the impulses stay.
World::Group::Reactions World::Group::react(const Places& places, std::span<const GroupImpulse> impulses) {
  Reactions reactions(places.size());
  for (std::size_t index = 0; index < places.size() && !world_.kinds_.empty(); ++index) {
    const Touch& one = touch(places[index]);
    const std::uint32_t disk = one.event.disk;
    if (!(impulses[index].normal > 0)) continue;
    if (one.event.type() == EventType::obstacle) {
      const ObstacleTraits* traits = world_.obstacles_[one.event.which()].traits;
      if (traits != nullptr && traits->becomes)
        world_.give_kind(disk, kind_index(state_.surroundings, *traits->becomes));
    } else if (one.event.target == target(EventType::pair) && !may_release(one)) {
      Material material = material_of(one);
      ++world_.bodies_[disk].events;  // so that each of its contacts draws anew
      reactions[index] =
          world_.react(disk, one.other(), one.normal,
                       world_.kinds_.meeting(kind_of(state_, disk), kind_of(state_, one.other())), material);
    }
  }
  return reactions;
}

bool World::Group::apply_at_once(const Places& places) {
  const Problem problem = pose(places, arrive(places));
  const std::optional<GroupBounce> bounce = bounce_group(problem.bodies, problem.constraints, problem.law);
  const bool acts =
      bounce && any_of(bounce->impulses, [](const GroupImpulse& one) { return one.normal > 0; });
  const Reactions reactions = acts ? react(places, bounce->impulses) : Reactions();
  const std::uint64_t number = state_.totals.events() + 1;
  const std::size_t first_entry = world_.log_ == nullptr ? 0 : world_.log_->size();
  const auto listed = std::make_shared<std::vector<GroupContact>>();
  for (std::size_t index = 0; acts && index < places.size(); ++index) {
    const Touch& one = touch(places[index]);
    const GroupImpulse& impulse = bounce->impulses[index];
    if (impulse.normal > 0) {
      push(one, impulse);
      if (world_.log_ != nullptr) world_.log_->back().reaction = reactions[index];
      const Collision::Rule spared = impulse.restitution == 1 ? problem.rules[index] : Collision::Rule::none;
      const Collision::Rule rule = impulse.is_pressed ? Collision::Rule::pressed_contact : spared;
      world_.account({.after = {}, .rule = rule, .is_pressed = impulse.is_pressed});
    }
    if (world_.log_ != nullptr) listed->push_back(entry_for(one, impulse));
  }
  if (acts) state_.totals.ledger += bounce->ledger;
  if (world_.log_ != nullptr) world_.log_group(first_entry, number, listed);
  for (const std::uint32_t place : places) {
    if (world_.has_table_) world_.plan_flights(touch(place).event.disk, touch(place).other());
  }
  return acts;
}

GroupContact World::Group::entry_for(const Touch& touch, const GroupImpulse& impulse) const {
  using With = Collision::With;
  GroupContact entry{state_.tags[touch.event.disk].number,
                     0,
                     With::anchor,
                     touch.normal,
                     impulse.closing,
                     impulse.normal,
                     length(impulse.friction)};
  if (touch.is_anchor()) return entry;
  if (touch.is_pair()) {
    entry.with = touch.is_bond() ? With::bond : With::disk;
    entry.second = state_.tags[touch.other()].number;
  } else {
    const bool is_wall = touch.event.type() == EventType::wall;
    entry.with = is_wall ? With::wall : With::obstacle;
    entry.second = is_wall ? touch.event.which() : world_.obstacles_[touch.event.which()].obstacle;
  }
  return entry;
}

// Gives one contact its impulse, and logs it. So each entry of the log keeps the momentum by itself.
void World::Group::push(const Touch& touch, const GroupImpulse& impulse) {
  const double restitution = impulse.restitution;
  const std::uint32_t disk = touch.event.disk;
  Body& one = world_.bodies_[disk];
  Body& two = world_.bodies_[touch.other()];
  const Velocities before{one.velocity, world_.second_motion(touch, time_).velocity};
  const std::array spins{world_.stored_spin(disk),
                         touch.is_pair() ? world_.stored_spin(touch.other()) : Spin{}};
  Rotor first{before.first - touch.normal * (impulse.normal / one.mass), spins[0], one.radius, one.mass};
  Rotor second{before.second, spins[1], touch.is_pair() ? two.radius : 0,
               touch.is_pair() ? two.mass : touch.surface.mass};
  second.velocity = second.velocity + touch.normal * (impulse.normal / second.mass);
  if (impulse.friction != Vec2{}) {
    apply_friction(first, second, touch.normal, impulse.friction, world_.inertia_);
    world_.store_rotor(disk, first);
    if (touch.is_pair()) world_.store_rotor(touch.other(), second);
  }
  one.velocity = first.velocity;
  if (touch.is_pair()) two.velocity = second.velocity;
  if (touch.is_free_wall())
    restart_wall(state_, touch.event.which(), time_, second.velocity[touch.normal.x == 0 ? 1 : 0]);

  const bool leaves_a_bond = sticks(touch);
  const Vec2 offset = (two.position - one.position) + world_.shifts_[image_of(touch.event.other)];
  count(touch, impulse, offset);
  if (leaves_a_bond) world_.stick(disk, touch.other());
  if (world_.log_ == nullptr) return;
  if (touch.is_pair()) {
    world_.log_pair(disk, touch.event.other, offset, before, Collision::Rule::together, restitution);
    if (touch.is_bond()) world_.log_->back().with = Collision::With::bond;
    world_.log_->back().sticks = leaves_a_bond;
  } else if (touch.is_anchor()) {
    world_.log_anchor(touch.event, touch.normal, before.first, Collision::Rule::together);
  } else {
    SurfacePoint surface = touch.surface;
    surface.velocity = before.second;
    world_.log_surface(disk, touch.event.target, surface, before.first, Collision::Rule::together,
                       restitution);
  }
  world_.log_details({disk, touch.other()}, spins);
}

void World::Group::count(const Touch& touch, const GroupImpulse& impulse, Vec2 offset) {
  Totals& totals = state_.totals;
  const std::uint32_t disk = touch.event.disk;
  ++totals.grouped_contacts;
  ++state_.quiet_events;
  totals.virial += impulse.normal * dot(offset, touch.normal);
  if (touch.is_bond() || touch.is_anchor()) {
    ++totals.bond_events;
  } else if (touch.is_pair()) {
    const bool is_inner = world_.molecules_.are_one(disk, touch.other());
    ++totals.collisions;
    totals.inner_collisions += is_inner ? 1 : 0;
    totals.lasting_collisions += !is_inner && impulse.is_pressed ? 1 : 0;
    state_.quiet_events = 0;
  } else {
    const Vec2 taken =
        Vec2{-touch.normal.y, touch.normal.x} * impulse.friction.x - touch.normal * impulse.normal;
    world_.account_surface(touch.event.target, touch.surface, taken, world_.bodies_[disk].radius, 0);
    totals.lasting_wall_collisions += impulse.is_pressed ? 1 : 0;
  }
}

}  // namespace carom
