// One sampled measurement under way: its probe, its times and its file.
#pragma once

#include <memory>

#include "carom/growing_file.hpp"
#include "measure/sampled/probe.hpp"

namespace carom {

struct Listing {
  enum class Gives : std::uint8_t { means, lags, series, series_per_disk };

  std::unique_ptr<Probe> (*make)(const Settings&);
  Gives gives;
  bool needs_box = false;
  double pace = 4;  // events per disk between frames, by default
};

class Channel {
 public:
  Channel(std::string name, const Listing& listing, Settings settings, std::optional<std::string> path);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  // Given the time that the run is likely to last, the default pace takes just enough frames for a plot.
  void start(const Simulation& simulation, std::optional<double> duration);
  [[nodiscard]] double next_time() const { return next_time_; }
  void sample(const Frame& frame);
  void finish();
  // A time series is thinned to 2000 frames at most, and one per disk to the last; a file has them all.
  [[nodiscard]] Table table() const;
  void transfer(Archive& archive);

 private:
  void plan_times(const Simulation& simulation, std::optional<double> duration);
  void keep_pace(const Frame& frame);
  void schedule();

  std::string name_;
  Listing listing_;
  Settings settings_;
  std::unique_ptr<Probe> probe_;
  std::optional<std::string> path_;
  std::optional<GrowingFile> file_;     // of a time series
  std::vector<std::vector<Row>> kept_;  // its rows at every stride_-th frame
  std::uint64_t stride_ = 1;
  std::optional<double> origin_;  // the time from which frames_ counts
  std::uint64_t frames_ = 0;
  std::uint64_t most_frames_ = unlimited;
  std::optional<std::uint64_t> events_at_check_;  // at the default pace alone
  double next_time_ = never;
};

}  // namespace carom
