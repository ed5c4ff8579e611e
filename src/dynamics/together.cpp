// Contacts of one instant, taken together (docs/spin.md). At a restitution of 1 these are the generalized
// reflections of Smith, Kaufman, Vouga, Tamstorf and Grinspun, ACM Trans. Graph. 31, 106 (2012).
#include <algorithm>

#include "dynamics/world.hpp"
#include "physics/impulses.hpp"

namespace carom {

// The disks and surfaces that touching links to a contact.
class World::Group {
 public:
  Group(World& world, const Event& event) : world_(world), time_(event.time), disks_{event.disk} {
    for (std::size_t next = 0; next < disks_.size() && !is_too_large(); ++next) {
      add_pairs_of(disks_[next]);
      add_surfaces_of(disks_[next]);
    }
    std::sort(touches_.begin(), touches_.end(),
              [](const Touch& a, const Touch& b) { return a.event < b.event; });
  }

  [[nodiscard]] bool is_too_large() const {
    return disks_.size() > most_in_a_group || touches_.size() > 3 * most_in_a_group;
  }

  // Returns false if the contact is to go in turn. The engine comes back for whatever is left closing.
  bool resolve() {
    const std::uint64_t first = world_.state_->totals.events();
    const auto done = [&] { return world_.state_->totals.events() - first; };
    while (touches_.size() > 1 && done() + 3 * most_in_a_group < world_.most_per_event()) {
      std::vector<const Touch*> closing;
      const Touch* special = nullptr;
      double fastest = 0;
      for (const Touch& touch : touches_) {
        const double speed = closing_speed(touch);
        if (speed == 0) continue;
        closing.push_back(&touch);
        fastest = std::max(fastest, speed);
        if (special == nullptr && goes_alone(touch)) special = &touch;
      }
      const bool is_slow = fastest <= world_.state_->scales.rest_speed;
      if (closing.empty() || (is_slow && done() == 0)) break;
      if (special != nullptr || closing.size() == 1 || is_slow) {
        apply_in_turn(special != nullptr ? *special : *closing.front());
      } else if (!apply_at_once(closing)) {
        apply_in_turn(*closing.front());
      }
    }
    std::vector<std::uint32_t>& changed = world_.group_;
    std::sort(changed.begin(), changed.end());
    changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
    return done() > 0;
  }

 private:
  struct Touch {
    Event event;  // of a pair, from its lower disk
    Vec2 normal;  // from that disk to the other, or into the surface
    SurfacePoint surface = {};

    [[nodiscard]] bool is_pair() const { return event.type() == EventType::pair; }
    [[nodiscard]] std::uint32_t other() const { return index_of(event.other); }
  };

  [[nodiscard]] Motion motion(std::uint32_t disk) const { return world_.state_->flight(disk).at(time_); }
  [[nodiscard]] const KindRules::Meeting& meeting(std::uint32_t disk, std::uint32_t other) const {
    return world_.kinds_.meeting(kind_of(*world_.state_, disk), kind_of(*world_.state_, other));
  }

  void add_pairs_of(std::uint32_t disk) {
    const Vec2 centre = motion(disk).position;
    const auto consider = [&](Link link) {
      const std::uint32_t other = index_of(link);
      const double reach = world_.bodies_[disk].radius + world_.bodies_[other].radius;
      if (other == disk || reach == 0 || is_vacant(world_.bodies_[other])) return;
      const Vec2 place = motion(other).position;
      const Vec2 offset = (place - centre) + world_.shifts_[image_of(link)];
      const double tolerance =
          touching_tolerance(reach, std::max(largest_coordinate(centre), largest_coordinate(place)));
      if (dot(offset, offset) > (reach + tolerance) * (reach + tolerance)) return;
      if (length(offset) < reach - 2 * tolerance || !meeting(disk, other).collides) return;
      if (std::find(disks_.begin(), disks_.end(), other) == disks_.end()) disks_.push_back(other);
      if (disk < other)
        touches_.push_back({{time_, link, disk, 0, target(EventType::pair)}, offset / length(offset)});
    };
    if (world_.neighbourhood_ != nullptr) {
      for (const Link link : world_.neighbourhood_->neighbours_of(disk)) consider(link);
      return;
    }
    for (std::uint32_t other = 0; other < world_.state_->size(); ++other) {
      for (const PeriodicImage image : world_.images()) consider(link_to(other, image));
    }
  }

