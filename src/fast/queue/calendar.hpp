// The event queue: a calendar queue that covers one round, and holds every prediction made in it.
//
// The round is cut into buckets of a few dozen events. Adding an event appends it to its bucket, and a bucket
// is sorted when its turn comes; it is then the open one. 128 buckets make a year. Only the present year has
// single buckets. Each later year is one list, split up when it begins, which keeps the places that are being
// written to in the cache.
//
// Nothing is ever removed. An event is stale once either of its disks has had another, and is dropped when it
// is next seen. To tell, each prediction carries a stamp: the number of events that the round had had.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "base/tolerances.hpp"
#include "dynamics/world/event.hpp"
#include "fast/queue/chunked_lists.hpp"
#include "fast/queue/event_buffer.hpp"

namespace carom {

class Calendar {
 public:
  Calendar(std::uint32_t disks, EventBuffer& buffer) : buffer_(buffer), changed_(disks) {}

  // Forgets every event, and covers the time from `start` to the buffer's horizon.
  void begin_round(double start, std::uint32_t buckets);

  // Files the events that wait in the buffer. It must be called before front() if the buffer `has_soon`.
  void absorb();

  // The earliest event of the open bucket, stale or not; null if there is none.
  [[nodiscard]] const Event* front() const {
    if (late_.empty()) [[likely]]
      return next_ != end_ ? next_ : nullptr;
    return next_ != end_ && *next_ < late_.front() ? next_ : late_.data();
  }
  void pop(const Event* event) {
    // This cannot compare with next_, which at the end of its array may equal the address of another array.
    if (event != late_.data()) [[likely]] {
      ++next_;
    } else {
      pop_late();
    }
  }
  // No event is earlier than this, unless one that may be soon is still in the buffer.
  [[nodiscard]] double earliest_time() const {
    const double next = next_ != end_ ? next_->time : bucket_end_;
    return late_.empty() ? next : std::min(next, late_.front().time);
  }
  // The events that follow in the open bucket, which tell what to prefetch.
  [[nodiscard]] std::span<const Event> upcoming() const { return {next_, end_}; }
  // Returns false at the end of the round. The buffer must have been absorbed.
  bool open_next_bucket();

  // Makes the predictions so far of these disks stale.
  void mark_changed(std::uint32_t disk, std::uint32_t other) {
    changed_[disk] = changed_[other] = ++buffer_.stamp;
  }
  [[nodiscard]] bool is_current(const Event& event) const { return is_current(changed_.data(), event); }
  [[nodiscard]] bool has_changed(std::uint32_t disk, std::uint32_t since) const {
    return changed_[disk] > since;
  }

  [[nodiscard]] std::size_t bytes_in_use() const {
    return lists_.bytes_in_use() + late_.size() * sizeof(Event);
  }

 private:
  static constexpr int year_bits = 7;
  static constexpr std::int32_t year_length = 1 << year_bits;
  static constexpr std::size_t most_ranked = 64;

  // Never decreases as time grows, which is all that the order of events relies on.
  [[nodiscard]] std::int32_t bucket_of(double time) const {
    return static_cast<std::int32_t>((time - start_) * buckets_per_time_);
  }
  static constexpr std::int32_t late_list = 0;
  static std::int32_t bucket_list(std::int32_t bucket) { return 1 + (bucket & (year_length - 1)); }
  static std::int32_t year_list(std::int32_t bucket) { return year_length + (bucket >> year_bits); }
  void take_late();
  void make_room(std::size_t count);
  void sort_by_comparing(std::size_t count);
  void move_into_place(std::size_t index);
  void pop_late();
  std::size_t take_current(std::int32_t list);
  void split_year();
  void sort_by_ranking(std::size_t count);
  static bool is_current(const std::uint32_t* changed, const Event& event) {
    return std::max(changed[event.disk], changed[index_of(event.other)]) <= event.stamp;
  }

  EventBuffer& buffer_;
  LargeVector<std::uint32_t> changed_;  // the stamp of each disk's last event
  ChunkedLists<Event> lists_;           // for late events, each bucket of this year, and each later year
  double start_ = 0;
  double buckets_per_time_ = 0;
  double bucket_end_ = 0;     // a little before the end of the open bucket
  std::int32_t bucket_ = -1;  // the open one
  std::int32_t last_bucket_ = -1;

