// Disks that come from a source, and go into an absorber or by a reaction.
#include "dynamics/state/observe.hpp"
#include "dynamics/state/sources.hpp"
#include "dynamics/state/table_flight.hpp"
#include "dynamics/state/vacancies.hpp"
#include "dynamics/world/world.hpp"

namespace carom {

// In order of index, so that a sum over them is the same on every engine.
std::span<const std::uint32_t> World::disks_near(Vec2 center, double reach) {
  near_.clear();
  if (neighbourhood_ == nullptr) {
    for (std::uint32_t disk = 0; disk < state_->size(); ++disk) near_.push_back(disk);
  } else {
    for (const Link link : neighbourhood_->disks_near(center, reach)) near_.push_back(index_of(link));
    std::sort(near_.begin(), near_.end());
    near_.erase(std::unique(near_.begin(), near_.end()), near_.end());
  }
  std::erase_if(near_, [&](std::uint32_t disk) { return is_vacant(bodies_[disk]); });
  return near_;
}

bool World::has_room_for(const Body& body, KindIndex kind) {
  const double least = body.radius - touching_tolerance(body.radius, 0);
  if (box_ != nullptr) {
    const Box box = box_at(*state_, body.time);
    const Bounds inner = widened(*box.bounds, -least);
    for (int axis = 0; axis < 2; ++axis) {
      if (!box_->periodic[axis] &&
          (body.position[axis] < inner.min[axis] || body.position[axis] > inner.max[axis]))
        return false;
    }
    const auto is_in_the_way = [&](const Divider& divider) {
      return std::abs(body.position[divider.axis()] - divider.place()) <=
             std::max(least, 0x1p-40 * state_->scales.extent);
    };
    if (any_of(box.dividers, is_in_the_way)) return false;
  }
  if (obstacles_.block(body.position, body.radius)) return false;
  return !any_of(disks_near(body.position, body.radius), [&](std::uint32_t other) {
    const double reach = body.radius + bodies_[other].radius;
    return kinds_.meeting(kind, kind_of(*state_, other)).collides &&
           length(nearest(state_->motion(other).position - body.position)) <
               reach - touching_tolerance(reach, 0);
  });
}

// Books a disk that has come, or with −1 one that is about to go.
void World::count_presence(std::uint32_t disk, double sign) {
  const auto [kinetic, potential, momentum] = mechanical_sums_of(*state_, disk);
  state_->totals.ledger.carried += sign * (kinetic + potential);
  count_wells_of(disk, sign);
  count_kind(*state_, kind_of(*state_, disk), sign);
}

std::optional<std::uint32_t> World::emit(std::uint32_t source) {
  State& state = *state_;
  const Disk& given = state.surroundings.sources[source].disk;
  const Body body = draw_from_source(state, source);
  const KindIndex kind = kind_index(state.surroundings, given.appearance.kind);
  const bool has_room = has_room_for(body, kind);
  reset_source_clock(state, source, has_room);
  ++(has_room ? state.totals.emitted : state.totals.skipped);
  ++state.quiet_events;
  if (!has_room) return std::nullopt;

  const std::uint32_t disk = state.size() - state.spares--;
  --state.vacancies;
  store(state, disk, {body, {state.next_disk_number++, appearance_number(state, given.appearance)}});
  store_given(state, disk, given);
  if (kind != 0) state.column<DiskKind>()[disk].value = kind;
  if (state.columns.has<ReactionTimer>()) kinds_.set_reaction_timer(state, disk);
  if (state.columns.has<ThermostatTimer>()) set_thermostat_timer(state, disk);
  if (has_table_) plan_flight(state, disk);
  count_presence(disk, 1);
  if (log_ != nullptr) log_alone(disk, Collision::With::source, source, body.velocity);
  return disk;
}

// Its event has been logged.
void World::remove(std::uint32_t disk) {
  if (log_ != nullptr) log_->back().removes = true;
  count_presence(disk, -1);
  vacate(*state_, disk);
  molecules_.part_at(*state_, bonds_, disk);
}

void World::absorb(const Event& event) {
  const Piece& piece = obstacles_[event.which()];
  Totals& totals = state_->totals;
  if (piece.totals >= totals.surfaces.size()) totals.surfaces.resize(piece.totals + 1);
  ++totals.surfaces[piece.totals].hits;
  ++totals.absorbed;
  if (log_ != nullptr)
    log_alone(event.disk, Collision::With::absorber, piece.obstacle, bodies_[event.disk].velocity);
  remove(event.disk);
}

}  // namespace carom
