#include "carom/meter.hpp"

#include <algorithm>
#include <cmath>

#include "carom/archive.hpp"
#include "measure/blocking.hpp"
#include "measure/reading.hpp"

namespace carom {
namespace {

constexpr std::size_t most_blocks = 256;

// Events in a block, before any have been merged: some six collisions of each disk.
double shortest_block(const Reading& reading) { return 3 * reading.sums.disks + 16; }

// A power of two, so that the rounding of a sum cannot move the readings, times an odd number, so that they
// miss the round times at which a scene is changed.
double first_interval(const Reading& reading) {
  const double guess = std::clamp(time_per_event(reading), 1e-200, largest_time);
  return std::ldexp(0.7390851332151607, std::ilogb(guess) + 1);
}

}  // namespace

Meter::Block& Meter::Block::operator+=(const Block& other) {
  duration += other.duration;
  for (std::size_t index = 0; index < quantity_count; ++index) {
    numerators[index] += other.numerators[index];
    denominators[index] += other.denominators[index];
  }
  return *this;
}

void Meter::Block::transfer(Archive& archive) { archive(duration, numerators, denominators); }

void Meter::start(const Simulation& simulation, const Baseline& /*baseline*/) {
  if (!last_) at_time(simulation);
}

void Meter::at_time(const Simulation& simulation) {
  record(within_ring(take_reading(simulation), simulation));
}

double Meter::next_time() const {
  if (!last_ || last_->size == Vec2{}) return never;
  const double time = std::max(last_->time + interval_, std::nextafter(last_->time, never));
  return time <= largest_time ? time : never;
}

Outcome Meter::run(Simulation& simulation, const Stop& stop, std::vector<Collision>* log) {
  start(simulation, {});
  for (Stop slice = stop;;) {
    const double due = next_time();
    slice.pause_at = std::min(stop.pause_at, due);
    const std::uint64_t events = simulation.totals().events();
    const Outcome outcome = simulation.run(slice, log);
    const double end = std::min(stop.until, stop.pause_at);
    if (outcome != Outcome::reached_time || due > end) return outcome;
    at_time(simulation);
    if (due == end) return outcome;
    if (slice.effort == unlimited) continue;
    slice.effort -= std::min(slice.effort, 1 + simulation.totals().events() - events);
  }
}

// As blocks lengthen, readings grow both rarer and more in a block, so their cost fades and their noise too.
double Meter::events_per_reading() const { return std::ldexp(shortest_block(*last_), int(mergers_ / 2)); }

void Meter::record(const Reading& reading) {
  const std::uint64_t events = reading.totals.events();
  if (!last_) {
    last_ = reading;
    start_time_ = reading.time;
    interval_ = first_interval(reading);
    events_before_open_ = events;
    return;
  }
  open_ += block_between(*last_, reading);
  auto passed = double(events - last_->totals.events());
  last_ = reading;
  const double block_events = std::ldexp(shortest_block(reading), int(mergers_));
  if (double(events - events_before_open_) >= block_events - events_per_reading() / 2) close_block();

  const double wanted = events_per_reading();
  if (passed < 0.6 * wanted) interval_ *= 2;
  for (; passed > 1.7 * wanted; passed /= 2) interval_ /= 2;
}

void Meter::close_block() {
  blocks_.push_back(open_);
  open_ = {};
  events_before_open_ = last_->totals.events();
  if (blocks_.size() < most_blocks) return;
  for (std::size_t index = 0; index < most_blocks / 2; ++index) {
    Block pair = blocks_[2 * index];
    blocks_[index] = pair += blocks_[2 * index + 1];
  }
  blocks_.resize(most_blocks / 2);
  ++mergers_;
}

Measurements Meter::measurements(const Simulation& simulation) const {
  return measurements(within_ring(take_reading(simulation), simulation));
}

Measurements Meter::measurements(const Reading& now) const {
  Measurements result;
  if (!last_ || now.size == Vec2{}) return result;
  Block total = block_between(*last_, now);
  total += open_;
  for (const Block& block : blocks_) total += block;
  Stretch means = stretch_of(total, start_time_);
  if (total.duration == 0) means = {{{temperature_of(now)}}};  // which alone has a value at an instant
  for (std::size_t index = 0; index < quantity_count; ++index) {
    const std::optional<double> value = means.values[index];
    if (!value) continue;
    std::vector<Share> shares;
    for (const Block& block : blocks_) {
      const Share share{block.numerators[index], block.denominators[index]};
      if (share.numerator != 0 || share.denominator != 0) shares.push_back(share);
    }
    result.values[index] = estimate_ratio(*value, std::move(shares));
  }
  return result;
}

std::vector<Stretch> Meter::history() const {
  std::vector<Stretch> stretches;
  stretches.reserve(blocks_.size());
  for (const Block& block : blocks_) {
    stretches.push_back(stretch_of(block, stretches.empty() ? start_time_ : stretches.back().to));
  }
  return stretches;
}

void Meter::transfer(Archive& archive) {
  archive(last_, start_time_, interval_, blocks_, open_, events_before_open_, mergers_);
  const bool sound = !last_ || (last_->time >= 0 && interval_ > 0 && last_->sums.disks >= 0);
  archive.require(sound && blocks_.size() < most_blocks && mergers_ < 64, "the measurements");
}

}  // namespace carom
