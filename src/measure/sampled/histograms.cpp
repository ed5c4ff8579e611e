// The distribution of speeds, and the profiles across the box.
#include <algorithm>
#include <cmath>

#include "carom/text.hpp"
#include "measure/sampled/probe.hpp"
#include "measure/sampled/tally.hpp"

namespace carom {
namespace {

// `share` is of the whole range; rounding may put it a hair outside.
std::size_t bin_of(double share, std::size_t bins) {
  return share > 0 ? std::size_t(std::min(share * double(bins), double(bins - 1))) : 0;
}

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

// The bins are equal parts of the box, so they follow a moving wall.
class Profiles : public Probe {
 public:
  explicit Profiles(const Settings& settings)
      : Probe(settings,
              {"kind", "axis", "position", "density", "density_error", "temperature", "temperature_error"}),
        bins_(settings.profile_bins),
        densities_(settings.groups.size() * 2 * bins_),
        temperatures_(densities_.size()) {}

  void sample(const Frame& frame, const RowSink& /*emit*/) override {
    const Vec2 size = frame.reading.size;
    for (std::size_t index = 0; index < frame.disks.size(); ++index) {
      const DiskState& disk = frame.disks[index];
      for (int axis = 0; axis < 2; ++axis) {
        const std::size_t bin = bin_of((disk.position[axis] - frame.box->min[axis]) / size[axis], bins_);
        frame.for_groups_of(index, [&](std::size_t group) {
          const std::size_t cell = (2 * group + axis) * bins_ + bin;
          densities_.add(cell, 1, 0);
          temperatures_.add(cell, frame.heat(disk), frame.freedoms(disk));
        });
      }
    }
    const double bin_area = size.x * size.y / double(bins_);
    for (std::size_t cell = 0; cell < densities_.size(); ++cell) densities_.add(cell, 0, bin_area);
    densities_.end_sample();
    temperatures_.end_sample();
    corner_sum_ = corner_sum_ + frame.box->min;
    size_sum_ = size_sum_ + size;
    frames_ += 1;
  }

  void results(const RowSink& emit) const override {
    for (std::size_t cell = 0; cell < densities_.size(); ++cell) {
      const std::optional<Estimate> density = densities_.estimate(cell);
      if (!density) continue;
      const int axis = int(cell / bins_ % 2);
      const double share = (double(cell % bins_) + 0.5) / double(bins_);
      const std::optional<Estimate> temperature = temperatures_.estimate(cell);
      emit({settings_.groups[cell / bins_ / 2], std::string(axis == 0 ? "x" : "y"),
            (corner_sum_[axis] + share * size_sum_[axis]) / frames_, density->value, density->error,
            temperature ? temperature->value : Entry(), temperature ? temperature->error : Entry()});
    }
  }

  void transfer(Archive& archive) override {
    archive(densities_, temperatures_, corner_sum_, size_sum_, frames_);
  }

 private:
  std::size_t bins_;
  Tally densities_;  // by group, axis and bin
  Tally temperatures_;
  Vec2 corner_sum_;
  Vec2 size_sum_;
  double frames_ = 0;
};

}  // namespace

std::unique_ptr<Probe> make_speeds(const Settings& settings) { return std::make_unique<Speeds>(settings); }
std::unique_ptr<Probe> make_profiles(const Settings& settings) {
  return std::make_unique<Profiles>(settings);
}

}  // namespace carom