  // Surfaces that have one normal there, as at a joint, are one.
  void add_surfaces_of(std::uint32_t disk) {
    Body body = world_.bodies_[disk];
    body.position = motion(disk).position;
    const double reach = body.radius + touching_tolerance(body.radius, largest_coordinate(body.position));
    const std::size_t first = touches_.size();
    const auto add = [&](Target surface) {
      const SurfacePoint point = world_.surface_at(surface, body, time_);
      const auto is_the_same = [&](const Touch& known) {
        return dot(known.surface.normal, point.normal) > 1 - 0x1p-26;
      };
      if (!any_of(std::span(touches_).subspan(first), is_the_same))
        touches_.push_back({{time_, link_to(disk), disk, 0, surface}, -point.normal, point});
    };
    for (int wall = 0; wall < wall_count && world_.box_ != nullptr; ++wall) {
      const int axis = wall / 2;
      const double place = wall_flight(*world_.state_, wall).at(time_).place;
      if (!world_.box_->periodic[axis] && !world_.is_free(wall) &&
          std::abs(body.position[axis] - place) <= reach)
        add(target(EventType::wall, wall));
    }
    std::vector<std::uint32_t> pieces;
    world_.obstacles_.find_near(body.position, reach, pieces);
    std::sort(pieces.begin(), pieces.end());
    for (const std::uint32_t piece : pieces) {
      const auto* face = std::get_if<Face>(&world_.obstacles_[piece].surface);
      const double along = face == nullptr ? 0 : dot(body.position - face->origin, face->along);
      const auto* bow = std::get_if<Bow>(&world_.obstacles_[piece].surface);
      const bool is_past_an_end = (face != nullptr && (along < 0 || along > face->length)) ||
                                  (bow != nullptr && !bow->bend.spans(body.position - bow->bend.center));
      if (world_.obstacles_[piece].sieve == nullptr && !is_past_an_end)
        add(target(EventType::obstacle, piece));
    }
  }

  // 0 unless it closes by more than rounding.
  [[nodiscard]] double closing_speed(const Touch& touch) const {
    const Vec2 own = motion(touch.event.disk).velocity;
    const Vec2 other = touch.is_pair() ? motion(touch.other()).velocity : touch.surface.velocity;
    const double speed = dot(own - other, touch.normal);
    return speed > 2 * rounding_share * (taxicab_length(own) + taxicab_length(other)) ? speed : 0;
  }

  [[nodiscard]] double lightness(std::uint32_t disk) const { return 1 / world_.bodies_[disk].mass; }

  [[nodiscard]] double restitution_of(const Touch& touch) const {
    if (!touch.is_pair()) return world_.material_of(touch.event.target).restitution;
    return world_.are_stuck(touch.event.disk, touch.other())
               ? 1
               : meeting(touch.event.disk, touch.other()).restitution;
  }

  // A contact that reacts, sticks or is thermal, or that nothing can give way to.
  [[nodiscard]] bool goes_alone(const Touch& touch) const {
    const std::uint32_t disk = touch.event.disk;
    if (lightness(disk) + lightness(touch.other()) == 0) return true;
    if (!touch.is_pair()) {
      const ObstacleTraits* traits =
          touch.event.type() == EventType::wall ? nullptr : world_.obstacles_[touch.event.which()].traits;
      return world_.material_of(touch.event.target).temperature || (traits != nullptr && traits->becomes);
    }
    const KindRules::Meeting& rules = meeting(disk, touch.other());
    const double energy = energy_along(touch.normal, {motion(disk).velocity, motion(touch.other()).velocity},
                                       world_.bodies_[disk].mass, world_.bodies_[touch.other()].mass);
    return (rules.sticks && !world_.are_stuck(disk, touch.other())) ||
           any_of(rules.ways, [&](const KindRules::Way& way) {
             return can_react(world_.state_->surroundings.reactions[way.reaction], energy,
                              restitution_of(touch));
           });
  }

  void apply_in_turn(const Touch& touch) {
    const Event event = touch.event;
    world_.apply_alone(event);
    world_.group_.insert(world_.group_.end(), {event.disk, index_of(event.other)});
  }

