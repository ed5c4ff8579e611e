#include "engine/fast/tuner.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "scene/geometry.hpp"

namespace carom {
namespace {

constexpr double disks_per_cell = 1.3;
constexpr double densest_for_cells = 0.55;  // as a packing fraction
constexpr double neighbours_per_list = 7.0;
constexpr std::size_t most_sampled = 512;

// Rough costs, in units of asking one pair.
constexpr double renewal_cost = 50;
constexpr double relisting_cost = 6;  // a search reads three balls for each that it finds

template <class Value>
double median_of_sample(const State& state, Value value) {
  std::vector<double> values;
  const std::size_t stride = state.size() / most_sampled | 1U;
  for (std::size_t disk = 0; disk < state.size(); disk += stride) values.push_back(value(state.bodies[disk]));
  if (values.empty()) return 0;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// How many others share a disk's square of this width, on average. Squares are hashed, and share a counter
// by chance, which adds a known amount.
double companions(const State& state, double now, Vec2 origin, double width) {
  std::size_t size = 64;
  while (size < state.size()) size *= 2;
  std::vector<std::uint32_t> counts(size);
  const auto stride = static_cast<std::uint64_t>(0.6180339887498949 * static_cast<double>(size)) | 1U;
  const double per_length = 1 / width;
  std::uint64_t pairs = 0;
  for (const Body& body : state.bodies) {
    const Vec2 place = (motion_at(body, now, state.surroundings.gravity).position - origin) * per_length;
    const auto index = [](double cells) {
      return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::clamp(cells, -0x1p60, 0x1p60)));
    };
    pairs += counts[(index(place.x) + index(place.y) * stride) & (size - 1)]++;
  }
  return 2.0 * static_cast<double>(pairs) / state.size();
}

}  // namespace

Tuner::Tuner(const World& world, double now) : world_(world) {
  const State& state = world.state();
  double lightest = infinite_mass;
  double heaviest = 0;
  for (const Body& body : state.bodies) {
    largest_radius_ = std::max(largest_radius_, body.radius);
    lightest = std::min(lightest, body.mass);
    heaviest = std::max(heaviest, body.mass);
  }
  plan_.typical_radius = median_of_sample(state, [](const Body& body) { return body.radius; });
  // Cells have a fixed margin for rounding, so no disk may be able to gain a vast speed within a round.
  may_use_cells_ = world.box() != nullptr && world.box()->wall_velocity == std::array<double, wall_count>{} &&
                   !world.falls() && world.obstacles().size() == 0 && state.size() >= 24 &&
                   plan_.typical_radius > 0 && heaviest < 0x1p20 * lightest;

  const Survey found = survey(now);
  plan_.width = first_skin(found);
  choose_method(found, now);

  // Enskog's collision rate, with Henderson's contact value, and the rate of exits.
  const double diameter = 2 * plan_.typical_radius;
  const double packing = std::min(found.density * diameter * diameter * std::numbers::pi / 4, 0.88);
  const double contact_value = (1 - 7 * packing / 16) / ((1 - packing) * (1 - packing));
  const double collisions = std::numbers::sqrt2 * found.density * diameter * contact_value;
  const double speed = std::max(found.typical_speed, state.scales.speed / 16);
  const double steps_per_time = state.size() * speed * (collisions + 1 / plan_.width);
  plan_.steps = events_per_round();
  plan_.span =
      steps_per_time > 0 ? static_cast<double>(plan_.steps) / steps_per_time : state.clock.epoch_length;
}

// Starting a round costs about as much as one event per disk; a long one holds more stale events.
std::uint64_t Tuner::events_per_round() const { return 4 * std::uint64_t{world_.state().size()} + 256; }

Tuner::Survey Tuner::survey(double now) const {
  const State& state = world_.state();
  Survey found;
  Bounds bounds = world_.box() != nullptr ? *world_.box()->bounds : empty_bounds;
  for (const Body& body : state.bodies) {
    const auto [position, velocity] = motion_at(body, now, world_.gravity());
    bounds = merged(bounds, {position, position});
    found.fastest_speed = std::max(found.fastest_speed, taxicab_length(velocity));
  }
  found.typical_speed = median_of_sample(state, [](const Body& body) { return length(body.velocity); });
  const double finest = std::max(2 * plan_.typical_radius, state.scales.length / 16);
  const Bounds filled = world_.part() ? world_.part()->region : bounds;
  const Vec2 sides = state.size() > 0 ? filled.max - filled.min : Vec2{};
  found.mean_density = std::max(state.size(), 1U) / (std::max(sides.x, finest) * std::max(sides.y, finest));
  found.density = found.mean_density;
  if (state.size() < 24) return found;

  // Squares that should hold eight disks; where they hold many more, look closer.
  for (int look = 0; look < 16; ++look) {
    const double width = std::sqrt(8 / found.density);
    const double crowd = companions(state, now, bounds.min, width);
    if (crowd < 12 || width < finest) break;
    found.density *= crowd / 8;
  }
  return found;
}

