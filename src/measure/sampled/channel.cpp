#include "measure/sampled/channel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/files/output_file.hpp"
#include "base/text.hpp"
#include "measure/reading/reading.hpp"
#include "measure/statistics/revision.hpp"

namespace carom {
namespace {

using Gives = Listing::Gives;

constexpr std::size_t most_kept_frames = 2000;
constexpr std::uint64_t frames_per_check = 128;
constexpr double frames_for_a_plot = 1000;
constexpr std::size_t events_for_a_plot = 5000;
constexpr std::uint64_t origins_for_a_plot = 32;

}  // namespace

Channel::Channel(std::string name, const Listing& listing, Settings settings, std::optional<std::string> path)
    : name_(std::move(name)),
      listing_(listing),
      settings_(std::move(settings)),
      probe_(listing.make(settings_)),
      path_(std::move(path)),
      columns_(probe_->columns().size()) {
  if (path_ && (listing.gives == Gives::series || listing.gives == Gives::series_per_disk || takes_events()))
    file_.emplace(*path_);
}

void Channel::start(const Simulation& simulation, std::optional<Horizon> horizon) {
  is_for_a_plot_ = horizon.has_value();
  if (std::exchange(is_of_an_earlier_release_, false))
    probe_->forget_what_was_wrong({simulation, settings_.groups});
  if (takes_events()) {
    origin_ = 0;
    settings_.every = 1;
    most_frames_ = 0;
  }
  if (!origin_) plan_times(simulation, horizon);
  schedule();
  if (file_ && file_->open()) write_csv(file_->stream(), table());
}

void Channel::plan_times(const Simulation& simulation, std::optional<Horizon> horizon) {
  const bool even = settings_.per_decade == 0;
  const double now = simulation.time();
  double& every = settings_.every;
  if (every == 0) {
    const Reading reading = take_reading(simulation);
    const double duration = horizon ? horizon->duration : 100;
    const bool is_enclosed = is_contained(reading);
    every = is_enclosed ? listing_.pace * time_per_event(reading) : duration / 100;
    if (even) events_at_check_ = reading.totals.events();
    if (horizon && even && listing_.gives == Gives::lags) {
      most_frames_ = origins_for_a_plot * settings_.lags + 1;
    } else if (horizon && even) {
      const double finest = listing_.gives == Gives::series ? duration / 50 : never;
      every = std::max(std::min(every, finest > 0 ? finest : never), duration / frames_for_a_plot);
      if (horizon->is_given) shortest_interval_ = duration / frames_for_a_plot;
    }
    every = next_round_number(every > 0 ? std::clamp(every, 1 / largest_time, largest_time) : 1);
    const double per_disk =
        is_enclosed && reading.sums.speed > 0 ? every / time_per_event(reading) : listing_.pace;
    events_per_frame_ = std::max(per_disk * double(simulation.size()), 1.0);
    counted_from_ = now;
    events_before_count_ = reading.totals.events();
    next_look_ = now + std::max(0x1p-32 * every, 1e-12 * now);
  }
  if (every < 1e-13 * now) {
    refuse({"frames_indistinct", "frames {} apart cannot be told apart at time {}.", every, now});
  }
  begin_at(now);
  if (!even) most_frames_ = settings_.lags + 1;
}

void Channel::begin_at(double time) {
  const double every = settings_.every;
  origin_ = settings_.per_decade > 0
                ? time
                : std::max(time, rounded(std::ceil(rounded(time / every, 15)) * every, 15));
  frames_ = 0;
}

// The guess goes by the whole space, of which a gas may use a corner. So the interval shrinks to fit as soon
// as it has held far more events than were meant. Lags have one interval, and begin again if they can.
void Channel::hasten(const Simulation& simulation) {
  const double now = simulation.time();
  const auto events = double(simulation.totals().events() - events_before_count_);
  const bool is_lagged = listing_.gives == Gives::lags || settings_.per_decade > 0;
  if (events_per_frame_ == 0 || events < 8 * events_per_frame_ + 64 || (is_lagged && frames_ > 1)) return;
  const double fitting = (now - counted_from_) * events_per_frame_ / events;
  const double every =
      next_round_number(std::max({fitting, shortest_interval_, 1e-12 * now, 1 / largest_time}));
  if (every >= settings_.every) return;
  settings_.every = every;
  if (listing_.gives == Gives::lags) probe_ = listing_.make(settings_);
  begin_at(now);
  schedule();
  counted_from_ = now;
  events_before_count_ = simulation.totals().events();
  if (events_at_check_) events_at_check_ = events_before_count_;
}

void Channel::visit(const Simulation& simulation, const std::function<const Frame&()>& frame) {
  const double due = next_time();
  hasten(simulation);
  if (next_look_ <= due)
    next_look_ = due + std::max({due - counted_from_, 0x1p-32 * settings_.every, 1e-12 * due});
  if (next_frame_ > due) return;
  sample(frame());
  if (frames_ < 2) return;
  next_look_ = never;
  counted_from_ = simulation.time();
  events_before_count_ = simulation.totals().events();
}

// In a gas that cools, a fixed interval would take ever more frames for ever fewer events. So the default
// interval grows tenfold whenever the events have fallen far behind; lags, which cannot, come to an end.
// It grows too if the run for a plot outlasts the guess at its length.
void Channel::keep_pace(const Frame& frame) {
  if (!events_at_check_ || frames_ == 0 || frames_ % frames_per_check != 0) return;
  const std::uint64_t events = frame.reading.totals.events();
  const auto passed = double(events - *std::exchange(events_at_check_, events));
  const bool has_enough =
      is_for_a_plot_ && listing_.gives != Gives::lags && double(frames_) > 2 * frames_for_a_plot;
  if (!has_enough && passed > frames_per_check * listing_.pace * double(frame.disks.size()) / 32) return;
  if (has_enough) events_per_frame_ *= 10;
  if (listing_.gives == Gives::lags) {
    most_frames_ = std::max(frames_, settings_.lags) + 1;
  } else {
    settings_.every = rounded(10 * settings_.every, 1);
    origin_ = next_frame_;
    frames_ = 0;
  }
}

void Channel::schedule() {
  next_frame_ = frames_ == 0 ? *origin_ : rounded(*origin_ + settings_.delay_of(frames_), 15);
  if (frames_ >= most_frames_ || !(next_frame_ <= largest_time)) next_frame_ = never;
}

void Channel::sample(const Frame& frame) {
  const bool per_disk = listing_.gives == Gives::series_per_disk;
  const bool keeps = per_disk ? !file_ : frames_ % stride_ == 0;
  std::vector<Row> rows;
  probe_->sample(frame, [&](const Row& row) {
    if (file_) write_csv(file_->stream(), Row(row.begin(), row.begin() + std::ptrdiff_t(columns_)));
    has_sampled_ = true;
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

void Channel::note(std::span<const Collision> events, const Setting& setting) {
  const RowSink keep = [&](const Row& row) {
    has_sampled_ = true;
    if (file_) write_csv(file_->stream(), row);
    kept_.resize(1);
    if (!file_ || kept_[0].size() < events_for_a_plot) kept_[0].push_back(row);
  };
  for (const Collision& event : events) probe_->note(event, setting, keep);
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

std::optional<Message> Channel::warning() const {
  if (has_sampled_ || !table().rows.empty()) return std::nullopt;
  const Message early{
      "no_frame_yet",
      "the run ended before its first frame, at time {:.6g}. Run for longer, or set {@measure-every DT}",
      next_frame_};
  return Message{"empty_table", "The table {} has no rows: {}.", name_,
                 frames_ == 0 && !takes_events() ? early : probe_->why_empty()};
}

void Channel::transfer(Archive& archive) {
  const int format = transfer_with_format(archive, settings_.range);
  is_of_an_earlier_release_ = format < 3;
  archive(settings_.every, origin_, frames_, most_frames_, events_at_check_, stride_, kept_, *probe_);
  const std::size_t columns = probe_->columns().size();
  if (format >= 2) {
    archive(columns_, has_sampled_, events_per_frame_, shortest_interval_, counted_from_,
            events_before_count_, next_look_);
    probe_->transfer_later_fields(archive);
    archive.require(columns_ <= columns && next_look_ >= counted_from_ && counted_from_ >= 0, "the sampling");
  } else {
    columns_ = probe_->columns_in_format_1();
    has_sampled_ = frames_ > 0;
    for (std::vector<Row>& rows : kept_) {
      for (Row& row : rows) row.resize(columns);
    }
  }
  const bool timed = origin_ >= 0.0 && settings_.every >= std::max(1e-13 * *origin_, 1 / largest_time);
  archive.require(timed && settings_.range >= 0 && stride_ > 0 && stride_ <= unlimited / 4, "the sampling");
  for (const std::vector<Row>& rows : kept_) {
    for (const Row& row : rows) archive.require(row.size() == columns, "a time series");
  }
  if (file_) archive(*file_);
}

}  // namespace carom
