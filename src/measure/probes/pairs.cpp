// Functions of the distance between two disks: g(r), and the correlation of ψ6.
#include <algorithm>
#include <cmath>

#include "base/any_of.hpp"
#include "base/text.hpp"
#include "measure/probes/even_pairs.hpp"
#include "measure/sampled/probe.hpp"
#include "measure/statistics/tally.hpp"
#include "measure/structure/point_tree.hpp"

namespace carom {
namespace {

// A cell for each bin of distance: first of all pairs, then of each pair of kinds.
class PairProbe : public Probe {
 public:
  PairProbe(const Settings& settings, const char* column)
      : Probe(settings, {"kind", "other_kind", "r", column, "error"}) {
    pairs_.push_back({0, 0});
    for (std::size_t high = 1; high < settings.groups.size(); ++high) {
      for (std::size_t low = 1; low <= high; ++low) pairs_.push_back({low, high});
    }
    tally_ = Tally(pairs_.size() * settings.bins);
  }

  void results(const RowSink& emit) const override {
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const auto [low, high] = pairs_[cell / settings_.bins];
      if (const std::optional<Estimate> mean = tally_.estimate(cell)) {
        emit({settings_.groups[low], settings_.groups[high], rounded(middle_of(cell), 14), mean->value,
              mean->error});
      }
    }
  }

  void transfer(Archive& archive) override { archive(tally_); }

 protected:
  [[nodiscard]] double width() const { return settings_.range / double(settings_.bins); }
  [[nodiscard]] double middle_of(std::size_t cell) const {
    return (double(cell % settings_.bins) + 0.5) * width();
  }

  // Adds share(one, other) to the cells of each pair in range.
  template <class ShareOf>
  void add_pairs(const Frame& frame, ShareOf share) {
    const PointTree tree(frame.positions(), frame.period);
    const double squared_range = settings_.range * settings_.range;
    const double bins_per_length = 1 / width();
    std::vector<Share> cells(tally_.size());
    for (const PointTree::Point& point : tree.points()) {
      tree.for_each_near(point, squared_range, [&](std::uint32_t other, Vec2, double squared) {
        if (other < point.index) return;
        const auto bin =
            std::min<std::size_t>(std::size_t(std::sqrt(squared) * bins_per_length), settings_.bins - 1);
        const Share added = share(point.index, other);
        cells[bin] += added;
        if (pairs_.size() == 1) return;
        const auto [low, high] = std::minmax(frame.group_of[point.index], frame.group_of[other]);
        if (low > 0) cells[(high * (high - 1) / 2 + low) * settings_.bins + bin] += added;
      });
    }
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      tally_.add(cell, cells[cell].numerator, cells[cell].denominator);
    }
  }

  std::vector<std::array<std::size_t, 2>> pairs_;
  Tally tally_;
};

// The pairs found, over those that points strewn evenly would give.
class PairDistribution : public PairProbe {
 public:
  explicit PairDistribution(const Settings& settings) : PairProbe(settings, "g") {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    if (!even_) even_.emplace(settings_.range, settings_.bins);
    if (!even_->fit_to(frame)) return;
    add_pairs(frame, [](std::size_t, std::size_t) { return Share{1, 0}; });
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const auto [low, high] = pairs_[cell / settings_.bins];
      const std::vector<double>& sizes = frame.group_sizes;
      const double pairs = low == high ? sizes[low] * (sizes[low] - 1) / 2 : sizes[low] * sizes[high];
      if (pairs <= 0) continue;
      if (cell % settings_.bins == 0) even_->choose_groups(low, high);
      tally_.add(cell, 0, pairs * even_->chance_of(middle_of(cell)));
    }
    tally_.end_sample();
  }

  void forget_what_was_wrong(const Frame& frame) override {
    const auto is_unlike_the_first = [&](const DiskState& disk) {
      return disk.radius != frame.disks[0].radius;
    };
    const bool has_surfaces = frame.reading.has_obstacles || frame.period.x == 0 || frame.period.y == 0;
    if (has_surfaces && any_of(frame.disks, is_unlike_the_first)) tally_.clear();
  }

  [[nodiscard]] Message why_empty() const override {
    return {"no_even_pairs",
            "it takes two disks in an enclosed space, and among obstacles one that keeps its shape"};
  }

 private:
  std::optional<EvenPairs> even_;  // made late, since a checkpoint brings its own range
};

// The mean of Re ψ6(i) ψ6(j)* over the pairs at each distance.
class OrderCorrelation : public PairProbe {
 public:
  explicit OrderCorrelation(const Settings& settings) : PairProbe(settings, "g6") {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    const std::vector<std::complex<double>>& order = frame.order();
    add_pairs(frame, [&](std::size_t one, std::size_t other) {
      return Share{order[one].real() * order[other].real() + order[one].imag() * order[other].imag(), 1};
    });
    tally_.end_sample();
  }
};

}  // namespace

std::unique_ptr<Probe> make_pair_distribution(const Settings& settings) {
  return std::make_unique<PairDistribution>(settings);
}
std::unique_ptr<Probe> make_order_correlation(const Settings& settings) {
  return std::make_unique<OrderCorrelation>(settings);
}

}  // namespace carom
