#include "fast/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "fast/giants.hpp"
#include "fast/survey.hpp"
#include "scene/geometry.hpp"

namespace carom {
namespace {

constexpr double densest_for_cells = 0.67;  // as a packing fraction
constexpr double width_per_radius = 2 * (1 + 0x1p-8);
constexpr double most_in_narrow_cells = 3;  // disks, on average
constexpr double largest_sifted = 8;        // radius of a giant, in cells

// Rough costs of a collision, in units of one more disk in every cell.
constexpr double cost_with_giants_only = 40;
constexpr double cost_with_lists = 16;

// Rough costs, in units of asking one pair.
constexpr double renewal_cost = 50;
constexpr double relisting_cost = 6;  // a search reads three balls for each that it finds

// Disks cross more cells between collisions in a thinner gas, which makes wider cells pay.
double disks_per_cell(double packing) { return 0.95 + 1.2 / (1 + 12 * packing); }

double first_skin(const Survey& survey) {
  // Were the disks spread evenly, a list would hold this many. A dense gas has gaps between its shells.
  const double packing = std::min(survey.packing(), 0.9);
  const double neighbours = 7 + 3.5 * packing * packing;
  const double cutoff = std::sqrt(neighbours / (std::numbers::pi * survey.density));
  return std::max(cutoff / 2 - survey.typical_radius, 0.25 * survey.typical_radius);
}

bool may_use_cells(const World& world) {
  return world.box() != nullptr && world.box()->wall_velocity == std::array<double, wall_count>{} &&
         !world.falls() && world.state().size() >= 24;
}

double largest_up_to(const State& state, double limit) {
  double largest = 0;
  for (const Body& body : state.bodies) largest = std::max(largest, body.radius <= limit ? body.radius : 0);
  return largest;
}

// Cells of at least the `best` width. Wider ones hold more disks; narrower ones leave more disks to be
// giants, whose cost goes with their share of all the rims.
std::optional<Method> cheapest_cells(const State& state, const Survey& survey, double best) {
  std::optional<Method> cheapest;
  double least_cost = cost_with_lists;
  for (double widest = best; survey.density * widest * widest < 1.5 * cost_with_lists; widest *= 1.2) {
    double radius = 0;
    double rims = 0;
    double giant_rims = 0;
    std::size_t giants = 0;
    for (const Body& body : state.bodies) {
      const bool fits = width_per_radius * body.radius <= widest;
      radius = std::max(radius, fits ? body.radius : 0);
      rims += body.radius;
      giant_rims += fits ? 0 : body.radius;
      giants += fits ? 0 : 1;
    }
    const double width = std::max(best, width_per_radius * radius);
    const double per_cell = survey.density * width * width;
    const double cost = per_cell + cost_with_giants_only * giant_rims / rims;
    if (cost < least_cost && giants < Giants::most) {
      least_cost = cost;
      cheapest = Method{true, width, 0, survey.typical_radius, radius, per_cell > most_in_narrow_cells};
    }
    if (giants == 0) break;
  }
  if (cheapest) cheapest->largest_radius = largest_up_to(state, largest_sifted * cheapest->width);
  return cheapest;
}

// Cells for the scene, if they suit it.
std::optional<Method> cells_for(const World& world, const Survey& survey, double now) {
  const State& state = world.state();
  if (!may_use_cells(world) || survey.typical_radius == 0 || survey.packing() >= densest_for_cells ||
      survey.density > 2 * survey.mean_density)
    return std::nullopt;
  // Their margin for rounding is fixed, so it must hold at any speed and time.
  const double best = std::sqrt(disks_per_cell(survey.packing()) / survey.density);
  const double travel = survey.speed_limit * std::max(now, state.clock.epoch_length);
  if (travel + state.scales.extent >= 0x1p32 * best) return std::nullopt;
  return cheapest_cells(state, survey, best);
}

Method method_for(const World& world, const Survey& survey, double now) {
  return cells_for(world, survey, now)
      .value_or(Method{false, first_skin(survey), survey.largest_radius, survey.typical_radius});
}

// A tile's disks are in memory twice, so it saves on a queue of more than some twenty megabytes.
std::uint64_t events_of_a_large_round(const World& world) {
  const std::uint64_t disks = world.state().size();
  return world.subdomain() ? std::clamp<std::uint64_t>(750'000, disks * 3 / 4, disks * 5 / 4) : disks * 5 / 4;
}

bool differ_much(double one, double other) { return one > 1.2 * other || other > 1.2 * one; }

}  // namespace

Tuner::Tuner(const World& world, double now) : world_(world) {
  const State& state = world.state();
  const Survey found = take_survey(world, now);
  method_ = method_for(world, found, now);

  // Enskog's collision rate, with Henderson's contact value, and the rate of exits.
  const double diameter = 2 * found.typical_radius;
  const double packing = std::min(found.packing(), 0.88);
  const double contact_value = (1 - 7 * packing / 16) / ((1 - packing) * (1 - packing));
  const double collisions = std::numbers::sqrt2 * found.density * diameter * contact_value;
  const double speed = std::max(found.typical_speed, state.scales.speed / 16);
  const double steps_per_time = state.size() * speed * (collisions + 1 / method_.width);
  plan_.steps = events_per_round();
  plan_.span =
      steps_per_time > 0 ? static_cast<double>(plan_.steps) / steps_per_time : state.clock.epoch_length;
}

// Starting a round costs about as much as half an event per disk. A long one holds more stale events, which
// matters once they no longer fit in the cache.
std::uint64_t Tuner::events_per_round() const {
  const std::uint64_t disks = world_.state().size();
  return std::min(4 * disks, events_of_a_large_round(world_) + 24576) + 256;
}

std::uint64_t Tuner::most_queue_bytes() const { return 30 * events_of_a_large_round(world_) + (1U << 22U); }

bool Tuner::review_method(double now) {
  work_since_survey_ = 0;
  const Method best = method_for(world_, take_survey(world_, now), now);
  const bool changes =
      best.use_cells != method_.use_cells || (best.use_cells && differ_much(best.width, method_.width));
  if (changes) method_ = best;
  return changes;
}

// Renewals cost in proportion to 1 / skin. Lists grow as (radius + skin)², so a small step in the skin
// changes their cost by the share 2 skin / (radius + skin) of that step. The best skin balances the two.
bool Tuner::tune_skin(const Round& round) {
  const double skin = method_.width;
  const double growth = 2 * skin / (method_.typical_radius + skin);
  const auto candidates = static_cast<double>(round.candidates);
  const double gain = renewal_cost * static_cast<double>(round.renewals);
  const double loss = growth * (candidates + relisting_cost * static_cast<double>(round.relisted));
  // Disks that fly along together have the same lists in any skin. So while nothing happens the skin grows,
  // as far as memory allows, or their next collision could be more renewals away than anyone can wait for.
  const double listed = double(round.relisted) / double(round.renewals + 1) * world_.state().size();
  const double balance = round.events == 0 && listed < 0x1p22 ? 64 : (gain + 1) / (loss + 1);
  const bool lists_are_long = candidates > 2 * 9.0 * static_cast<double>(round.steps);
  if (balance < 2 && (balance > 0.3 || !lists_are_long)) return false;

  double widest = largest_quantity * largest_quantity;
  if (const Box* box = world_.box()) widest = 2 * taxicab_length(box->bounds->max - box->bounds->min);
  const double thinnest =
      std::min(skin, std::max(method_.typical_radius / 8, world_.state().scales.length / 1024));
  const double better = std::max(std::min(skin * std::clamp(std::cbrt(balance), 0.5, 4.0), widest), thinnest);
  if (!differ_much(better, skin)) return false;
  method_.width = better;
  return true;
}

bool Tuner::review(const Round& round, double now) {
  // Exits make few stale events, so a round may hold more of them.
  const auto steps = static_cast<double>(round.steps);
  const auto events = static_cast<double>(round.events);
  const double fullness = (events + (steps - events) / 8) / static_cast<double>(events_per_round());
  if (round.duration > 0) {
    // A lattice starts slowly. A round far too long would set a large scene's peak of memory.
    const double growth = world_.state().size() > 65536 && fullness > 0.01 ? 2 : 8;
    plan_.span =
        std::clamp(round.duration / std::max(fullness, 1e-9), plan_.span / 1024, plan_.span * growth);
    plan_.steps = std::max(events_per_round(),
                           static_cast<std::uint64_t>(
                               steps * std::min(plan_.span / round.duration, 1 / std::max(fullness, 1e-9))));
  }
  if (fullness < 0.125) return false;

  // A survey is a small share of this much work, which a crowd soon runs up.
  work_since_survey_ += round.candidates + 8 * round.steps;
  const bool is_due = work_since_survey_ > 1024 * (std::uint64_t{world_.state().size()} + 32);
  if (may_use_cells(world_) && is_due && review_method(now)) return true;
  return !method_.use_cells && tune_skin(round);
}

}  // namespace carom
