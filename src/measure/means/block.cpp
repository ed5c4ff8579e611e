// Contacts are summed exactly, and so are flights. Only lengths, areas and a local flow are read at the two
// ends and integrated as a trapezium. No change lies between them, since the Meter reads on both its sides.
#include "measure/means/block.hpp"

#include <algorithm>

#include "base/any_of.hpp"
#include "measure/means/flight_integrals.hpp"
#include "measure/means/omissions.hpp"
#include "measure/reading/format_mark.hpp"

namespace carom {
namespace {

double mean(double one, double other) { return (one + other) / 2; }

SurfaceTotals totals_of(const Reading& reading, std::size_t surface) {
  return surface < reading.totals.surfaces.size() ? reading.totals.surfaces[surface] : SurfaceTotals();
}

// What no disk can reach bears no pressure.
double per_length(double impulse, double length) { return length > 0 ? impulse / length : 0; }

template <class Sum>
void add_to(std::vector<Sum>& sums, const std::vector<Sum>& more) {
  sums.resize(std::max(sums.size(), more.size()));
  for (std::size_t index = 0; index < more.size(); ++index) sums[index] += more[index];
}

// Fills in the block between two readings.
class BlockBuilder {
 public:
  BlockBuilder(const Reading& from, const Reading& to)
      : from_(from), to_(to), duration_(to.time - from.time) {
    block.duration = duration_;
    add_surfaces();
    add_kinds();
    add_wells();
    if (!is_contained(from) || !is_contained(to)) return;
    std::optional<double> ideal = add_temperature();
    if (ideal) add_flow();
    if (ideal && block.flow_time > 0 && is_closed()) ideal = ideal_with_local_flow();
    add_faint_flow();
    add_flights();
    add_rotation();
    if (area_of(from) > 0 && area_of(to) > 0) add_pressures(mean(area_of(from), area_of(to)), ideal);
  }

  Block block;

 private:
  void set_flow_or_surface(std::size_t place, double integral) {
    grown_to_hold(block.flow_and_surfaces, place) = {integral, duration_};
  }

  [[nodiscard]] std::optional<double> mean_length(std::size_t surface, std::size_t side) const {
    const std::optional<double> first = length_of(from_, surface, side);
    if (!first || *first == shared_length) return std::nullopt;
    return mean(*first, length_of(to_, surface, side).value_or(*first));
  }

  [[nodiscard]] double growth_of(std::uint64_t Totals::*count) const {
    return double(to_.totals.*count - from_.totals.*count);
  }

  // ∫ N dt, for one of the counts of disks.
  [[nodiscard]] double disk_time(double Reading::Sums::*count, double FlightTotals::*integral) const {
    return from_.disks_come_or_go() && are_integrated(from_, to_)
               ? flights_between(from_, to_, 0).*integral
               : mean(from_.sums.*count, to_.sums.*count) * duration_;
  }

  // Returns ∫ N kT dt, the part of ∫ P A dt that an ideal gas has.
  std::optional<double> add_temperature() {
    const std::optional<double> first = temperature_of(from_);
    const std::optional<double> last = temperature_of(to_);
    std::optional<ThermalSums> thermal = integrated_thermal_sums(from_, to_, 0);
    if (!thermal && first.has_value() != last.has_value()) thermal = sampled_thermal_sums(from_, to_, 0);
    if (thermal ? !(thermal->freedoms > 0) : !first) return std::nullopt;
    const double disks = disk_time(&Reading::Sums::finite_disks, &FlightTotals::finite_disks);
    const double temperature = thermal ? thermal->heat / thermal->freedoms : mean(*first, *last);
    block[Quantity::temperature] = {temperature * duration_, duration_};
    const bool stays = !thermal && !from_.disks_come_or_go();
    block.pooled = {stays ? mean(from_.sums.finite_disks * *first, to_.sums.finite_disks * *last) * duration_
                          : temperature * disks,
                    disks};
    block.traffic_time = from_.disks_come_or_go() ? duration_ : 0;
    block.flow_time = mean(double(from_.survey.has_flow()), double(to_.survey.has_flow())) * duration_;
    return block.pooled.numerator;
  }

