#include "dynamics/world/world.hpp"

#include "dynamics/state/jam.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

bool has_rules_for_pairs(const Scene& scene) {
  return !scene.pairs.empty() || has_bonds(scene) ||
         std::any_of(scene.reactions.begin(), scene.reactions.end(),
                     [](const Reaction& reaction) { return reaction.from.size() == 2; });
}

}  // namespace

World::World(State& state, const std::optional<Subdomain>& subdomain)
    : state_(&state),
      features_(features_of(state)),
      bodies_(state.bodies.data()),
      spins_(state.columns.has<DiskSpin>() ? state.column<DiskSpin>().data() : nullptr),
      box_(state.surroundings.box ? &*state.surroundings.box : nullptr),
      gravity_(state.surroundings.gravity),
      elastic_(disk_material(state.surroundings) == smooth_and_elastic &&
               !has_rules_for_pairs(state.surroundings) && !state.columns.has<DiskSpin>()),
      has_timers_(state.columns.has<ReactionTimer>() || state.columns.has<ThermostatTimer>() ||
                  state.surroundings.table),
      has_table_(state.surroundings.table.has_value()),
      is_rough_(has_friction(state.surroundings)),
      inertia_(inertia_of(state.surroundings)),
      is_simple_(has_hard_disks_only(state.surroundings) && !disks_come_or_go(state.surroundings) &&
                 !has_table_),
      lets_overlap_(has_passing_pairs(state.surroundings)),
      range_(widest_well(state.surroundings)),
      period_(periods(state.surroundings)),
      ties_(state),
      lasting_(state),
      jam_length_(jam_length(state.scales, never)),
      flight_log_(state),
      subdomain_(subdomain) {
  const auto repeats = [&](int axis) { return box_ != nullptr && box_->periodic[axis] ? 1 : 0; };
  const Vec2 period = box_ != nullptr ? box_->bounds->max - box_->bounds->min : Vec2{};
  for (int y = -repeats(1); y <= repeats(1); ++y) {
    for (int x = -repeats(0); x <= repeats(0); ++x) {
      const PeriodicImage image = image_along(0, x) | image_along(1, y);
      images_[image_count_++] = image;
      shifts_[image] = {x == 0 ? 0 : x * period.x, y == 0 ? 0 : y * period.y};
    }
  }
  if (box_ != nullptr) {
    const auto lower = [&](int axis) {
      return target(box_->periodic[axis] ? EventType::clock : EventType::wall, 2 * axis);
    };
    const Int2 targets{lower(0), lower(1)};
    sides_ = {to_lanes(box_->bounds->min), to_lanes(box_->bounds->max),
              Double2{1.0 - repeats(0), 1.0 - repeats(1)}, targets, targets < Int2{lower(1), lower(0)}};
    is_plain_box_ = !falls() && !has_timers_ && !walls_move(*box_);
    has_mirror_walls_ = is_plain_box_ && spins_ == nullptr && !lasting_.have_memory() &&
                        state.surroundings.wall_restitution == 1;
    for (int wall = 0; wall < wall_count; ++wall) {
      if (box_->wall_temperature[wall] || box_->wall_slide[wall] != 0) has_mirror_walls_ = false;
    }
    list_free_walls();
    if (!box_->dividers.empty()) {
      const std::vector<std::uint32_t> places = surfaces_of_obstacles(state);
      divider_totals_.assign(places.end() - std::ssize(box_->dividers), places.end());
    }
  }
  if (!state.surroundings.kinds.empty() || !state.surroundings.pairs.empty() || !is_simple_)
    kinds_ = KindRules(state.surroundings);
  has_plain_meetings_ = !kinds_.empty() && !has_bonds(state.surroundings) && !lasting_.have_memory() &&
                        !lets_overlap_ && spins_ == nullptr;
  if (has_bonds(state.surroundings)) bonds_ = Bonds(state);
  if (bonds_.are_possible()) molecules_ = Molecules(state, bonds_);
  has_corners_ = ties_.forms_groups() && (is_rough_ || !state.surroundings.obstacles.empty());
  if (state.surroundings.obstacles.empty()) return;
  double largest_radius = subdomain ? subdomain->largest_radius : 0;
  for (const Body& body : state.bodies) largest_radius = std::max(largest_radius, body.radius);
  for (const Source& source : state.surroundings.sources)
    largest_radius = std::max(largest_radius, source.disk.radius);
  obstacles_ = Obstacles(state, largest_radius);
}

double World::pair_time(std::uint32_t disk, Link other) const {
  if (have_just_parted(disk, other)) return never;
  const Body& one = bodies_[disk];
  const Body& two = bodies_[index_of(other)];
  if (one.radius + two.radius == 0) return never;
  const Vec2 shift = shifts_[image_of(other)];
  return falls() ? meeting_time<true>(one, two, shift, gravity_)
                 : meeting_time<false>(one, two, shift, gravity_);
}

Event World::wall_event(std::uint32_t disk, std::uint32_t wall) const {
  if (is_free(wall) || box_->wall_vibration[wall]) return moving_wall_event(disk, wall);
  const auto [body, acceleration, search] = state_->flight(disk);
  const int axis = int(wall / 2);
  const bool periodic = box_->periodic[axis];
  const double inwards = wall % 2 == 0 ? 1 : -1;
  const double velocity = box_->wall_velocity[wall];
  const double rate = inwards * (body.velocity[axis] - velocity);
  const double pull = inwards * acceleration[axis];
  if (rate >= 0 && pull >= 0) return {never, link_to(disk), disk};
  const double place = (wall % 2 == 0 ? box_->bounds->min : box_->bounds->max)[axis] + velocity * body.time;
  const double gap = inwards * (body.position[axis] - place) - (periodic ? 0 : body.radius);
  return {body.time + time_to_close(gap, rate, pull), link_to(disk), disk, 0,
          target(periodic ? EventType::clock : EventType::wall, wall)};
}

[[gnu::flatten]] Event World::side_event(std::uint32_t disk, bool of_periodic_axes) const {
  Event first{never, link_to(disk), disk};
  for (std::uint32_t wall = 0; wall < wall_count && box_ != nullptr; ++wall) {
    if (box_->periodic[wall / 2] != of_periodic_axes || box_->wall_mass[wall]) continue;
    if (const Event event = wall_event(disk, wall); event.time < first.time) first = event;
  }
  return first;
}

Event World::obstacle_event(std::uint32_t disk, std::span<const std::uint32_t> pieces) const {
  Event first{never, link_to(disk), disk};
  for (const std::uint32_t piece : pieces) {
    const double time = obstacles_.meeting_time(piece, state_->flight(disk), kind_of(*state_, disk));
    const Target which = target(EventType::obstacle, piece);
    const bool is_first = (time < first.time) | ((time == first.time) & (which < first.target));  // no branch
    first.target = is_first ? which : first.target;
    first.time = std::min(first.time, time);
  }
  return first;
}

Event World::own_event(std::uint32_t disk) const {
  Event first = box_event(disk);
  for (std::uint32_t piece = 0; piece < obstacles_.size(); ++piece) {
    first = std::min(first, obstacle_event(disk, {&piece, 1}));
  }
  for (const std::uint32_t wall : free_walls_) first = std::min(first, moving_wall_event(disk, wall));
  for (const Bonds::End end : bonds_.of(disk)) first = std::min(first, bond_event(disk, end));
  return first;
}

}  // namespace carom
