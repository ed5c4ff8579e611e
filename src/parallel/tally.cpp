#include "parallel/tally.hpp"

#include <algorithm>

namespace carom {

void WindowTally::add(const WindowTally& other) {
  add_totals(totals, other.totals);
  work += other.work;
  signs_of_a_jam += other.signs_of_a_jam;
  jam_score += other.jam_score;
  last_event = std::max(last_event, other.last_event);
  last_collision = std::max(last_collision, other.last_collision);
  slack = std::min(slack, other.slack);
}

void add_totals(Totals& sum, const Totals& more) {
  sum.collisions += more.collisions;
  sum.wall_collisions += more.wall_collisions;
  sum.crossings += more.crossings;
  sum.slow_contacts += more.slow_contacts;
  sum.pressed_contacts += more.pressed_contacts;
  sum.deep_pile_contacts += more.deep_pile_contacts;
  sum.virial += more.virial;
  for (int wall = 0; wall < wall_count; ++wall) sum.wall_impulse[wall] += more.wall_impulse[wall];
  sum.ledger.work += more.ledger.work;
  sum.ledger.heat += more.ledger.heat;
  sum.ledger.lost += more.ledger.lost;
  sum.ledger.added_by_rules += more.ledger.added_by_rules;
}

}  // namespace carom