  [[nodiscard]] bool is_closed() const { return !from_.periodic[0] && !from_.periodic[1]; }

  // In a closed vessel a flow must turn back, and so presses on the walls as heat does.
  [[nodiscard]] double ideal_with_local_flow() const {
    std::array ends{from_, to_};
    for (Reading& end : ends) end.survey = {};
    return BlockBuilder(ends[0], ends[1]).block.pooled.numerator;
  }

  // The velocity of the centre of mass, along the axes on which the disks can travel for ever.
  void add_flow() {
    const FlightTotals flown = flights_between(from_, to_, 0);
    const auto velocity_at = [](const Reading& reading) {
      return reading.sums.mass > 0 ? reading.sums.momentum / reading.sums.mass : Vec2{};
    };
    const Vec2 sampled = (velocity_at(from_) + velocity_at(to_)) / 2;
    for (int axis = 0; axis < 2; ++axis) {
      const bool is_gas = from_.sums.finite_disks > 1 || from_.disks_come_or_go();
      const bool travels = (from_.periodic[axis] && is_gas) || from_.box_velocity[axis] != 0;
      const bool is_integrated = are_integrated(from_, to_) && flown.mass > 0 &&
                                 !from_.keeps_momentum[axis] &&
                                 differs(flown.momentum[axis] / flown.mass, sampled[axis]);
      const double velocity = is_integrated ? flown.momentum[axis] / flown.mass : sampled[axis];
      set_flow_or_surface(axis, travels ? velocity * duration_ : 0);
    }
  }

  // Where an end has a clear flow, the other's faint one is what its own temperature has too much.
  void add_faint_flow() {
    const std::size_t parts = 1 + std::min(from_.kinds.size(), to_.kinds.size());
    for (const Reading* end : {&from_, &to_}) {
      const std::vector<double>& excess = end->survey.faint_flow;
      if (excess.size() < parts) continue;
      block.faint_heat.resize(parts);
      block.faint_heat[0] += excess[0] * duration_ / 2;
      for (std::size_t kind = 1; kind < parts; ++kind)
        block.faint_heat[kind] += excess[kind] * thermal_sums_of(*end, kind).freedoms * duration_ / 2;
    }
  }

  void add_surfaces() {
    constexpr std::array sides{&SurfaceTotals::left, &SurfaceTotals::right, &SurfaceTotals::inside,
                               &SurfaceTotals::outside};
    block.flow_and_surfaces.reserve(first_mean_of_surface(from_.room.surfaces.size()));
    for (std::size_t surface = 0; surface < from_.room.surfaces.size(); ++surface) {
      const auto& lengths = from_.room.surfaces[surface];
      const SurfaceTotals before = totals_of(from_, surface);
      const SurfaceTotals after = totals_of(to_, surface);
      const Vec2 impulse = after.impulse - before.impulse;
      std::size_t place = first_mean_of_surface(surface);
      if (std::count(lengths.begin(), lengths.end(), std::nullopt) == std::ssize(lengths)) {
        const bool may_absorb =
            from_.disks_come_or_go() && (surface >= first_named_surface || after.hits > 0);
        if (may_absorb && surface >= wall_count) set_flow_or_surface(place, double(after.hits - before.hits));
        continue;
      }
      for (const double sum :
           {double(after.hits - before.hits), impulse.x, impulse.y, after.heat - before.heat})
        set_flow_or_surface(place++, sum);
      for (std::size_t side = 0; side < sides.size() && from_.room.is_known; ++side) {
        if (const std::optional<double> length = mean_length(surface, side))
          set_flow_or_surface(place + side, per_length(after.*sides[side] - before.*sides[side], *length));
      }
    }
  }

