// Functions of the time since an origin: the mean squared displacement and the velocity autocorrelation.
#include <cmath>
#include <utility>

#include "measure/sampled/catalogue.hpp"

namespace carom {
namespace {

// The mean over disks of product_of(vector at the origin, vector now). After `lags` frames the origin is
// renewed, and the whole stretches are averaged: a part of one would put a step in the curve.
template <Vec2 (*vector_of)(const DiskState& disk, Vec2 period), double (*product_of)(Vec2 then, Vec2 now)>
class LagProbe : public Probe {
 public:
  explicit LagProbe(const SamplingPlan& plan)
      : Probe(plan), tally_(plan.groups.size() * (plan.lags + 1)), stretch_(tally_.size()) {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    if (lag_ > 0) compare(frame);
    if (lag_ == plan_.lags) {
      for (std::size_t cell = 0; cell < stretch_.size(); ++cell)
        tally_.add(cell, std::exchange(stretch_[cell], {}));
      tally_.end_sample();
      lag_ = 0;
    }
    if (lag_ == 0) {
      origin_.clear();
      for (const DiskState& disk : frame.disks)
        origin_.push_back({disk.number, vector_of(disk, frame.period)});
      compare(frame);
    }
    ++lag_;
  }

  void results(const RowSink& emit) const override {
    for (std::size_t cell = 0; cell < tally_.size(); ++cell) {
      const Estimate so_far{stretch_[cell].value(), std::nullopt};
      const Estimate mean = tally_.estimate(cell).value_or(so_far);
      if (!std::isfinite(mean.value)) continue;
      emit({plan_.groups[cell / (plan_.lags + 1)], plan_.delay_of(cell % (plan_.lags + 1)), mean.value,
            mean.error});
    }
  }

  void transfer(Archive& archive) override {
    archive(tally_, stretch_, origin_, lag_);
    archive.require(lag_ <= plan_.lags && stretch_.size() == tally_.size(), "a lag");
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
      const double product = product_of(origin->vector, vector_of(disk, frame.period));
      frame.for_groups_of(index, [&](std::size_t group) {
        stretch_[group * (plan_.lags + 1) + lag_] += {product, 1};
      });
    }
  }

  Tally tally_;                 // by group and lag
  std::vector<Ratio> stretch_;  // the same cells, since the origin
  std::vector<Origin> origin_;
  std::uint64_t lag_ = 0;  // of the next frame
};

Vec2 plain_velocity(const DiskState& disk, Vec2 /*period*/) { return disk.velocity; }
double squared_step(Vec2 then, Vec2 now) { return dot(now - then, now - then); }

// In Enskog's theory a velocity is forgotten as exp(−ωt), where ω is the collision rate.
void add_enskog_correlation(Plot& plot, const RunFacts& run) {
  if (!run.fluid) return;
  const double rate = run.fluid->collision_rate;
  plot.add_theory("Enskog",
                  [&](double t) { return 2 * run.temperature / run.masses[0] * std::exp(-rate * t); });
}

// The displacement is twice the double integral of that. It is drawn at the measured lags, since even steps
// would be too coarse on a logarithmic axis.
void add_enskog_displacement(Plot& plot, const RunFacts& run) {
  if (!run.fluid || plot.curves.empty()) return;
  const double rate = run.fluid->collision_rate;
  Plot::Curve enskog{"Enskog", Plot::Style::theory, plot.curves[0].points};
  for (Plot::Point& point : enskog.points) {
    point = {point.x, 4 * run.temperature / run.masses[0] * (rate * point.x + std::expm1(-rate * point.x)) /
                          (rate * rate)};
  }
  plot.curves.push_back(enskog);
}

}  // namespace

Descriptor describe::msd() {
  return {.columns = {"kind", "lag", "msd", "error"},
          .gives = Gives::lags,
          .make = make_probe<LagProbe<unwrapped_position, squared_step>>,
          .allows = Features::all(),
          .pace = 0.5,
          .is_among_all = true,
          .plots = {{.title = "Mean squared displacement",
                     .x = "lag",
                     .y = "msd",
                     .y_label = "⟨Δr²⟩",
                     .scale = AxisScale::logarithmic,
                     .complete = add_enskog_displacement}}};
}

// A velocity is forgotten within a few collisions, so the pace is quick.
Descriptor describe::vacf() {
  return {.columns = {"kind", "lag", "vacf", "error"},
          .gives = Gives::lags,
          .make = make_probe<LagProbe<plain_velocity, dot>>,
          .allows = Features::all(),
          .pace = 0.08,
          .is_among_all = true,
          .plots = {{.title = "Velocity autocorrelation",
                     .x = "lag",
                     .y = "vacf",
                     .y_label = "⟨v(0)·v(t)⟩",
                     .complete = add_enskog_correlation}}};
}

}  // namespace carom
