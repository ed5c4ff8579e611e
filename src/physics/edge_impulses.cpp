// Impulses J change the speeds s at which the pairs cross to s′ = s − A J. If they act together, each takes
// the energy J (s + s′) / 2. That must be its pair's step, or 0 if the pair turns back. With the others'
// impulses held fixed, and u = s − ½ Σ A J over those others, this is the quadratic of a pair alone:
//
//   J (u − J / 2 μ) = step
//
// All pairs solve theirs at once, again and again, until the impulses stay. A pair that cannot pay turns
// back.
#include <algorithm>
#include <cmath>

#include "physics/impulses.hpp"

namespace carom {

std::optional<std::vector<EdgeImpulse>> meet_edges(std::span<const ContactBody> bodies,
                                                   std::span<const EdgeMeeting> meetings) {
  // Steps are shortened by the number of pairs that share a disk, or they would overshoot.
  std::vector<double> shares(bodies.size());
  for (const EdgeMeeting& meeting : meetings) {
    ++shares[meeting.first];
    ++shares[meeting.second];
  }
  const double damping = 1 / *std::max_element(shares.begin(), shares.end());
  std::vector<EdgeImpulse> impulses(meetings.size());
  std::vector<Vec2> halfway(bodies.size());  // the mean of each body's velocities before and after
  for (int round = 0; round < 1 << 12; ++round) {
    for (std::size_t body = 0; body < bodies.size(); ++body) halfway[body] = bodies[body].velocity;
    for (std::size_t place = 0; place < meetings.size(); ++place) {
      const auto& [first, second, normal, step] = meetings[place];
      halfway[first] = halfway[first] - normal * (impulses[place].size / bodies[first].mass / 2);
      halfway[second] = halfway[second] + normal * (impulses[place].size / bodies[second].mass / 2);
    }
    double largest = 0;
    double largest_change = 0;
    for (std::size_t place = 0; place < meetings.size(); ++place) {
      const auto& [first, second, normal, step] = meetings[place];
      EdgeImpulse& impulse = impulses[place];
      const double mass = 1 / (1 / bodies[first].mass + 1 / bodies[second].mass);
      const double speed = dot(halfway[first] - halfway[second], normal) + impulse.size / mass / 2;
      const double left = speed * speed - 2 * step / mass;
      impulse.crosses = impulse.crosses && left > 0;
      const double change = mass * (impulse.crosses ? speed - std::sqrt(left) : 2 * speed) - impulse.size;
      impulse.size += damping * change;
      largest = std::max(largest, std::abs(impulse.size) + mass * (taxicab_length(halfway[first]) +
                                                                   taxicab_length(halfway[second])));
      largest_change = std::max(largest_change, std::abs(change));
    }
    if (largest_change <= tolerance::impulses_converged * largest / damping) return impulses;
  }
  return std::nullopt;
}

}  // namespace carom