  std::vector<const Event*> unsorted_;  // into chunks that were given back, but are not used again yet
  std::array<std::int32_t, most_ranked> keys_{};
  std::array<std::int32_t, most_ranked> ranks_{};
  std::vector<Event> open_;
  const Event* next_ = nullptr;
  const Event* end_ = nullptr;
  std::vector<Event> late_;  // a heap of those that arrived after their bucket was opened
};

inline void Calendar::absorb() {
  const std::int32_t open = bucket_;
  const std::int32_t year_end = std::max(open, 0) | (year_length - 1);
  const std::size_t count = std::exchange(buffer_.count, 0);
  buffer_.has_soon = 0;
  // First the arithmetic alone, in whole blocks, so that it runs in vectors.
  std::fill_n(&buffer_.times[count], widest_vector, start_);
  std::array<std::int32_t, EventBuffer::capacity> lists;
  const std::size_t padded = (count + widest_vector - 1) / widest_vector * widest_vector;
  for (std::size_t index = 0; index < padded; ++index) {
    const std::int32_t bucket = bucket_of(buffer_.times[index]);
    lists[index] =
        bucket <= open ? late_list : (bucket <= year_end ? bucket_list(bucket) : year_list(bucket));
  }
  lists_.add_all(count, lists.data(),
                 [&buffer = buffer_](std::size_t index, Event* place) { buffer.write(index, place); });
  if (!lists_.is_empty(late_list)) take_late();
}

// Inlined by force, or the applet would link a copy that has no vector instructions.
[[gnu::always_inline]] inline bool Calendar::open_next_bucket() {
  std::size_t count = 0;
  while (count == 0) {
    if (bucket_ == last_bucket_) {
      buffer_.soon = buffer_.horizon;
      return false;
    }
    ++bucket_;
    if (bucket_ % year_length == 0 && bucket_ > 0) split_year();
    count = take_current(bucket_list(bucket_));
  }
  const double width = 1 / buckets_per_time_;
  // A little past the bucket's end, to be sure of covering all that rounds into it.
  buffer_.soon =
      (start_ + (bucket_ + 1 + tolerance::bucket_overlap) * width) * (1 + tolerance::bucket_end_rounding);
  bucket_end_ =
      std::min((start_ + (bucket_ + 1) * width) * (1 - tolerance::bucket_end_rounding), buffer_.horizon);
  if (count > most_ranked) {
    sort_by_comparing(count);
  } else {
    sort_by_ranking(count);
  }
  next_ = open_.data();
  end_ = next_ + count;
  return true;
}

// Empties a list, points unsorted_ at those of its events that are not stale, and counts them.
inline std::size_t Calendar::take_current(std::int32_t list) {
  std::size_t count = 0;
  lists_.drain(list, [&](std::span<const Event> events) {
    if (unsorted_.size() < count + events.size()) [[unlikely]]
      make_room(count + events.size());
    const Event** next = &unsorted_[count];
    const std::uint32_t* const changed = changed_.data();
    for (const Event& event : events) {
      *next = &event;
      next += is_current(changed, event) ? 1 : 0;
    }
    count = next - unsorted_.data();
  });
  return count;
}

// A comparison sort would mispredict about two branches an event. Counting, for each event, how many have
// a smaller key takes more steps, but they run in vectors and have no branch.
[[gnu::always_inline]] inline void Calendar::sort_by_ranking(std::size_t count) {
  Event* const sorted = open_.data();
  const Event* const* const events = unsorted_.data();
  // A key is the place in the bucket, then the index, so no two are equal.
  const double opening = bucket_;
  for (std::size_t index = 0; index < count; ++index) {
    const double share = (events[index]->time - start_) * buckets_per_time_ - opening;
    keys_[index] = static_cast<std::int32_t>(share * 0x1p23) * static_cast<std::int32_t>(most_ranked) +
                   static_cast<std::int32_t>(index);
  }
  constexpr std::size_t block = 32;
  for (std::size_t first = 0; first < count; first += block) {
    std::array<std::int32_t, block> smaller{};
    for (std::size_t other = 0; other < count; ++other) {
      for (std::size_t lane = 0; lane < block; ++lane)
        smaller[lane] += keys_[other] < keys_[first + lane] ? 1 : 0;
    }
    std::copy(smaller.begin(), smaller.end(), &ranks_[first]);
  }
  for (std::size_t index = 0; index < count; ++index) sorted[ranks_[index]] = *events[index];

  // The keys are rounded, so near ties may be left out of order.
  for (std::size_t index = 1; index < count; ++index) {
    if (sorted[index - 1].time >= sorted[index].time) [[unlikely]]
      move_into_place(index);
  }
}

}  // namespace carom
