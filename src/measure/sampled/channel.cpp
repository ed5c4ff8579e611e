#include "measure/sampled/channel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "carom/output_file.hpp"
#include "carom/text.hpp"
#include "measure/reading.hpp"

namespace carom {
namespace {

using Gives = Listing::Gives;

constexpr std::size_t most_kept_frames = 2000;
constexpr std::uint64_t frames_per_check = 128;
constexpr double frames_for_a_plot = 1000;
constexpr std::uint64_t origins_for_a_plot = 32;

}  // namespace

Channel::Channel(std::string name, const Listing& listing, Settings settings, std::optional<std::string> path)
    : name_(std::move(name)),
      listing_(listing),
      settings_(std::move(settings)),
      probe_(listing.make(settings_)),
      path_(std::move(path)) {
  if (path_ && (listing.gives == Gives::series || listing.gives == Gives::series_per_disk))
    file_.emplace(*path_);
}

void Channel::start(const Simulation& simulation, std::optional<double> duration) {
  if (!origin_) plan_times(simulation, duration);
  schedule();
  if (file_ && file_->open()) write_csv(file_->stream(), table());
}

void Channel::plan_times(const Simulation& simulation, std::optional<double> duration) {
  const bool even = settings_.per_decade == 0;
  double& every = settings_.every;
  if (every == 0) {
    const Reading reading = take_reading(simulation);
    every = reading.size == Vec2{} ? duration.value_or(100) / 100 : listing_.pace * time_per_event(reading);
    if (even) events_at_check_ = reading.totals.events();
    if (duration && even && listing_.gives == Gives::lags) {
      most_frames_ = origins_for_a_plot * settings_.lags + 1;
    } else if (duration && even) {
      const double finest = listing_.gives == Gives::series ? *duration / 50 : never;
      every = std::max(std::min(every, finest > 0 ? finest : never), *duration / frames_for_a_plot);
    }
    every = next_round_number(every > 0 ? std::clamp(every, 1 / largest_time, largest_time) : 1);
  }
  const double now = simulation.time();
  if (every < 1e-13 * now) {
    refuse({"frames_indistinct", "frames {} apart cannot be told apart at time {}.", every, now});
  }
  origin_ = even ? std::max(now, rounded(std::ceil(rounded(now / every, 15)) * every, 15)) : now;
  if (!even) most_frames_ = settings_.lags + 1;
}

// In a gas that cools, a fixed interval would take ever more frames for ever fewer events. So the default
// interval grows tenfold whenever the events have fallen far behind; lags, which cannot, come to an end.
void Channel::keep_pace(const Frame& frame) {
  if (!events_at_check_ || frames_ == 0 || frames_ % frames_per_check != 0) return;
  const std::uint64_t events = frame.reading.totals.events();
  const auto passed = double(events - *std::exchange(events_at_check_, events));
  if (passed > frames_per_check * listing_.pace * double(frame.disks.size()) / 32) return;
  if (listing_.gives == Gives::lags) {
    most_frames_ = std::max(frames_, settings_.lags) + 1;
  } else {
    settings_.every = rounded(10 * settings_.every, 1);
    origin_ = next_time_;
    frames_ = 0;
  }
}

void Channel::schedule() {
  next_time_ = frames_ == 0 ? *origin_ : rounded(*origin_ + settings_.delay_of(frames_), 15);
  if (frames_ >= most_frames_ || !(next_time_ <= largest_time)) next_time_ = never;
}

void Channel::sample(const Frame& frame) {
  const bool per_disk = listing_.gives == Gives::series_per_disk;
  const bool keeps = per_disk ? !file_ : frames_ % stride_ == 0;
  std::vector<Row> rows;
  probe_->sample(frame, [&](const Row& row) {
    if (file_) write_csv(file_->stream(), row);
    if (keeps) rows.push_back(row);
  });
  if (file_) file_->stream().flush();
  if (per_disk) kept_.clear();
  if (!rows.empty()) kept_.push_back(std::move(rows));
  if (kept_.size() >= most_kept_frames) {
    for (std::size_t index = 2; index < kept_.size(); index += 2) kept_[index / 2] = std::move(kept_[index]);
    kept_.resize(kept_.size() / 2);
    stride_ *= 2;
  }
  keep_pace(frame);
  ++frames_;
  schedule();
}

void Channel::finish() {
  if (file_) {
    file_->close();
  } else if (path_) {
    OutputFile file(*path_);
    write_csv(file.stream(), table());
    file.commit();
  }
}

Table Channel::table() const {
  Table table{name_, probe_->columns(), {}};
  for (const std::vector<Row>& rows : kept_) table.rows.insert(table.rows.end(), rows.begin(), rows.end());
  probe_->results([&](const Row& row) { table.rows.push_back(row); });
  return table;
}

void Channel::transfer(Archive& archive) {
  archive(settings_.range, settings_.every, origin_, frames_, most_frames_, events_at_check_, stride_, kept_,
          *probe_);
  const bool timed = origin_ >= 0.0 && settings_.every >= std::max(1e-13 * *origin_, 1 / largest_time);
  archive.require(timed && settings_.range >= 0 && stride_ > 0 && stride_ <= unlimited / 4, "the sampling");
  const std::size_t columns = probe_->columns().size();
  for (const std::vector<Row>& rows : kept_) {
    for (const Row& row : rows) archive.require(row.size() == columns, "a time series");
  }
  if (file_) archive(*file_);
}

}  // namespace carom
