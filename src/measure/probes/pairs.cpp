// Functions of the distance between two disks: g(r), and the correlation of ψ6.
#include <cmath>

#include "base/text.hpp"
#include "measure/probes/ideal_gas_pairs.hpp"
#include "measure/sampled/catalogue.hpp"
#include "measure/structure/point_tree.hpp"

namespace carom {
namespace {

// A cell for each bin of distance: first of all pairs, then of each pair of kinds.
class PairProbe : public Probe {
 public:
  explicit PairProbe(const SamplingPlan& plan) : Probe(plan) {
    pairs_.push_back({0, 0});
    for (std::size_t high = 1; high < plan.groups.size(); ++high) {
      for (std::size_t low = 1; low <= high; ++low) pairs_.push_back({low, high});
    }
    tally_ = Tally(pairs_.size() * plan.bins);
  }

  void results(const RowSink& emit) const override {
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const auto [low, high] = pairs_[cell / plan_.bins];
      if (const std::optional<Estimate> mean = tally_.estimate(cell)) {
        emit({plan_.groups[low], plan_.groups[high], rounded(middle_of(cell), 14), mean->value, mean->error});
      }
    }
  }

  void transfer(Archive& archive) override { archive(tally_); }

 protected:
  [[nodiscard]] double width() const { return plan_.range / double(plan_.bins); }
  [[nodiscard]] double middle_of(std::size_t cell) const {
    return (double(cell % plan_.bins) + 0.5) * width();
  }

  // Adds share(one, other) to the cells of each pair in range.
  template <class RatioOf>
  void add_pairs(const Frame& frame, RatioOf share) {
    const PointTree tree(frame.positions(), frame.period);
    const double squared_range = plan_.range * plan_.range;
    const double bins_per_length = 1 / width();
    std::vector<Ratio> cells(tally_.size());
    for (const PointTree::Point& point : tree.points()) {
      tree.for_each_near(point, squared_range, [&](std::uint32_t other, Vec2, double squared) {
        if (other < point.index) return;
        const auto bin =
            std::min<std::size_t>(std::size_t(std::sqrt(squared) * bins_per_length), plan_.bins - 1);
        const Ratio added = share(point.index, other);
        cells[bin] += added;
        if (pairs_.size() == 1) return;
        const auto [low, high] = std::minmax(frame.group_of[point.index], frame.group_of[other]);
        if (low > 0) cells[(high * (high - 1) / 2 + low) * plan_.bins + bin] += added;
      });
    }
    for (std::size_t cell = 0; cell < cells.size(); ++cell) tally_.add(cell, cells[cell]);
  }

  std::vector<std::array<std::size_t, 2>> pairs_;
  Tally tally_;
};

// The pairs found, over those that points strewn evenly would give.
class PairDistribution : public PairProbe {
 public:
  using PairProbe::PairProbe;

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    if (!ideal_) ideal_.emplace(plan_.range, plan_.bins);
    if (!ideal_->fit_to(frame)) return;
    add_pairs(frame, [](std::size_t, std::size_t) { return Ratio{1, 0}; });
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const auto [low, high] = pairs_[cell / plan_.bins];
      const std::vector<double>& sizes = frame.group_sizes;
      const double pairs = low == high ? sizes[low] * (sizes[low] - 1) / 2 : sizes[low] * sizes[high];
      if (pairs <= 0) continue;
      if (cell % plan_.bins == 0) ideal_->choose_groups(low, high);
      tally_.add(cell, {0, pairs * ideal_->chance_of(middle_of(cell))});
    }
    tally_.end_sample();
  }

 private:
  std::optional<IdealGasPairs> ideal_;  // made late, since a checkpoint brings its own range
};

// The mean of Re ψ6(i) ψ6(j)* over the pairs at each distance.
class OrderCorrelation : public PairProbe {
 public:
  using PairProbe::PairProbe;

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    const std::vector<std::complex<double>>& order = frame.order();
    add_pairs(frame, [&](std::size_t one, std::size_t other) {
      return Ratio{order[one].real() * order[other].real() + order[one].imag() * order[other].imag(), 1};
    });
    tally_.end_sample();
  }
};

void add_ideal_gas(Plot& plot, const RunFacts& /*run*/) {
  plot.add_theory("ideal gas", [](double) { return 1; });
}

}  // namespace

Descriptor describe::gr() {
  return {
      .columns = {"kind", "other_kind", "r", "g", "error"},
      .gives = Gives::means,
      .make = make_probe<PairDistribution>,
      .allows = Features::all(),
      .needs = an_enclosure,
      .is_among_all = true,
      .why_empty = {"no_even_pairs",
                    "it takes two disks in an enclosed space, and among obstacles one that keeps its shape"},
      .plots = {{.title = "Pair distribution",
                 .x = "r",
                 .y = "g",
                 .x_label = "distance",
                 .complete = add_ideal_gas}}};
}

Descriptor describe::psi6_correlation() {
  return {.columns = {"kind", "other_kind", "r", "g6", "error"},
          .gives = Gives::means,
          .make = make_probe<OrderCorrelation>,
          .allows = Features::all(),
          .needs = an_enclosure,
          .is_among_all = true,
          .plots = {{.title = "Correlation of ψ6", .x = "r", .y = "g6", .x_label = "distance"}}};
}

}  // namespace carom
