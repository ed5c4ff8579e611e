// The sizes of clusters: disks that bonds or attracting wells join, directly or through others.
#include <cmath>

#include "base/any_of.hpp"
#include "dynamics/state/wells.hpp"
#include "measure/sampled/catalogue.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

// For each disk, the size of the cluster that it stands for, or 0 if another disk does.
std::vector<std::uint32_t> cluster_sizes(const State& state) {
  std::vector<std::uint32_t> parents = indices_below(state.total_size());
  const auto root_of = [&](std::uint32_t disk) { return find_root(parents, disk); };
  const auto join = [&](std::uint32_t one, std::uint32_t other) { parents[root_of(one)] = root_of(other); };
  for (const Bond& bond : state.surroundings.bonds) {
    if (bond.other) join(*index_of_number(state, bond.disk), *index_of_number(state, *bond.other));
  }
  for_each_pair_in_a_well(state, [&](std::uint32_t one, std::uint32_t other, double depth) {
    if (depth > 0) join(one, other);
  });
  std::vector<std::uint32_t> sizes(parents.size());
  for (std::uint32_t disk = 0; disk < parents.size(); ++disk) ++sizes[root_of(disk)];
  return sizes;
}

// Each size up to 32 has a class of its own, and above that each doubling.
class Clusters : public Probe {
 public:
  explicit Clusters(const SamplingPlan& plan) : Probe(plan), clusters_(classes), disks_(classes) {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    for (const std::uint32_t size : cluster_sizes(state_of(frame.simulation))) {
      if (size == 0) continue;
      const std::size_t cell =
          size <= single ? size - 1 : single + std::size_t(std::ilogb(double(size - 1) / single));
      clusters_.add(cell, {1, 0});
      disks_.add(cell, {double(size), 0});
    }
    for (std::size_t cell = 0; cell < classes; ++cell) {
      clusters_.add(cell, {0, 1});
      disks_.add(cell, {0, double(frame.disks.size())});
    }
    clusters_.end_sample();
    disks_.end_sample();
  }

  void results(const RowSink& emit) const override {
    double least = 1;
    for (std::size_t cell = 0; cell < classes; ++cell) {
      const double most = cell < single ? least : 2 * (least - 1);
      const auto [disks, all] = disks_.total(cell);
      if (const std::optional<Estimate> count = clusters_.estimate(cell); count && disks > 0)
        emit({least, most, count->value, count->error, disks / all});
      least = most + 1;
    }
  }

  void transfer(Archive& archive) override { archive(clusters_, disks_); }

 private:
  static constexpr std::size_t single = 32;
  static constexpr std::size_t classes = single + 24;

  Tally clusters_;
  Tally disks_;
};

std::optional<Message> some_binding(const MeasurementRequest& request) {
  if (request.features_ever.has_any({Feature::wells, Feature::bonds})) return std::nullopt;
  return Message{"measurement_needs_binding", "{} needs wells, bonds or disks that stick.", request.name};
}

}  // namespace

Descriptor describe::clusters() {
  return {.columns = {"size", "up_to", "clusters", "error", "share_of_disks"},
          .gives = Gives::means,
          .make = make_probe<Clusters>,
          .allows = Features::all(),
          .needs = some_binding,
          .is_among_all = true,
          .plots = {{.title = "Number of clusters",
                     .x = "size",
                     .y = "clusters",
                     .marks = Marks::points,
                     .shown_in = ShownIn::no_report},
                    {.title = "Clusters",
                     .x = "size",
                     .y = "share_of_disks",
                     .y_label = "share of disks",
                     .shown_in = ShownIn::sweep_report}}};
}

}  // namespace carom