// The width of cells if they suit the scene, or else 0.
double Tuner::cell_width(const Survey& survey, double now) const {
  if (!may_use_cells_ || survey.density > 2 * survey.mean_density) return 0;
  const double least = 2 * largest_radius_ * (1 + 0x1p-8);
  const double width = std::max(least, std::sqrt(disks_per_cell / survey.density));
  const double packing = survey.density * std::numbers::pi * plan_.typical_radius * plan_.typical_radius;
  const double travel = survey.fastest_speed * std::max(now, world_.state().clock.epoch_length);
  const bool is_precise = travel + world_.state().scales.extent < 0x1p28 * width;
  return packing < densest_for_cells && survey.density * width * width < 3 && is_precise ? width : 0;
}

double Tuner::first_skin(const Survey& survey) const {
  const double cutoff = std::sqrt(neighbours_per_list / (std::numbers::pi * survey.density));
  return std::max(cutoff / 2 - plan_.typical_radius, 0.25 * plan_.typical_radius);
}

bool Tuner::choose_method(const Survey& survey, double now) {
  rounds_since_survey_ = 0;
  const double width = cell_width(survey, now);
  if (plan_.use_cells == (width > 0)) return false;
  plan_.use_cells = width > 0;
  plan_.width = plan_.use_cells ? width : first_skin(survey);
  return true;
}

// Renewals cost in proportion to 1 / skin. Lists grow as (radius + skin)², so a small step in the skin
// changes their cost by the share 2 skin / (radius + skin) of that step. The best skin balances the two.
bool Tuner::tune_skin(const Round& round) {
  const double skin = plan_.width;
  const double growth = 2 * skin / (plan_.typical_radius + skin);
  const auto candidates = static_cast<double>(round.candidates);
  const double gain = renewal_cost * static_cast<double>(round.renewals);
  const double loss = growth * (candidates + relisting_cost * static_cast<double>(round.relisted));
  const double balance = (gain + 1) / (loss + 1);
  const bool lists_are_long = candidates > 2 * 9.0 * static_cast<double>(round.steps);
  if (balance < 2 && (balance > 0.3 || !lists_are_long)) return false;

  double widest = largest_quantity * largest_quantity;
  if (const Box* box = world_.box()) widest = 2 * taxicab_length(box->bounds->max - box->bounds->min);
  const double thinnest =
      std::min(skin, std::max(plan_.typical_radius / 8, world_.state().scales.length / 1024));
  plan_.width = std::max(std::min(skin * std::clamp(std::cbrt(balance), 0.5, 4.0), widest), thinnest);
  if (plan_.width > 1.2 * skin || plan_.width < skin / 1.2) return true;
  plan_.width = skin;
  return false;
}

bool Tuner::review(const Round& round, double now) {
  // Exits make few stale events, so a round may hold more of them.
  const auto steps = static_cast<double>(round.steps);
  const auto events = static_cast<double>(round.events);
  const double fullness = (events + (steps - events) / 3) / static_cast<double>(events_per_round());
  if (round.duration > 0) {
    plan_.span = std::clamp(round.duration / std::max(fullness, 1e-9), plan_.span / 1024, plan_.span * 8);
    plan_.steps = std::max(events_per_round(),
                           static_cast<std::uint64_t>(
                               steps * std::min(plan_.span / round.duration, 1 / std::max(fullness, 1e-9))));
  }
  if (fullness < 0.125) return false;

  const bool is_crowded = plan_.use_cells && static_cast<double>(round.candidates) > 64 * steps;
  if (may_use_cells_ && (++rounds_since_survey_ >= 16 || is_crowded) && choose_method(survey(now), now))
    return true;
  return !plan_.use_cells && tune_skin(round);
}

}  // namespace carom
