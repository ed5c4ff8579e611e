#include "fast/tuning/method.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "geometry/shapes.hpp"
#include "scene/walls.hpp"

namespace carom {
namespace {

// When cells suit a scene, and how wide.
constexpr double densest_for_cells = 0.67;          // packing fraction: denser disks keep their neighbours
constexpr double most_clustering = 8;               // density over its mean: beyond it, cells stand empty
constexpr double longest_travel = 0x1p32;           // in cells: further, rounding outgrows their margin
constexpr double points_per_cell = 200;             // they ask only giants and obstacles
constexpr std::size_t most_giants_in_one_cell = 4;  // asking them all costs a point less than crossing cells
constexpr std::size_t most_points_in_one_cell = 1U << 16U;  // a giant asks them all for each new shell
constexpr double most_in_narrow_cells = 3;                  // disks, on average: more would often overflow
constexpr double largest_scanning = 8;  // radius of a giant, in cells: a longer rim needs a list

// Lists.
constexpr double fast_drift = 6;         // over the speeds within the gas: then a frame that moves pays
constexpr double densest_packing = 0.9;  // about that of a crystal; a survey may overshoot it
constexpr double first_skin_per_radius = 0.25;  // at least, or a dense gas would renew all the time

// When to start with trees of flights. Otherwise the tuner may come to them.
constexpr std::uint32_t fewest_for_trees = 256;
constexpr std::uint64_t few_contacts_per_disk = 4;  // that sources have added

// Rough costs of a collision, in units of one more disk in every cell.
constexpr double cost_with_giants_only = 40;
constexpr double cost_with_lists = 16;
constexpr double cost_of_thinness = 4;  // to lists, per mean radius between disks beyond the first three
constexpr double dearest_tried = 1.5 * cost_with_lists;  // cells come out narrower than the width tried

// Empirical: disks cross more cells between collisions in a thinner gas, which makes wider cells pay.
double disks_per_cell(double packing) { return 1.15 + 1.4 / (1 + 12 * packing); }

double first_skin(const Survey& survey, double range) {
  // Were the disks spread evenly, a list would hold this many: 7 fit its slots, and a dense gas may have
  // more, because of the gaps between its rings of neighbours.
  const double packing = std::min(survey.packing(), densest_packing);
  const double neighbours = 7 + 3.5 * packing * packing;
  const double cutoff = std::sqrt(neighbours / (std::numbers::pi * survey.density));
  return std::max(cutoff / 2 - survey.typical_radius * range, first_skin_per_radius * survey.typical_radius);
}

// Among walls that move, cells hold only disks of about one size: they know large objects by the box.
bool may_use_cells(const World& world) {
  const Box* box = world.box();
  if (box == nullptr ||
      (walls_move(*box) && (world.obstacles().size() > 0 || !box->dividers.empty() || world.subdomain())))
    return false;
  for (int axis = 0; axis < 2; ++axis) {
    if (box->periodic[axis] && world.gravity()[axis] != 0) return false;  // the speeds would grow without end
  }
  return world.is_simple() && world.state().size() >= fewest_for_cells;
}

double largest_up_to(const State& state, double limit) {
  double largest = 0;
  for (const Body& body : state.bodies) largest = std::max(largest, body.radius <= limit ? body.radius : 0);
  return largest;
}

// Cells of at least the `best` width. Wider ones hold more disks; narrower ones leave more disks to be
// giants, whose cost goes with their share of all the rims.
std::optional<Method> cheapest_cells(const World& world, const Survey& survey, double best) {
  const State& state = world.state();
  // A diameter, and a margin for rounding. A disk that falls needs room to turn in, too.
  const double width_per_radius = 2 * (1 + (world.falls() ? 0x1p-5 : 0x1p-8));
  std::optional<Method> cheapest;
  double least_cost = never;
  for (double widest = best; survey.density * widest * widest < dearest_tried; widest *= notable_ratio) {
    double radius = 0;
    double rims = 0;
    double scanned = 0;
    std::size_t giants = 0;
    for (const Body& body : state.bodies) {
      const bool fits = width_per_radius * body.radius <= widest;
      radius = std::max(radius, fits ? body.radius : 0);
      rims += body.radius;
      scanned +=
          fits ? 0
               : body.radius * std::max(1.0, world.falls() ? body.radius / (largest_scanning * widest) : 0);
      giants += fits ? 0 : 1;
    }
    const double width = std::max(best, width_per_radius * radius);
    const double per_cell = survey.density * width * width;
    const double cost = per_cell + cost_with_giants_only * scanned / rims;
    const double thinness = state.size() / (rims * std::sqrt(survey.density));
    least_cost = std::min(least_cost, cost_with_lists + cost_of_thinness * std::max(thinness - 3, 0.0));
    if (cost < least_cost && giants < most_giants) {
      least_cost = cost;
      cheapest = Method{true, width, 0, survey.typical_radius, radius, per_cell > most_in_narrow_cells};
    }
    if (giants == 0) break;
  }
  // The passage of a disk through a giant's shell is known for straight flight only.
  if (cheapest)
    cheapest->largest_radius =
        largest_up_to(state, world.falls() ? never : largest_scanning * cheapest->width);
  return cheapest;
}

// All disks that are not points are giants. Without those, cells only serve to find obstacles.
std::optional<Method> cells_for_points(const World& world, const Survey& survey) {
  const State& state = world.state();
  const auto giants = std::size_t(std::count_if(state.bodies.begin(), state.bodies.end(),
                                                [](const Body& body) { return body.radius > 0; }));
  if (giants >= most_giants || (giants == 0 && world.obstacles().size() == 0)) return std::nullopt;
  const double per_object = double(state.size()) / double(giants + world.obstacles().size());
  const bool needs_one_cell =
      world.obstacles().size() + giants <= most_giants_in_one_cell && state.size() <= most_points_in_one_cell;
  const double per_cell = std::min(per_object / (giants > 0 ? 8 : 1), points_per_cell);
  const Vec2 sides = world.box()->bounds->max - world.box()->bounds->min;
  const double width =
      needs_one_cell ? std::max(sides.x, sides.y) : std::sqrt(std::max(per_cell, 0.25) / survey.density);
  // A giant that many points strike should list them.
  const double scanning =
      world.falls() ? never : largest_scanning * width / std::max(survey.density * width * width / 2, 1.0);
  return Method{true, width, largest_up_to(state, scanning), 0, 0, true};
}

// Cells for the scene, if they suit it.
std::optional<Method> cells_for(const World& world, const Survey& survey, double now) {
  const State& state = world.state();
  if (!may_use_cells(world) || survey.packing() >= densest_for_cells ||
      survey.density > most_clustering * survey.mean_density)
    return std::nullopt;
  // Their margin for rounding is fixed, so it must hold at any speed and time.
  const double best = std::sqrt(disks_per_cell(survey.packing()) / survey.density);
  const double travel = survey.speed_limit * std::max(now, state.clock.epoch_length);
  if (travel + state.scales.extent >= longest_travel * best) return std::nullopt;
  const std::optional<Method> cells =
      survey.typical_radius == 0 ? cells_for_points(world, survey) : cheapest_cells(world, survey, best);
  return cells && walls_move(*world.box()) && cells->small_radius < survey.largest_radius ? std::nullopt
                                                                                          : cells;
}

// Nothing that stands still may lie in its way.
bool may_follow_drift(const World& world) {
  return world.images().size() > 1 && world.is_simple() && world.obstacles().size() == 0 &&
         !world.subdomain() && !walls_move(*world.box());
}

}  // namespace

Method method_for(const World& world, const Survey& survey, double now) {
  Method lists{false, first_skin(survey, world.range()), survey.largest_radius, survey.typical_radius};
  lists.follows_drift = may_follow_drift(world) && survey.drift_speed > fast_drift * survey.typical_speed;
  const Totals& totals = world.state().totals;
  lists.use_trees = may_use_trees(world) && world.state().total_size() >= fewest_for_trees &&
                    totals.contacts() < few_contacts_per_disk * totals.emitted;
  return lists.follows_drift ? lists : cells_for(world, survey, now).value_or(lists);
}

bool has_a_choice_of_method(const World& world) { return may_use_cells(world) || may_follow_drift(world); }

// The trees know no walls or periodic images, and need all disks to have one acceleration.
bool may_use_trees(const World& world) {
  return world.box() == nullptr && !world.has_table() && !world.state().surroundings.sources.empty();
}

}  // namespace carom
