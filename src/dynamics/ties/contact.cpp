#include "dynamics/ties/contact.hpp"

#include "dynamics/resolve/resolve.hpp"
#include "dynamics/state/wells.hpp"

namespace carom {

Contact contact_of(const World& world, const Event& event, double time) {
  Contact contact{event.from_lower_disk(), {}};
  contact.event.time = time;
  Body body = world.body(contact.disk());
  move_to(body, motion_of(world.state(), contact.disk(), time), time);
  if (contact.is_pair()) {
    const Vec2 offset = (second_motion(world, contact).position - body.position) +
                        world.shifts()[image_of(contact.event.other)];
    if (offset != Vec2{}) contact.normal = offset / (contact.is_string() ? -length(offset) : length(offset));
  } else {
    contact.surface = surface_at(world, contact.event, body);
    contact.normal = -contact.surface.normal;
  }
  return contact;
}

Motion second_motion(const World& world, const Contact& contact) {
  if (contact.is_pair()) return motion_of(world.state(), contact.other(), contact.event.time);
  Vec2 velocity = contact.surface.velocity;
  if (contact.is_free_wall()) {
    const WallFlight wall = wall_flight(world.state(), contact.event.which());
    velocity[wall.axis] = wall.at(contact.event.time).velocity;
  }
  return {{}, velocity};
}

double time_since_last_event(const World& world, const Contact& contact) {
  const double wall = contact.is_free_wall() ? wall_flight(world.state(), contact.event.which()).time : 0;
  return contact.event.time -
         std::max({world.body(contact.disk()).time, world.body(contact.other()).time, wall});
}

double tie_window(const World& world, const Contact& contact) {
  const double time = contact.event.time;
  const Motion one = motion_of(world.state(), contact.disk(), time);
  const Motion two = second_motion(world, contact);
  const double coordinate = std::max(largest_coordinate(one.position), largest_coordinate(two.position));
  const double reach = world.body(contact.disk()).radius + world.body(contact.other()).radius;
  const double gap = contact.event.is(enter_well)
                         ? 16 * rounding_margin(world.state().scales, one.position, two.position)
                         : world.ties().gap_when_due(reach, coordinate);
  const double closing = std::abs(dot(one.velocity - two.velocity, contact.normal));
  const double widest = world.ties().horizon(time) - time;
  return gap < widest * closing ? std::min(gap / closing + tolerance::tie_in_times * time, widest) : widest;
}

}  // namespace carom