  // A disk that takes a kind at time τ adds t₁ − τ to the integral of its count n, and one that leaves it
  // takes that off. With S the sum of the τ of leaving less those of taking,
  //
  //   ∫ n dt = n₁ t₁ − n₀ t₀ + S₁ − S₀.
  //
  // A change of the scene is not in S.
  void add_kinds() {
    const auto growth = [&](auto Totals::*sums, std::size_t place) {
      const auto at = [&](const Reading& reading) {
        return place < (reading.totals.*sums).size() ? double((reading.totals.*sums)[place]) : 0;
      };
      return at(to_) - at(from_);
    };
    for (std::size_t place = 0; place < to_.totals.reactions.size(); ++place)
      block.reactions.push_back(growth(&Totals::reactions, place));
    for (std::size_t kind = 0; kind < std::min(from_.kinds.size(), to_.kinds.size()); ++kind) {
      const Reading::Sums& first = from_.kinds[kind];
      const Reading::Sums& last = to_.kinds[kind];
      const double exact = last.disks * duration_ +
                           ((last.disks - first.disks) * from_.time + growth(&Totals::kind_times, kind + 1));
      block.kinds.push_back(
          {from_.changes_made == to_.changes_made ? exact : mean(first.disks, last.disks) * duration_,
           duration_});
      ThermalSums thermal =
          integrated_thermal_sums(from_, to_, kind + 1).value_or(sampled_thermal_sums(from_, to_, kind + 1));
      if (!is_contained(from_) || !is_contained(to_)) thermal = {};
      block.kinds.push_back({thermal.heat, thermal.freedoms});
    }
  }

  // Likewise, a step ΔU at the time τ adds ΔU (t₁ − τ) to the integral of the wells' energy.
  void add_wells() {
    if (!from_.has(Feature::wells) && !to_.has(Feature::wells)) return;
    const Totals& first = from_.totals;
    const Totals& last = to_.totals;
    block.others.resize(other_means.size());
    block.others[0] = {last.well_energy * duration_ + ((last.well_energy - first.well_energy) * from_.time -
                                                       (last.well_moment - first.well_moment)),
                       duration_};
  }

  // Each way to spin holds kT / 2.
  void add_rotation() {
    if (!are_integrated(from_, to_)) return;
    const FlightTotals flown = flights_between(from_, to_, 0);
    if (!(flown.ways_to_spin > 0)) return;
    block.others.resize(other_means.size());
    block.others[1] = {2 * flown.rotational_energy, flown.ways_to_spin};
  }

  // A collision ends the free paths of two disks.
  void add_flights() {
    block.lasting_collisions = growth_of(&Totals::lasting_collisions);
    block.lasting_wall_collisions = growth_of(&Totals::lasting_wall_collisions);
    const double paths = 2 * (growth_of(&Totals::collisions) - growth_of(&Totals::inner_collisions) -
                              block.lasting_collisions);
    block[Quantity::collision_rate] = {paths, disk_time(&Reading::Sums::disks, &FlightTotals::disks)};
    if (!from_.has_integrals) return;
    block[Quantity::mean_free_path] = {
        to_.distance - from_.distance,
        paths + growth_of(&Totals::wall_collisions) - block.lasting_wall_collisions};
  }