  // Twice the stopping impulses would keep the energy. 1 + e times them take (1 − e²) λ u / 2 at each
  // contact.
  bool apply_at_once(const std::vector<const Touch*>& closing) {
    constexpr std::uint32_t immovable = ~std::uint32_t{0};
    std::vector<Constraint> constraints;
    double restitution = 1;
    for (const Touch* touch : closing) {
      const bool is_pair = touch->is_pair();
      constraints.push_back({touch->event.disk, is_pair ? touch->other() : immovable,
                             lightness(touch->event.disk), is_pair ? lightness(touch->other()) : 0,
                             touch->normal, closing_speed(*touch)});
      restitution = std::min(restitution, restitution_of(*touch));
    }
    std::vector<double> impulses = stopping_impulses(constraints);
    std::vector<std::uint32_t> moved;
    for (std::size_t index = 0; index < closing.size(); ++index) {
      world_.state_->totals.ledger.lost +=
          (1 - restitution * restitution) * impulses[index] * constraints[index].closing / 2;
      impulses[index] *= 1 + restitution;
      if (impulses[index] > 0)
        moved.insert(moved.end(), {closing[index]->event.disk, closing[index]->other()});
    }
    std::sort(moved.begin(), moved.end());
    moved.erase(std::unique(moved.begin(), moved.end()), moved.end());
    if (moved.empty()) return false;

    double flight = never;
    for (const std::uint32_t disk : moved)
      flight = std::min(flight, world_.whole_flight(disk, world_.fly(disk, time_)));
    world_.score(moved.front(), constraints.front().closing, flight);
    std::vector<Velocities> before;
    before.reserve(closing.size());
    for (const Touch* touch : closing)
      before.push_back({motion(touch->event.disk).velocity, motion(touch->other()).velocity});
    for (std::size_t index = 0; index < closing.size(); ++index) {
      if (impulses[index] > 0) push(*closing[index], impulses[index]);
    }
    for (const std::uint32_t disk : moved) {
      if (world_.has_table_) world_.plan_flights(disk, disk);
      world_.group_.push_back(disk);
    }
    if (world_.log_ != nullptr) log(closing, constraints, impulses, before, restitution);
    return true;
  }

  void push(const Touch& touch, double impulse) {
    Totals& totals = world_.state_->totals;
    Body& one = world_.bodies_[touch.event.disk];
    one.velocity = one.velocity - touch.normal * (impulse / one.mass);
    ++totals.grouped_contacts;
    if (!touch.is_pair()) {
      totals.ledger.work -= impulse * dot(touch.surface.velocity, touch.normal);
      ++world_.state_->quiet_events;
      return world_.account_surface(touch.event.target, touch.surface, touch.normal * -impulse, one.radius,
                                    0);
    }
    Body& two = world_.bodies_[touch.other()];
    two.velocity = two.velocity + touch.normal * (impulse / two.mass);
    if (one.mass == infinite_mass) totals.ledger.work += impulse * dot(one.velocity, touch.normal);
    if (two.mass == infinite_mass) totals.ledger.work -= impulse * dot(two.velocity, touch.normal);
    totals.virial += impulse * (one.radius + two.radius);
    ++totals.collisions;
    totals.inner_collisions += world_.molecules_.are_one(touch.event.disk, touch.other()) ? 1 : 0;
    world_.state_->quiet_events = 0;
  }

  void log(const std::vector<const Touch*>& closing, const std::vector<Constraint>& constraints,
           const std::vector<double>& impulses, const std::vector<Velocities>& before,
           double restitution) const {
    const auto group = std::make_shared<std::vector<GroupContact>>();
    for (std::size_t index = 0; index < closing.size(); ++index) {
      const Touch& touch = *closing[index];
      const std::uint32_t disk = touch.event.disk;
      const double reach = world_.bodies_[disk].radius + world_.bodies_[touch.other()].radius;
      touch.is_pair() ? world_.log_pair(disk, touch.event.other, touch.normal * reach, before[index],
                                        Collision::Rule::together, restitution)
                      : world_.log_surface(disk, touch.event.target, touch.surface, before[index].first,
                                           Collision::Rule::together, restitution);
      world_.log_details(
          {disk, touch.other()},
          {world_.stored_spin(disk), touch.is_pair() ? world_.stored_spin(touch.other()) : Spin{}});
      Collision& entry = world_.log_->back();
      group->push_back({entry.first.number, entry.second.number, entry.with, touch.normal,
                        constraints[index].closing, impulses[index]});
      EventDetails details = entry.details ? *entry.details : EventDetails();
      details.group = group;
      entry.details = std::make_shared<const EventDetails>(std::move(details));
      if (impulses[index] == 0) world_.log_->pop_back();
    }
  }

  World& world_;
  double time_;
  std::vector<std::uint32_t> disks_;
  std::vector<Touch> touches_;
};

bool World::apply_together(const Event& event) {
  const bool is_contact = event.target == target(EventType::pair) ||
                          (event.type() == EventType::wall && !hits_a_free_wall(event)) ||
                          (event.type() == EventType::obstacle && obstacles_[event.which()].sieve == nullptr);
  if (!is_contact) return false;
  // Either disk may have predicted the event.
  Event from_lower = event;
  from_lower.disk = std::min(event.disk, index_of(event.other));
  Group group(*this, from_lower);
  if (!group.is_too_large()) return group.resolve();
  ++state_->totals.oversized_groups;
  return false;
}

}  // namespace carom
