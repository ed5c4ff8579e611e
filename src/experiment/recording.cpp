#include "carom/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "base/even_times.hpp"
#include "base/limits.hpp"
#include "carom/snapshot.hpp"
#include "scene/actions.hpp"
#include "scene/validate/validate.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

constexpr double absent = std::numeric_limits<double>::quiet_NaN();

// Gives each of the rows `width` items in place of `old`: it is cut short, or filled up.
template <class Item>
void regrid(std::vector<Item>& items, std::size_t rows, std::size_t old, std::size_t width, Item filler) {
  std::vector<Item> moved(rows * width, filler);
  for (std::size_t row = 0; row < rows; ++row)
    std::copy_n(items.data() + row * old, std::min(old, width), moved.data() + row * width);
  items = std::move(moved);
}

double checked_interval(double every) {
  if (every >= 1 / largest_time && every <= largest_time) return every;
  refuse({"every_not_positive", "the time between frames must be a positive number, not {}.", every});
}

}  // namespace

void Recording::set_columns(std::size_t count, std::size_t scenes) {
  const std::size_t old = std::exchange(columns, count);
  for (auto* vectors : {&positions, &velocities})
    regrid(*vectors, times.size(), old, count, {absent, absent});
  for (auto* numbers : {&radii, &masses}) regrid(*numbers, scenes, old, count, absent);
}

FrameTimes::FrameTimes(double every, double from)
    : every_(checked_interval(every)),
      multiple_(first_even_time(from, every)),
      next_(even_time(multiple_, every)) {}

void FrameTimes::advance() { next_ = even_time(++multiple_, every_); }

std::uint64_t FrameTimes::count(double until) const {
  if (!(until >= next_)) return 0;
  const std::uint64_t last = first_even_time(until, every_);
  return last - multiple_ + (even_time(last, every_) == until ? 1 : 0);
}

std::size_t columns_of(const Scene& scene) {
  const auto adds = [](const Change& change) { return effects_of(change.action).added_disk != nullptr; };
  return count_disks(scene) + std::count_if(scene.changes.begin(), scene.changes.end(), adds);
}

void check_recording_fits(const RecordingPlan& plan, std::size_t columns, double frames, double events) {
  static const double memory = process_memory();
  const double frame_bytes = sizeof(double) + 2.0 * sizeof(Vec2) * double(columns) +
                             double(plan.image_bytes() + sizeof(std::int32_t) * plan.mask_size());
  const double bytes = frames * frame_bytes + (plan.events ? events * sizeof(EventRow) : 0);
  if (bytes <= memory / 3) return;
  throw std::length_error(fmt::format(
      "the recording needs {:.3g} GB, over a third of the {:.3g} GB that may be used here. Take it in parts, "
      "or write it to a file.",
      bytes / 1e9, memory / 1e9));
}

Recorder::Recorder(const RecordingPlan& plan, const Simulation& simulation, const RunPlan& run)
    : plan_(plan),
      filter_(plan.chosen_events, simulation),
      columns_in_use_(columns_of(simulation.given_scene()) +
                      parts_of(simulation).record.digest().added_disks) {
  if ((plan.width == 0) != (plan.height == 0) || (plan.masks && plan.width == 0))
    refuse({"images_need_size", "recorded pictures need a width and a height."});
  set_columns(columns_in_use_);

  // A limit tells the size only if it is the one limit.
  double frames = 0;
  if (plan.every) {
    const FrameTimes times(*plan.every, simulation.time());
    const double until = run.until.value_or(simulation.given_scene().until.value_or(0));
    if (!run.has_count() && until <= largest_time) frames = double(times.count(until));
  }
  const double events = run.until || !plan.chosen_events.is_empty() ? 0 : double(run.collisions.value_or(0));
  check_recording_fits(plan, recording_.columns, frames,
                       std::max(events - double(simulation.totals().collisions), 0.0));
  recording_.positions.reserve(std::size_t(frames) * recording_.columns);
  recording_.velocities.reserve(std::size_t(frames) * recording_.columns);
  recording_.images.reserve(std::size_t(frames) * plan.image_bytes());
}

void Recorder::start(const Simulation& simulation, const Baseline& /*baseline*/) {
  if (plan_.every) times_.emplace(*plan_.every, simulation.time());
}

void Recorder::after_slice(const Simulation& /*simulation*/, std::span<const Collision> collisions) {
  if (!plan_.events) return;  // another observer has asked for them
  for (const Collision& collision : filter_.kept(collisions)) recording_.events.push_back(row_of(collision));
  check_fits(recording_.columns);
}

void Recorder::at_time(const Simulation& simulation) {
  add_frame(simulation);
  times_->advance();
}

void Recorder::set_columns(std::size_t columns) {
  check_fits(columns);
  recording_.set_columns(columns);
}

Recording Recorder::take() {
  if (recording_.columns != columns_in_use_) set_columns(columns_in_use_);
  return std::move(recording_);
}

void Recorder::add_frame(const Simulation& simulation) {
  columns_in_use_ = std::max<std::size_t>(columns_in_use_, inventory(simulation).next_disk_number);
  if (columns_in_use_ > recording_.columns) set_columns(columns_in_use_ + columns_in_use_ / 2);
  check_fits(recording_.columns);
  recording_.times.push_back(simulation.time());
  const std::size_t row = recording_.positions.size();
  recording_.positions.resize(row + recording_.columns, {absent, absent});
  recording_.velocities.resize(row + recording_.columns, {absent, absent});
  for (std::size_t index = 0; index < simulation.size(); ++index) {
    const DiskState disk = simulation.disk(index);
    recording_.positions[row + disk.number] = disk.position;
    recording_.velocities[row + disk.number] = disk.velocity;
    recording_.radii[disk.number] = disk.radius;
    recording_.masses[disk.number] = disk.mass;
  }
  if (plan_.image_bytes() == 0) return;
  const Image image = draw_image(simulation, plan_.width, plan_.height, plan_.look);
  recording_.images.insert(recording_.images.end(), image.rgb.begin(), image.rgb.end());
  if (!plan_.masks) return;
  const std::vector<std::int32_t> mask = draw_mask(simulation, plan_.width, plan_.height, plan_.look);
  recording_.masks.insert(recording_.masks.end(), mask.begin(), mask.end());
}

void Recorder::check_fits(std::size_t columns) const {
  check_recording_fits(plan_, columns, double(recording_.times.size()), double(recording_.events.size()));
}

}  // namespace carom
