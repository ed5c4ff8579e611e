// Disks that come from a source, change their kind, or go into an absorber or by a reaction.
#include "dynamics/book/book.hpp"
#include "dynamics/state/observe.hpp"
#include "dynamics/state/sources.hpp"
#include "dynamics/state/wells.hpp"

namespace carom {
namespace {

bool is_clear_of_the_walls(const State& state, const Body& body) {
  const double least = body.radius - touching_tolerance(body.radius, 0);
  const Box box = box_at(state, body.time);
  const Bounds inner = widened(*box.bounds, -least);
  for (int axis = 0; axis < 2; ++axis) {
    if (!box.periodic[axis] &&
        (body.position[axis] < inner.min[axis] || body.position[axis] > inner.max[axis]))
      return false;
  }
  return !any_of(box.dividers, [&](const Divider& divider) {
    return std::abs(body.position[divider.axis()] - divider.place()) <=
           std::max(least, tolerance::least_distance * state.scales.extent);
  });
}

bool has_room_for(World& world, const Body& body, KindIndex kind) {
  const State& state = world.state();
  if (world.box() != nullptr && !is_clear_of_the_walls(state, body)) return false;
  if (world.obstacles().block(body.position, body.radius)) return false;
  return !any_of(world.disks_near(body.position, body.radius), [&](std::uint32_t other) {
    const double reach = body.radius + world.body(other).radius;
    return world.kinds().between(kind, kind_of(state, other)).collides &&
           length(world.nearest(motion_of(state, other).position - body.position)) <
               reach - touching_tolerance(reach, 0);
  });
}

// Books the energy of the wells that a disk is in: with 1 as it comes or takes a kind, with −1 as it leaves.
void count_wells_of(World& world, std::uint32_t disk, double sign) {
  if (!world.features().has(Feature::wells)) return;
  State& state = world.state_to_write();
  const Body& body = world.body(disk);
  double energy = 0;
  for (const std::uint32_t other : world.disks_near(body.position, world.range() * body.radius)) {
    const Well& well = world.law_between(disk, other).well;
    const double edge = well.range * (body.radius + world.body(other).radius);
    if (other == disk || well.depth == 0 || edge == 0) continue;
    const Vec2 place = motion_of(state, other).position;
    const Vec2 offset = world.nearest(place - body.position);
    if (are_in_their_well(state, disk, other, dot(offset, offset), edge,
                          rounding_margin(state.scales, body.position, place)))
      energy -= well.depth;
  }
  add_well_energy(state.totals, sign * energy, state.clock.absolute());
  state.totals.ledger.well_steps += sign * energy;
}

// Books a disk that has come, or with −1 one that is about to go.
void count_presence(World& world, std::uint32_t disk, double sign) {
  State& state = world.state_to_write();
  state.totals.ledger.carried += sign * mechanical_sums_of(state, disk).energy();
  count_wells_of(world, disk, sign);
  count_kind(state, kind_of(state, disk), sign);
}

}  // namespace

[[gnu::noinline]] void give_kind(World& world, std::uint32_t disk, KindIndex kind) {
  if (kind == kind_of(world.state(), disk)) return;
  count_wells_of(world, disk, -1);
  world.kinds().give_kind(world.state_to_write(), disk, kind);
  count_wells_of(world, disk, 1);
}

[[gnu::noinline]] void remove_disk(World& world, std::uint32_t disk) {
  count_presence(world, disk, -1);
  world.vacate(disk);
  plan_flight(world.state_to_write(), disk);
}

std::optional<std::uint32_t> emit_disk(World& world, std::uint32_t source) {
  State& state = world.state_to_write();
  const Disk& given = state.surroundings.sources[source].disk;
  const Body body = draw_from_source(state, source);
  const KindIndex kind = world.kinds().emitted_by(source);
  const bool has_room = has_room_for(world, body, kind);
  reset_source_clock(state, source, has_room);
  if (!has_room) {
    ++state.totals.skipped;
    ++state.quiet_events;
    return std::nullopt;
  }

  const std::uint32_t disk = state.size() - state.spares--;
  --state.vacancies;
  store(state, disk, {body, {state.next_disk_number++, appearance_number(state, given.appearance)}});
  store_given(state, disk, given);
  if (kind != 0) state.column<DiskKind>()[disk].value = kind;
  if (state.columns.has<ReactionTimer>()) world.kinds().set_reaction_timer(state, disk);
  if (state.columns.has<ThermostatTimer>()) set_thermostat_timer(state, disk);
  Resolution arrival(world, {body.time, link_to(disk), disk}, {});
  arrival.with = Collision::With::source;
  arrival.number = source;
  book(world, arrival);
  count_presence(world, disk, 1);
  return disk;
}

}  // namespace carom
