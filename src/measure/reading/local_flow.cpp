#include "measure/reading/local_flow.hpp"

#include <map>

#include "base/tolerances.hpp"
#include "dynamics/state/distributed.hpp"
#include "dynamics/state/kinds.hpp"
#include "dynamics/state/observe.hpp"
#include "physics/random.hpp"

namespace carom {
namespace {

// For each appearance a number for the name of its kind. A scene without rules for kinds has no other.
std::vector<std::uint16_t> species_of_appearances(const State& state) {
  std::map<std::string_view, std::uint16_t> numbers;
  std::vector<std::uint16_t> species;
  species.reserve(state.appearances.size());
  for (const Appearance& appearance : state.appearances) {
    const auto next = std::uint16_t(std::min(numbers.size(), most_kinds));
    species.push_back(numbers.try_emplace(appearance.kind, next).first->second);
  }
  return species;
}

// About `most` of them, or all. A sample is made of runs of neighbours in index, which ranks can send at
// once. Along an axis on which V is the centre of mass's, m (v − V)² has the mean kT (1 − m / M). A turning
// likewise takes the share m r² / I of one degree of freedom.
std::vector<Mover> gather_movers(const State& state, const Reading& reading, std::size_t most) {
  constexpr std::size_t run = 64;
  const Flow flow = flow_of(reading);
  const Vec2 centre = flow.turns ? common_centre(state.surroundings).value_or(Vec2{}) : Vec2{};
  const double axes_per_mass = flow.axes / reading.sums.mass;
  const double turns_per_inertia = flow.turns ? 1 / reading.sums.moment_of_inertia : 0;
  const std::vector<std::uint16_t> species = species_of_appearances(state);
  std::vector<Mover> movers;
  const auto add = [&](std::uint32_t index, double mass, const Tag& tag, KindIndex kind) {
    if (mass == infinite_mass) return;
    const auto [position, velocity] = observe_motion(state, index);
    const Vec2 arm = position - centre;
    movers.push_back({position, velocity - flow.velocity - Vec2{-arm.y, arm.x} * flow.angular_velocity, mass,
                      2 - mass * (axes_per_mass + dot(arm, arm) * turns_per_inertia), index,
                      reading.kinds.empty() ? species[tag.appearance] : std::uint16_t{kind}, kind});
  };
  const std::size_t disks = state.total_size();
  const std::size_t stride = std::max(run, run * disks / std::max<std::size_t>(most, 1));
  movers.reserve(disks * run / stride + run);
  for (std::size_t first = 0; first < disks; first += stride) {
    for (auto index = std::uint32_t(first); index < std::min(first + run, disks); ++index) {
      if (state.distributed) {
        const DiskRecord record = record_at(state, index);
        add(index, record.body.mass, record.tag, record.columns.DiskKind::value);
      } else {
        add(index, state.bodies[index].mass, state.tags[index], kind_of(state, index));
      }
    }
  }
  return movers;
}

bool flows_clearly(std::span<const Mover> movers) {
  return movers.size() >= fewest_that_flow && evidence_of_flow(movers) > clear_evidence;
}

// A kind with too few disks for that test is a beam if they move almost exactly alike. If n directions are
// random, the share x = |Σ m v|² / (Σ m Σ m |v|²) of the energy is in the common motion with a chance below
// (1 − x)^((n − 1) / 2).
bool is_a_beam(std::span<const Mover> movers) {
  constexpr std::size_t handful = 7;
  CentreOfMass all;
  double heat = 0;
  for (const Mover& mover : movers) {
    all.add(mover.mass, mover.velocity);
    heat += mover.heat();
  }
  if (movers.size() <= handful || !(heat > 0)) return false;
  const auto [mass, momentum] = all;
  const double left = std::max(1 - dot(momentum, momentum) / (mass * heat), tolerance::least_heat_in_beam);
  return -portable_log(left) * double(movers.size() - 1) / 2 > clear_evidence;
}

// A uniform flow takes only two degrees of freedom, so it is preferred unless there is a hint of more.
void take_off_flow(std::span<Mover> movers, const Reading& reading) {
  constexpr double hint = 3;
  take_off_uniform_flow(movers);
  if (reading.is_driven || evidence_of_flow(movers) > hint) take_off_linear_flow(movers);
}

// All species share one flow, so that a few tracers are measured against the gas that carries them. One that
// clearly moves against that flow then gets its own. Returns whether any flow was found.
bool take_off_local_flow(std::vector<Mover>& movers, const Reading& reading) {
  const auto by_species = [](const Mover& one, const Mover& other) { return one.species < other.species; };
  if (!std::is_sorted(movers.begin(), movers.end(), by_species))
    std::stable_sort(movers.begin(), movers.end(), by_species);
  const bool is_mixture = !movers.empty() && movers.front().species != movers.back().species;
  const bool all_flow = flows_clearly(movers);
  const std::vector<Mover> before = all_flow && is_mixture ? movers : std::vector<Mover>();
  if (all_flow) take_off_flow(movers, reading);
  bool any_flows = all_flow;
  for (auto first = movers.begin(); is_mixture && first != movers.end();) {
    const std::span<Mover> species(
        &*first, std::size_t(std::upper_bound(first, movers.end(), *first, by_species) - first));
    if (flows_clearly(species) || is_a_beam(species)) {
      if (all_flow) std::copy_n(before.begin() + (first - movers.begin()), species.size(), first);
      take_off_flow(species, reading);
      any_flows = true;
    }
    first += std::ssize(species);
  }
  return any_flows;
}

// Σ heat_of(place) / Σ freedoms, for the whole and then each kind. A kind that has no freedom left gets that
// of the whole.
template <class HeatOf>
std::vector<double> heat_per_freedom(const std::vector<Mover>& movers, std::size_t kinds, HeatOf heat_of) {
  std::vector<ThermalSums> parts(1 + kinds);
  for (std::size_t place = 0; place < movers.size(); ++place) {
    const ThermalSums own{heat_of(place), movers[place].freedoms};
    parts[0] += own;
    if (movers[place].kind != 0) parts[movers[place].kind] += own;
  }
  std::vector<double> ratios(parts.size());
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto [heat, freedoms] = parts[part];
    ratios[part] = freedoms > tolerance::least_freedoms_after_fit ? heat / freedoms : ratios[0];
  }
  return ratios;
}

// Of disks that move independently, a fit leaves the share 1 − h of each one's m |v|², however hot that is.
// What it takes beyond that is flow.
std::vector<double> faint_flow_of(const std::vector<Mover>& movers, std::size_t kinds) {
  std::vector<Mover> fitted = movers;
  take_off_linear_flow(fitted);
  return heat_per_freedom(fitted, kinds, [&](std::size_t place) {
    return movers[place].heat() * fitted[place].freedoms / 2 - fitted[place].heat();
  });
}

// In which a typical disk, or a wall, crosses the rectangle around the disks, or gravity pulls one across it.
double time_to_cross(const State& state, const std::vector<Mover>& movers, Vec2 extent) {
  double squares = 0;
  for (const Mover& mover : movers) squares += dot(mover.velocity, mover.velocity);
  const std::optional<Box>& box = state.surroundings.box;
  const double way = std::max({extent.x, extent.y, state.scales.length});
  return way / std::max({std::sqrt(squares / double(movers.size())), box ? fastest_wall(*box) : 0,
                         std::sqrt(length(state.surroundings.gravity) * way)});
}

}  // namespace

