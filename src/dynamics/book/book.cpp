#include "dynamics/book/book.hpp"

#include "dynamics/state/jam.hpp"
#include "dynamics/state/state_fields.hpp"
#include "dynamics/state/wells.hpp"

namespace carom {
namespace {

void count_bounce(Totals& totals, const Bounce& bounce) {
  totals.ledger += bounce.ledger;
  totals.virial += bounce.virial;
  totals.slow_contacts += bounce.rule == Collision::Rule::slow_contact ? 1 : 0;
  totals.pressed_contacts += bounce.is_pressed ? 1 : 0;
  totals.deep_pile_contacts += bounce.rule == Collision::Rule::deep_pile ? 1 : 0;
  totals.wedged_contacts += bounce.rule == Collision::Rule::wedged ? 1 : 0;
}

// For the first disk of the event or the second. Returns the spin that it had.
Spin store_disk(World& world, const Resolution& resolution, std::size_t side, Vec2 velocity) {
  State& state = world.state_to_write();
  const std::uint32_t disk = resolution.arrivals[side].disk;
  const Spin spin_before = state.stored_spin(disk);
  if (resolution.kinds[side] != kind_of(state, disk)) give_kind(world, disk, resolution.kinds[side]);
  world.body_to_write(disk).velocity = velocity;
  if (world.features().has(Feature::spin)) state.column<DiskSpin>()[disk].value = resolution.spins[side];
  if (world.lasting().have_memory()) remember(state, resolution.arrivals[side]);
  plan_flight(state, disk);
  return spin_before;
}

void book_collision(World& world, const Resolution& resolution) {
  State& state = world.state_to_write();
  const bool is_inner = world.molecules().are_one(resolution.disk(), resolution.other());
  state.quiet_events = 0;
  ++state.totals.collisions;
  state.totals.inner_collisions += is_inner ? 1 : 0;
  state.totals.lasting_collisions += !is_inner && resolution.is_hop ? 1 : 0;
  if (resolution.sticks) world.stick(resolution.disk(), resolution.other());
  // In a group, the other contacts may set the same two closing again.
  if (!resolution.is_grouped)
    make_partners(world.body_to_write(resolution.disk()), world.body_to_write(resolution.other()),
                  resolution.disk(), resolution.event.other);
}

void book_surface_hit(World& world, const Resolution& resolution) {
  State& state = world.state_to_write();
  const Event& event = resolution.event;
  if (world.hits_a_free_wall(event))
    restart_wall(state, event.which(), event.time,
                 resolution.bounce.after.second[axis_of(resolution.surface.normal)]);
  count_surface_hit(state.totals, world.law_at(event).totals, resolution.surface,
                    resolution.impulse_from_surface, world.body(event.disk).radius,
                    resolution.bounce.ledger.heat);
  state.totals.lasting_wall_collisions += resolution.is_hop ? 1 : 0;
}

void book_well_edge(State& state, const Resolution& resolution) {
  LargeVector<EdgeHistory>& histories = state.column<EdgeHistory>();
  remember_side(histories[resolution.disk()], state.tags[resolution.other()].number, resolution.ends_inside);
  remember_side(histories[resolution.other()], state.tags[resolution.disk()].number, resolution.ends_inside);
  add_well_energy(state.totals, resolution.well_step, state.clock.absolute());
  ++state.totals.well_events;
  state.totals.wedged_well_events += resolution.holds_a_wedged_row ? 1 : 0;
}

// What differs from one sort of event to another.
void book_by_sort(World& world, const Resolution& resolution) {
  using enum Collision::With;
  State& state = world.state_to_write();
  switch (resolution.with) {
    case disk:
      return book_collision(world, resolution);
    case wall:
    case obstacle:
      return book_surface_hit(world, resolution);
    case well:
      return book_well_edge(state, resolution);
    case bond:
    case anchor:
      ++state.totals.bond_events;
      return;
    case absorber:
      ++grown_to_hold(state.totals.surfaces, world.law_at(resolution.event).totals).hits;
      ++state.totals.absorbed;
      return;
    case source:
      ++state.totals.emitted;
      return;
    case thermostat:
      set_thermostat_timer(state, resolution.disk());
      [[fallthrough]];
    case timer:
    case table:
      ++state.totals.timer_events;
  }
}

}  // namespace

double arrive(World& world, std::uint32_t disk, double time, bool flight_ends_itself) {
  State& state = world.state_to_write();
  Body& body = world.body_to_write(disk);
  const double flight = time - body.time;
  world.flight_integrals().book(state, body, disk, time);
  advance_flight(state, disk, time, flight_ends_itself);
  body.partner = no_link;
  ++body.events;
  state.clock.now = time;
  return flight;
}

void book(World& world, const Resolution& resolution) {
  State& state = world.state_to_write();
  if (resolution.closing)
    score_for_jam(state, resolution.disk(), *resolution.closing, resolution.shortest_flight());

  std::array<Spin, 2> spins_before{};
  spins_before[0] = store_disk(world, resolution, 0, resolution.bounce.after.first);
  if (resolution.event.is_pair())
    spins_before[1] = store_disk(world, resolution, 1, resolution.bounce.after.second);

  ++state.quiet_events;
  book_by_sort(world, resolution);
  count_bounce(state.totals, resolution.bounce);
  state.totals.ledger.heat += resolution.heat_of_spin;
  state.totals.grouped_contacts += resolution.is_grouped ? 1 : 0;
  if (resolution.reaction) ++grown_to_hold(state.totals.reactions, resolution.reaction->number);

  if (world.log() != nullptr && resolution.is_logged) log_event(world, resolution, spins_before);
  if (resolution.removes) remove_disk(world, resolution.disk());
}

void book_crossing(World& world, const Event& event) {
  State& state = world.state_to_write();
  const int axis = static_cast<int>(event.which() / 2);
  const bool forwards = event.which() % 2 == 1;
  world.body_to_write(event.disk).position[axis] = far_side(world, event);
  // Unsigned, so that a count past two billion wraps round and is not undefined.
  std::int32_t& count = state.tags[event.disk].crossings[axis];
  count = static_cast<std::int32_t>(static_cast<std::uint32_t>(count) + (forwards ? 1U : ~0U));
  ++state.totals.crossings;
  ++state.quiet_events;
  plan_flight(state, event.disk);
}

void book_wall_meeting(World& world, const WallMeeting& meeting, const Bounce& bounce) {
  State& state = world.state_to_write();
  const WallFlight mover = wall_flight(state, meeting.mover);
  const WallFlight other = wall_flight(state, meeting.other);
  const double velocity = mover.at(meeting.time).velocity;
  const double gap = std::abs(velocity - other.at(meeting.time).velocity) *
                     (meeting.time - std::max(mover.time, other.time));
  // Walls that a piston crushes together meet without end.
  if (gap < jam_gap(state.scales, std::abs(velocity))) ++state.jam_score;
  state.clock.now = meeting.time;
  restart_wall(state, meeting.mover, meeting.time, bounce.after.first.x);
  if (world.is_free(meeting.other)) restart_wall(state, meeting.other, meeting.time, bounce.after.second.x);
  count_bounce(state.totals, bounce);
  ++state.totals.wall_meetings;
  ++state.quiet_events;
}

}  // namespace carom