  // In an empty box the pressure is the momentum given to the walls per length and time. Obstacles need not
  // bear it evenly, and periodic edges bear none, so there it is the mean over the area, by the virial
  // theorem:
  //
  //   P A = N kT + (Σ Δp·r + Σ |Δp·n| radius) / 2t
  //
  // The first sum is over collisions, wells and bonds. The second carries each contact with a surface from
  // the point of contact to the disk's centre. The first counts an infinite mass's radius too, so with those
  // only walls will do.
  void add_pressures(double area, std::optional<double> ideal) {
    block[Quantity::area] = {area * duration_, duration_};
    double impulse = 0;
    double wall_length = 0;
    for (std::size_t wall = 0; wall < wall_count; ++wall) {
      const std::optional<double> length = mean_length(wall, Side::inside);
      if (!length) continue;
      const double given = totals_of(to_, wall).inside - totals_of(from_, wall).inside;
      block[Quantity(std::size_t(Quantity::pressure_left) + wall)] = {per_length(given, *length), duration_};
      impulse += given;
      wall_length += *length;
    }

    const bool by_virial = takes_virial(from_) && takes_virial(to_);
    if (why_no_pressure(from_) || why_no_pressure(to_) || (by_virial ? !ideal : wall_length == 0)) return;
    const double virial =
        (to_.totals.virial - from_.totals.virial) + (to_.totals.surface_virial - from_.totals.surface_virial);
    const double pressure = by_virial ? (*ideal + virial / 2) / area : impulse / wall_length;  // ∫ P dt
    block[Quantity::pressure] = {pressure, duration_};
    if (by_virial && !is_closed() && !block.faint_heat.empty() && duration_ > 0)
      block.faint_pressure = block.faint_heat[0] * block.pooled.denominator / duration_ / area;
    if (!why_no_compressibility(from_) && !why_no_compressibility(to_))
      block[Quantity::compressibility] = {pressure * area, ideal.value_or(0)};
  }

  const Reading& from_;
  const Reading& to_;
  double duration_;
};

}  // namespace

Block block_between(const Reading& from, const Reading& to) { return BlockBuilder(from, to).block; }

Block& Block::operator+=(const Block& other) {
  duration += other.duration;
  for (std::size_t index = 0; index < quantity_count; ++index) quantities[index] += other.quantities[index];
  add_to(flow_and_surfaces, other.flow_and_surfaces);
  add_to(kinds, other.kinds);
  add_to(others, other.others);
  add_to(reactions, other.reactions);
  add_to(faint_heat, other.faint_heat);
  pooled += other.pooled;
  for (double Block::*sum : {&Block::traffic_time, &Block::flow_time, &Block::lasting_collisions,
                             &Block::lasting_wall_collisions, &Block::faint_pressure})
    this->*sum += other.*sum;
  return *this;
}

void Block::transfer(Archive& archive) {
  transfer_format_mark(archive);
  archive(duration);
  for (Ratio& quantity : quantities) archive(quantity.numerator);
  for (Ratio& quantity : quantities) archive(quantity.denominator);
  archive(flow_and_surfaces, kinds, reactions, others, pooled, traffic_time, flow_time, lasting_collisions,
          lasting_wall_collisions, faint_heat, faint_pressure);
}

void Record::take_off_faint_flow() {
  constexpr double errors_that_are_clear = 5;
  if (total.faint_heat.empty()) return;
  const std::optional<Estimate> excess = estimate([](const Block& block) {
    return Ratio{block.faint_heat.empty() ? 0 : block.faint_heat[0], block.duration};
  });
  if (!excess || !excess->error || !(excess->value > errors_that_are_clear * *excess->error)) return;
  const auto take_off = [](Block& block) {
    if (block.faint_heat.empty() || block.duration == 0) return;
    const double pooled = block.faint_heat[0] * block.pooled.denominator / block.duration;
    block[Quantity::temperature].numerator -= block.faint_heat[0];
    block[Quantity::pressure].numerator -= block.faint_pressure;
    block.pooled.numerator -= pooled;
    for (std::size_t kind = 1; kind < block.faint_heat.size() && 2 * kind <= block.kinds.size(); ++kind)
      block.kinds[kind * kind_means.size() - 1].numerator -= block.faint_heat[kind];
  };
  std::for_each(blocks.begin(), blocks.end(), take_off);
  take_off(total);
  total.flow_time = total.duration;
}

Stretch stretch_of(const Block& block, double from) {
  Stretch stretch;
  stretch.from = from;
  stretch.to = from + block.duration;
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const double ratio = block.quantities[index].value();
    if (std::isfinite(ratio)) stretch.values[index] = ratio;
  }
  for (std::size_t place = 0; place < block.kinds.size() && block.duration > 0; place += kind_means.size())
    stretch.disks_by_kind.push_back(block.kinds[place].numerator / block.duration);
  return stretch;
}

}  // namespace carom
