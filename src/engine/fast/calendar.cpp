#include "engine/fast/calendar.hpp"

namespace carom {
namespace {

bool is_later(const Event& a, const Event& b) { return b < a; }

}  // namespace

void Calendar::begin_round(double start, std::uint32_t buckets) {
  start_ = start;
  buckets_per_time_ = buckets / (forecast_.horizon - start);
  last_bucket_ = bucket_of(forecast_.horizon);
  piles_.reset(last_bucket_ < era_length ? last_bucket_ + 1 : era_length + (last_bucket_ >> era_bits) + 1);
  std::fill(changed_.begin(), changed_.end(), 0);
  late_.clear();
  next_ = end_ = nullptr;
  bucket_ = -1;
  forecast_.stamp = 0;
  forecast_.count = 0;
  forecast_.soon = -never;
  forecast_.has_soon = false;
}

void Calendar::absorb() {
  const std::int32_t open = bucket_;
  const std::int32_t era = std::max(open, 0) >> era_bits;
  const std::size_t count = forecast_.count;
  for (std::size_t index = 0; index < count; ++index) {
    const Event event = forecast_[index];
    const std::int32_t bucket = bucket_of(event.time);
    if (bucket <= open) [[unlikely]] {
      late_.push_back(event);
      std::push_heap(late_.begin(), late_.end(), is_later);
      continue;
    }
    // A select by mask: a branch here would be unpredictable.
    const std::int32_t in_this_era = -static_cast<std::int32_t>(bucket >> era_bits == era);
    piles_.add((bucket & (era_length - 1) & in_this_era) | ((era_length + (bucket >> era_bits)) & ~in_this_era), event);
  }
  forecast_.count = 0;
  forecast_.has_soon = false;
}

void Calendar::pop_late() {
  std::pop_heap(late_.begin(), late_.end(), is_later);
  late_.pop_back();
}

bool Calendar::open_next_bucket() {
  absorb();
  std::size_t count = 0;
  while (count == 0) {
    if (bucket_ == last_bucket_) {
      forecast_.soon = forecast_.horizon;
      return false;
    }
    ++bucket_;
    if (bucket_ % era_length == 0 && bucket_ > 0) deal_era();
    count = take_current(bucket_ % era_length);
  }
  // A little past the bucket's end, to be sure of covering all that rounds into it.
  forecast_.soon = (start_ + (bucket_ + 1.001) / buckets_per_time_) * (1 + 0x1p-50);
  sort_into_open(count);
  return true;
}

std::size_t Calendar::take_current(std::int32_t pile) {
  std::size_t count = 0;
  piles_.drain(pile, [&](std::span<const Event> events) {
    if (unsorted_.size() < count + events.size()) unsorted_.resize(2 * (count + events.size()));
    Event* const kept = unsorted_.data();
    std::size_t end = count;
    for (const Event& event : events) {
      kept[end] = event;
      end += is_current(event) ? 1 : 0;
    }
    count = end;
  });
  return count;
}

void Calendar::deal_era() {
  piles_.drain(era_length + (bucket_ >> era_bits), [&](std::span<const Event> events) {
    std::array<std::uint8_t, Piles::events_per_chunk> current;
    std::size_t count = 0;
    for (std::size_t index = 0; index < events.size(); ++index) {
      current[count] = static_cast<std::uint8_t>(index);
      count += is_current(events[index]) ? 1 : 0;
    }
    for (std::size_t index = 0; index < count; ++index) {
      const Event& event = events[current[index]];
      piles_.add(bucket_of(event.time) % era_length, event);
    }
  });
}

// A comparison sort would mispredict about two branches an event. Counting, for each event, how many have
// a smaller key takes more steps, but they run in vectors and have no branch.
void Calendar::sort_into_open(std::size_t count) {
  if (open_.size() < count) open_.resize(2 * count);
  Event* const sorted = open_.data();
  const Event* const events = unsorted_.data();
  next_ = sorted;
  end_ = sorted + count;
  if (count > most_ranked) {
    std::copy_n(events, count, sorted);
    std::sort(sorted, sorted + count);
    return;
  }

  constexpr std::size_t block = 16;
  std::array<std::int32_t, most_ranked + block> keys;
  for (std::size_t index = 0; index < count; ++index) {
    const double share = std::max((events[index].time - start_) * buckets_per_time_ - bucket_, 0.0);
    keys[index] = static_cast<std::int32_t>(share * 0x1p23) * 128 + static_cast<std::int32_t>(index);
  }
  std::fill_n(&keys[count], block, 0);
  std::array<std::int32_t, most_ranked> ranks;
  for (std::size_t first = 0; first < count; first += block) {
    std::array<std::int32_t, block> smaller{};
    for (std::size_t other = 0; other < count; ++other) {
#pragma GCC unroll 1
      for (std::size_t lane = 0; lane < block; ++lane) smaller[lane] += keys[other] < keys[first + lane] ? 1 : 0;
    }
    std::copy(smaller.begin(), smaller.end(), &ranks[first]);
  }
  for (std::size_t index = 0; index < count; ++index) sorted[ranks[index]] = events[index];

  // The keys are rounded, so near ties may be left out of order.
  for (std::size_t index = 1; index < count; ++index) {
    if (sorted[index - 1].time < sorted[index].time) [[likely]] continue;
    for (std::size_t place = index; place > 0 && sorted[place] < sorted[place - 1]; --place) {
      std::swap(sorted[place], sorted[place - 1]);
    }
  }
}

}  // namespace carom