OwnMotions own_motions(const State& state, const Reading& reading) {
  OwnMotions motions{gather_movers(state, reading, state.total_size())};
  motions.has_local_flow = take_off_local_flow(motions.movers, reading);
  return motions;
}

// A sample of this size shows a flow that holds a thousandth of the energy. A kind may be too rare for it.
FlowSurvey survey_flow(const State& state, const Reading& reading) {
  constexpr std::size_t sample = 1U << 15U;
  FlowSurvey survey;
  if (reading.sums.finite_disks < fewest_that_flow || !is_contained(reading)) return survey;
  const std::size_t kinds = reading.kinds.size();
  const bool is_sampled = kinds == 0 && state.total_size() > sample;
  std::vector<Mover> movers = gather_movers(state, reading, is_sampled ? sample : state.total_size());
  if (movers.empty()) return survey;
  const auto [corner, top] = bounds_of(movers);
  const Vec2 extent = top - corner;
  const double crossing_time = time_to_cross(state, movers, extent);
  if (take_off_local_flow(movers, reading)) {
    if (is_sampled) movers = own_motions(state, reading).movers;
    survey.temperatures =
        heat_per_freedom(movers, kinds, [&](std::size_t place) { return movers[place].heat(); });
  } else if (reading.is_driven) {
    survey.faint_flow = faint_flow_of(movers, kinds);
  }
  const Vec2 span = span_of(reading);
  survey.may_spread = extent.x * extent.y < 0.7 * span.x * span.y;
  if (survey.has_flow() || survey.may_spread || !reading.is_isolated) survey.crossing_time = crossing_time;
  return survey;
}

}  // namespace carom
