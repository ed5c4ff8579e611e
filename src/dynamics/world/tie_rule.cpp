#include "dynamics/world/tie_rule.hpp"

#include "geometry/shapes.hpp"

namespace carom {
namespace {

double slack_of(const GlobalState& globals, Features features) {
  const Scales& scales = globals.scales;
  const double speed = scales.speed > 0 ? scales.speed : scales.length;
  const double for_wells =
      features.has(Feature::wells) ? tolerance::widest_well_tie * scales.extent / speed : -never;
  if (globals.surroundings.simultaneous == Simultaneous::in_turn) return for_wells;
  const double share = features.has(Feature::contacts_together) ? tolerance::widest_touching_tie
                                                                : tolerance::widest_symmetric_tie;
  return std::max(share * scales.length / speed, for_wells);
}

}  // namespace

// Two smooth walls of a box act along different axes, so their order cannot matter.
TieRule::TieRule(const GlobalState& globals, Features features)
    : simultaneous_(globals.surroundings.simultaneous),
      has_corners_(forms_groups() && features.has_any(feature_sets::friction | Features{Feature::obstacles})),
      slack_(slack_of(globals, features)) {}

double TieRule::gap_when_due(double reach, double coordinate) const {
  return std::max(ties_all_that_touch() ? touching_tolerance(reach, coordinate) : 0,
                  tolerance::tie_in_gaps * (reach + coordinate));
}

// It covers the margin by which a well's edge is met early.
double TieRule::gap_when_touching(double reach, double coordinate) const {
  return std::max(gap_when_due(reach, coordinate), 4 * tolerance::well_margin * (reach + coordinate));
}

}  // namespace carom
