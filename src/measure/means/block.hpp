// The sums over a stretch of a run, from which its means are made.
#pragma once

#include <array>
#include <cmath>
#include <string_view>

#include "carom/means.hpp"
#include "measure/reading/reading.hpp"
#include "measure/statistics/blocking.hpp"

namespace carom {

// The names of the means that only some scenes have, in the order in which a Block holds them.
inline constexpr std::array<std::string_view, 2> flow_means{"flow_x", "flow_y"};
inline constexpr std::array<std::string_view, 8> surface_means{
    "hits",          "force_x",        "force_y",         "heat",
    "pressure_left", "pressure_right", "pressure_inside", "pressure_outside"};
inline constexpr std::array<std::string_view, 2> kind_means{"disks", "temperature"};
inline constexpr std::array<std::string_view, 2> other_means{"well_energy", "rotational_temperature"};

// Each mean is a ratio of two sums over time. One that has no meaning in the scene has the denominator 0.
struct Block {
  double duration = 0;
  std::array<Ratio, quantity_count> quantities{};
  std::vector<Ratio> flow_and_surfaces = {};  // the flow_means, and then the surface_means of each surface
  std::vector<Ratio> kinds = {};              // the kind_means of each kind
  std::vector<double> reactions = {};         // how often each took place
  std::vector<Ratio> others = {};             // the other_means, or none
  Ratio pooled = {};                          // ∫ N kT dt and ∫ N dt
  double traffic_time = 0;                    // in which disks could come or go
  double flow_time = 0;                       // in which a local flow stood out
  double lasting_collisions = 0;
  double lasting_wall_collisions = 0;
  // What a faint flow may have added to the sums of the temperature and then of each kind's, and to ∫ P dt.
  std::vector<double> faint_heat = {};
  double faint_pressure = 0;

  Ratio& operator[](Quantity quantity) { return quantities[std::size_t(quantity)]; }
  const Ratio& operator[](Quantity quantity) const { return quantities[std::size_t(quantity)]; }
  Block& operator+=(const Block& other);
  void transfer(Archive& archive);
};

// The index in Block::flow_and_surfaces of a surface's first mean.
inline std::size_t first_mean_of_surface(std::size_t surface) {
  return flow_means.size() + surface * surface_means.size();
}

Block block_between(const Reading& from, const Reading& to);

Stretch stretch_of(const Block& block, double from);

// A run so far, ready for its means to be taken.
struct Record {
  Block total;
  std::vector<Block> blocks;  // the finished ones
  bool structure_lingers = false;

  // Takes off the flow that shows in the run as a whole, if it does so clearly.
  void take_off_faint_flow();

  // Of the ratio whose sums ratio_of() finds in a block.
  template <class RatioOf>
  [[nodiscard]] std::optional<Estimate> estimate(RatioOf ratio_of) const {
    const double value = ratio_of(total).value();
    if (!std::isfinite(value)) return std::nullopt;
    std::vector<Ratio> ratios;
    for (const Block& block : blocks) {
      const Ratio ratio = ratio_of(block);
      if (ratio.numerator != 0 || ratio.denominator != 0) ratios.push_back(ratio);
    }
    Estimate found = estimate_ratio(value, std::move(ratios));
    if (structure_lingers && found.status == Estimate::Status::steady && found.error > 0.0)
      found.status = Estimate::Status::correlated;
    return found;
  }

  [[nodiscard]] std::optional<Estimate> estimate_of(std::vector<Ratio> Block::*list,
                                                    std::size_t place) const {
    return estimate(
        [&](const Block& block) { return place < (block.*list).size() ? (block.*list)[place] : Ratio(); });
  }
};

}  // namespace carom
