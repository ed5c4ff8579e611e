// The distribution of speeds.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "measure/sampled/probe.hpp"
#include "measure/statistics/tally.hpp"

namespace carom {
namespace {

class Speeds : public Probe {
 public:
  explicit Speeds(const Settings& settings)
      : Probe(settings, {"kind", "speed", "density", "error"}),
        groups_(settings.groups.size(), Group{Tally(settings.bins)}) {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const double speed = length(frame.disks[index].velocity);
      frame.for_groups_of(index, [&](std::size_t group) { groups_[group].count(speed); });
    }
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      Tally& counts = groups_[group].counts;
      for (std::size_t bin = 0; bin < counts.size(); ++bin) counts.add(bin, 0, frame.group_sizes[group]);
      counts.end_sample();
    }
  }

  void results(const RowSink& emit) const override {
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      const auto& [counts, range] = groups_[group];
      const double width = range / double(counts.size());
      for (std::size_t bin = 0; bin < counts.size() && range > 0; ++bin) {
        const std::optional<Estimate> share = counts.estimate(bin);
        if (!share) continue;
        emit({settings_.groups[group], rounded((double(bin) + 0.5) * width, 14), share->value / width,
              share->error ? *share->error / width : Entry()});
      }
    }
  }

  void transfer(Archive& archive) override {
    for (Group& group : groups_) {
      archive(group.counts, group.range);
      archive.require(group.range >= 0, "the speeds");
    }
  }

 private:
  struct Group {
    Tally counts;
    double range = 0;  // a power of two, doubled whenever a speed reaches it

    void count(double speed) {
      if (range == 0 && speed > 0) range = std::ldexp(1.0, std::ilogb(speed));
      for (; speed >= range && speed > 0 && range < never; range *= 2) counts.double_bins();
      counts.add(bin_of(speed / range, counts.size()), 1, 0);
    }
  };

  std::vector<Group> groups_;
};

}  // namespace

std::unique_ptr<Probe> make_speeds(const Settings& settings) { return std::make_unique<Speeds>(settings); }

}  // namespace carom
