// The structure factor, and how many neighbours the disks have.
#include "base/sine.hpp"
#include "measure/sampled/catalogue.hpp"

namespace carom {
namespace {

// S(k) = |Σ exp(i k·r)|² / N, at the k = 2π (a / Lx, b / Ly) that fit the box, averaged over rings. k and −k
// give the same.
class StructureFactor : public Probe {
 public:
  explicit StructureFactor(const SamplingPlan& plan) : Probe(plan), means_(plan.bins) {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    if (frame.disks.empty()) return;
    if (top_ == 0) {
      const double spacing = std::sqrt(frame.period.x * frame.period.y / frame.reading.sums.disks);
      top_ = 20 / std::max(typical_diameter(frame.reading), spacing / 8);
      period_ = frame.period;
    }
    const std::vector<Wave>& waves = chosen_waves();
    std::vector<Vec2> densities(waves.size());
    std::array<std::vector<Vec2>, 2> powers;
    for (int axis = 0; axis < 2; ++axis) powers[axis].resize(most_along(axis) + 1);
    for (const DiskState& disk : frame.disks) {
      for (int axis = 0; axis < 2; ++axis) {
        const Vec2 turn = direction_at(disk.position[axis] / period_[axis]);
        Vec2 power{1, 0};
        for (Vec2& each : powers[axis]) each = std::exchange(power, product(power, turn));
      }
      for (std::size_t index = 0; index < waves.size(); ++index) {
        const Vec2 across = powers[0][std::abs(waves[index].a)];
        densities[index] = densities[index] + product({across.x, waves[index].a < 0 ? -across.y : across.y},
                                                      powers[1][waves[index].b]);
      }
    }
    for (std::size_t index = 0; index < waves.size(); ++index)
      means_.add(waves[index].bin, {dot(densities[index], densities[index]) / double(frame.disks.size()), 1});
    means_.end_sample();
  }

  void results(const RowSink& emit) const override {
    std::vector<Ratio> sizes(plan_.bins);
    for (const Wave& wave : chosen_waves()) sizes[wave.bin] += {size_of(wave.a, wave.b), 1};
    for (std::size_t bin = 0; bin < sizes.size(); ++bin) {
      if (const std::optional<Estimate> mean = means_.estimate(bin))
        emit({sizes[bin].value(), mean->value, mean->error, sizes[bin].denominator});
    }
  }

  void transfer(Archive& archive) override {
    archive(top_, period_, means_);
    archive.require(top_ >= 0 && period_.x >= 0 && period_.y >= 0 && top_ * (period_.x + period_.y) < 1e9,
                    "the structure factor");
  }

 private:
  struct Wave {
    int a = 0;
    int b = 0;
    std::size_t bin = 0;
  };

  // As complex numbers.
  static Vec2 product(Vec2 one, Vec2 other) {
    return {one.x * other.x - one.y * other.y, one.x * other.y + one.y * other.x};
  }
  [[nodiscard]] int most_along(int axis) const { return int(top_ * period_[axis] / full_turn); }
  [[nodiscard]] double size_of(int a, int b) const {
    return full_turn * length({a / period_.x, b / period_.y});
  }

  // All in a ring, or an even choice from one that holds many.
  const std::vector<Wave>& chosen_waves() const {
    constexpr std::uint64_t most_in_a_ring = 128;
    if (!waves_.empty() || top_ == 0) return waves_;
    const auto for_each_wave = [&](const auto& visit) {
      for (int b = 0; b <= most_along(1); ++b) {
        for (int a = b == 0 ? 1 : -most_along(0); a <= most_along(0); ++a) {
          if (size_of(a, b) < top_) visit(Wave{a, b, bin_of(size_of(a, b) / top_, plan_.bins)});
        }
      }
    };
    std::vector<std::uint64_t> all(plan_.bins);
    std::vector<std::uint64_t> seen(plan_.bins);
    for_each_wave([&](const Wave& wave) { ++all[wave.bin]; });
    for_each_wave([&](const Wave& wave) {
      if (seen[wave.bin]++ * most_in_a_ring % all[wave.bin] < most_in_a_ring) waves_.push_back(wave);
    });
    return waves_;
  }

  double top_ = 0;  // the largest |k|
  Vec2 period_;
  Tally means_;
  mutable std::vector<Wave> waves_;
};

class NeighbourCounts : public Probe {
 public:
  using Probe::Probe;

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    double inner = 0;
    for (const VoronoiCell& cell : voronoi_cells(frame.simulation)) {
      if (cell.is_at_border) continue;
      shares_.add(std::min<std::size_t>(cell.neighbours, shares_.size() - 1), {1, 0});
      inner += 1;
    }
    for (std::size_t count = 0; count < shares_.size(); ++count) shares_.add(count, {0, inner});
    shares_.end_sample();
  }

  void results(const RowSink& emit) const override {
    for (std::size_t count = 0; count < shares_.size(); ++count) {
      if (const std::optional<Estimate> share = shares_.estimate(count); share && share->value > 0)
        emit({double(count), share->value, share->error});
    }
  }

  void transfer(Archive& archive) override { archive(shares_); }

 private:
  Tally shares_{65};
};

std::optional<Message> a_torus(const MeasurementRequest& request) {
  if (is_torus(request.reading)) return std::nullopt;
  return request.refusal("its wave vectors need periodic edges all round");
}

}  // namespace

Descriptor describe::sk() {
  return {.columns = {"k", "s", "error", "vectors"},
          .gives = Gives::means,
          .make = make_probe<StructureFactor>,
          .allows = Features::all(),
          .needs = a_torus,
          .pace = 32,
          .plots = {{.title = "Structure factor", .x = "k", .y = "s", .y_label = "S"}}};
}

Descriptor describe::neighbours() {
  return {.columns = {"neighbours", "share", "error"},
          .gives = Gives::means,
          .make = make_probe<NeighbourCounts>,
          .allows = Features::all(),
          .pace = 16,
          .why_empty = {"all_at_border", "every disk's cell is at the border"},
          .plots = {{.title = "Voronoi neighbours",
                     .x = "neighbours",
                     .y = "share",
                     .y_label = "share of disks",
                     .marks = Marks::points}}};
}

}  // namespace carom
