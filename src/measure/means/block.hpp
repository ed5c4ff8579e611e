// What passed between two readings.
#pragma once

#include <array>
#include <string_view>

#include "carom/meter.hpp"
#include "measure/statistics/blocking.hpp"

namespace carom {

// Meter::Block::more holds the flow's means, and then these for each surface in turn.
inline constexpr std::array<std::string_view, 2> flow_means{"flow_x", "flow_y"};
inline constexpr std::array<std::string_view, 8> surface_means{
    "hits",          "force_x",        "force_y",         "heat",
    "pressure_left", "pressure_right", "pressure_inside", "pressure_outside"};

// Meter::Block::kinds holds these for each kind in turn.
inline constexpr std::array<std::string_view, 2> kind_means{"disks", "temperature"};

// Meter::Block::others holds these, as far as the scene has them.
inline constexpr std::array<std::string_view, 2> other_means{"well_energy", "rotational_temperature"};

// A quantity without meaning gets a denominator of 0.
Meter::Block block_between(const Reading& from, const Reading& to);

Stretch stretch_of(const Meter::Block& block, double from);

// A run so far, ready for its means to be taken.
struct Meter::Record {
  Block total;
  std::vector<Block> blocks;  // the finished ones
  bool structure_lingers = false;

  // Takes off the flow that shows in the run as a whole, if it does so clearly.
  void take_off_faint_flow();

  // Of a ratio whose sums share_of() finds in a block.
  template <class ShareOf>
  [[nodiscard]] std::optional<Estimate> estimate(ShareOf share_of) const {
    const double value = share_of(total).numerator / share_of(total).denominator;
    if (!std::isfinite(value)) return std::nullopt;
    std::vector<Share> shares;
    for (const Block& block : blocks) {
      const Share share = share_of(block);
      if (share.numerator != 0 || share.denominator != 0) shares.push_back(share);
    }
    Estimate found = estimate_ratio(value, std::move(shares));
    if (structure_lingers && found.status == Estimate::Status::steady && found.error > 0.0)
      found.status = Estimate::Status::correlated;
    return found;
  }

  [[nodiscard]] std::optional<Estimate> estimate_of(std::vector<std::array<double, 2>> Block::*list,
                                                    std::size_t place) const {
    return estimate([&](const Block& block) {
      return place < (block.*list).size() ? Share{(block.*list)[place][0], (block.*list)[place][1]} : Share();
    });
  }
};

}  // namespace carom
