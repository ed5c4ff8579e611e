// The events that are predicted for the round, in buckets by their time and in no order within those.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "dynamics/world/event.hpp"
#include "fast/queue/chunked_lists.hpp"

namespace carom {

// It stands for as long as neither slot has changed since the search that found it.
struct Prediction {
  double time;
  std::array<std::uint32_t, 2> slots;  // a lone disk's twice
  std::uint32_t stamp;
  Target target;
};

class Agenda {
 public:
  // The ends of more would not stay in the cache.
  static constexpr double most_buckets = 4096;

  void begin_round(double origin, double span, std::size_t buckets) {
    origin_ = origin;
    per_time_ = static_cast<double>(buckets) / span;
    last_ = buckets;
    open_ = 0;
    buckets_.reset(buckets + 1);
  }

  // One whose time is past the round's end never comes due.
  void add(const Prediction& prediction) { add(prediction, bucket_of(prediction.time)); }
  // A time's bucket is its distance from the origin times buckets_per_time(), rounded down.
  [[gnu::always_inline]] void add(const Prediction& prediction, std::size_t bucket) {
    prefetch(buckets_.add(std::max(bucket, open_), prediction) + 3);
  }
  [[nodiscard]] double buckets_per_time() const { return per_time_; }

  // Passes each bucket that may hold events up to this time to take(), and empties it.
  template <class Take>
  void take_until(double time, Take take) {
    for (const std::size_t last = bucket_of(time);; ++open_) {
      buckets_.drain(open_, take);
      if (open_ >= last) return;
    }
  }

  // A time just before the end of the first bucket that has a good part left after this time.
  [[nodiscard]] double bucket_end_after(double time) const {
    const double bucket = std::floor((time - origin_) * per_time_ + 0.125);
    return bucket + 1 >= static_cast<double>(last_) ? never : origin_ + (bucket + 1 - 0x1p-10) / per_time_;
  }

 private:
  [[nodiscard]] std::size_t bucket_of(double time) const {
    return static_cast<std::int64_t>(
        std::clamp((time - origin_) * per_time_, 0.0, static_cast<double>(last_)));
  }

  double origin_ = 0;
  double per_time_ = 0;
  std::size_t last_ = 0;
  std::size_t open_ = 0;  // all before it are empty
  ChunkedLists<Prediction> buckets_;
};

}  // namespace carom
