// Functions of the time since an origin: the mean squared displacement and the velocity autocorrelation.
#include <cmath>
#include <utility>

#include "measure/sampled/probe.hpp"
#include "measure/statistics/tally.hpp"

namespace carom {
namespace {

// The mean over disks of product(vector at the origin, vector now). After `lags` frames the origin is
// renewed, and the whole stretches are averaged: a part of one would put a step in the curve.
class LagProbe : public Probe {
 public:
  using VectorOf = Vec2 (*)(const DiskState& disk, Vec2 period);
  using Product = double (*)(Vec2 then, Vec2 now);

  LagProbe(const Settings& settings, const char* column, VectorOf vector_of, Product product)
      : Probe(settings, {"kind", "lag", column, "error"}),
        vector_of_(vector_of),
        product_(product),
        tally_(settings.groups.size() * (settings.lags + 1)),
        stretch_(tally_.size()) {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    if (lag_ > 0) compare(frame);
    if (lag_ == settings_.lags) {
      for (std::size_t cell = 0; cell < stretch_.size(); ++cell) {
        const Share share = std::exchange(stretch_[cell], {});
        tally_.add(cell, share.numerator, share.denominator);
      }
      tally_.end_sample();
      lag_ = 0;
    }
    if (lag_ == 0) {
      origin_.clear();
      for (const DiskState& disk : frame.disks)
        origin_.push_back({disk.number, vector_of_(disk, frame.period)});
      compare(frame);
    }
    ++lag_;
  }

  void results(const RowSink& emit) const override {
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const Estimate so_far{stretch_[cell].numerator / stretch_[cell].denominator, std::nullopt};
      const Estimate mean = tally_.estimate(cell).value_or(so_far);
      if (!std::isfinite(mean.value)) continue;
      emit({settings_.groups[cell / (settings_.lags + 1)], settings_.delay_of(cell % (settings_.lags + 1)),
            mean.value, mean.error});
    }
  }

  void transfer(Archive& archive) override {
    archive(tally_, stretch_, origin_, lag_);
    archive.require(lag_ <= settings_.lags && stretch_.size() == tally_.size(), "a lag");
  }

 private:
  struct Origin {
    std::uint32_t number = 0;
    Vec2 vector;

    void transfer(Archive& archive) { archive(number, vector); }
  };

  // Both lists are in order of number. A disk that was added or removed is in one alone.
  void compare(const Frame& frame) {
    auto origin = origin_.begin();
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const DiskState& disk = frame.disks[index];
      while (origin != origin_.end() && origin->number < disk.number) ++origin;
      if (origin == origin_.end() || origin->number != disk.number) continue;
      const double product = product_(origin->vector, vector_of_(disk, frame.period));
      frame.for_groups_of(index, [&](std::size_t group) {
        stretch_[group * (settings_.lags + 1) + lag_] += {product, 1};
      });
    }
  }

  VectorOf vector_of_;
  Product product_;
  Tally tally_;                 // by group and lag
  std::vector<Share> stretch_;  // the same cells, since the origin
  std::vector<Origin> origin_;
  std::uint64_t lag_ = 0;  // of the next frame
};

}  // namespace

std::unique_ptr<Probe> make_displacement(const Settings& settings) {
  const auto unwrapped = [](const DiskState& disk, Vec2 period) {
    return disk.position + Vec2{disk.crossings[0] * period.x, disk.crossings[1] * period.y};
  };
  const auto squared_step = [](Vec2 then, Vec2 now) { return dot(now - then, now - then); };
  return std::make_unique<LagProbe>(settings, "msd", unwrapped, squared_step);
}

std::unique_ptr<Probe> make_velocity_correlation(const Settings& settings) {
  const auto velocity = [](const DiskState& disk, Vec2 /*period*/) { return disk.velocity; };
  return std::make_unique<LagProbe>(settings, "vacf", velocity, dot);
}

}  // namespace carom
