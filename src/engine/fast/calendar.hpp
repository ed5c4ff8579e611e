// The event queue: a calendar that covers one round of time, and holds every prediction made in it.
//
// The round is cut into buckets of a few dozen events. Adding an event appends it to its bucket; a bucket
// is sorted when its turn comes. Only the present era has single buckets: each later era is one list, dealt
// out when it begins, which keeps the places being written to in the cache. Nothing is ever removed: an
// event is stale once either of its disks has had another, and is dropped when next seen.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/fast/forecast.hpp"
#include "engine/fast/piles.hpp"
#include "engine/memory.hpp"

namespace carom {

class Calendar {
 public:
  Calendar(std::uint32_t disks, Forecast& forecast) : forecast_(forecast), changed_(disks) {}

  // Forgets every event, and covers the time from `start` to the forecast's horizon.
  void begin_round(double start, std::uint32_t buckets);

  // Takes the events out of the forecast. It must be called before front() if one of them may be soon.
  void absorb();

  // The earliest event of the open bucket, stale or not; null if there is none.
  [[nodiscard]] const Event* front() const {
    if (late_.empty()) [[likely]] return next_ != end_ ? next_ : nullptr;
    return next_ != end_ && *next_ < late_.front() ? next_ : late_.data();
  }
  void pop(const Event* event) {
    if (event == next_) [[likely]] {
      ++next_;
    } else {
      pop_late();
    }
  }
  // The events that follow in the open bucket, which tell what to prefetch.
  [[nodiscard]] std::span<const Event> upcoming() const { return {next_, end_}; }
  // Returns false at the end of the round.
  bool open_next_bucket();

  // Makes the predictions so far of these disks stale.
  void mark_changed(std::uint32_t disk, std::uint32_t other) { changed_[disk] = changed_[other] = ++forecast_.stamp; }
  [[nodiscard]] bool is_current(const Event& event) const {
    return std::max(changed_[event.disk], changed_[index_of(event.other)]) <= event.stamp;
  }

  [[nodiscard]] std::size_t bytes_in_use() const { return piles_.bytes_in_use() + late_.size() * sizeof(Event); }

 private:
  static constexpr int era_bits = 8;
  static constexpr std::int32_t era_length = 1 << era_bits;
  static constexpr std::size_t most_ranked = 96;

  // Never decreases as time grows, which is all that the order of events relies on.
  [[nodiscard]] std::int32_t bucket_of(double time) const {
    return static_cast<std::int32_t>(std::max((time - start_) * buckets_per_time_, 0.0));
  }
  void pop_late();
  std::size_t take_current(std::int32_t pile);
  void deal_era();
  void sort_into_open(std::size_t count);

  Forecast& forecast_;
  LargeVector<std::uint32_t> changed_;  // the stamp of each disk's last event
  Piles piles_;                         // one for each bucket of this era, then one for each era
  double start_ = 0;
  double buckets_per_time_ = 0;
  std::int32_t bucket_ = -1;  // the open one
  std::int32_t last_bucket_ = -1;

  std::vector<Event> unsorted_;
  std::vector<Event> open_;
  const Event* next_ = nullptr;
  const Event* end_ = nullptr;
  std::vector<Event> late_;  // a heap of those that arrived after their bucket was opened
};

}  // namespace carom
