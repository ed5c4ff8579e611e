// How fast a contact opens again: restitution, and the rules for where it would give endless collisions.
#pragma once

#include <algorithm>

#include "carom/results.hpp"

namespace carom {

struct Impact {
  double closing = 0;  // the speed along the normal
  double restitution = 1;
  bool pressed = false;  // gravity or a ring's curve will shut the contact again
  bool in_deep_pile = false;
};

struct Rebound {
  double opening = 0;
  double unaided = 0;  // the opening speed before a pressed contact was raised to the rest speed
  Collision::Rule rule = Collision::Rule::none;
};

inline Rebound rebound(const Impact& impact, double rest_speed) {
  using Rule = Collision::Rule;
  const double closing = std::max(impact.closing, 0.0);
  Rule rule = Rule::none;
  if (impact.restitution < 1 && impact.in_deep_pile) rule = Rule::deep_pile;
  if (impact.restitution < 1 && closing < rest_speed) rule = Rule::slow_contact;
  const double unaided = rule == Rule::none ? impact.restitution * closing : closing;
  if (impact.pressed && unaided < rest_speed) return {rest_speed, unaided, Rule::pressed_contact};
  return {unaided, unaided, rule};
}

}  // namespace carom
