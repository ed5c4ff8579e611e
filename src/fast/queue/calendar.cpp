#include "fast/queue/calendar.hpp"

namespace carom {
namespace {

bool is_later(const Event& a, const Event& b) { return b < a; }

}  // namespace

void Calendar::begin_round(double start, std::uint32_t buckets) {
  start_ = bucket_end_ = buffer_.start = start;
  buckets_per_time_ = buckets / (buffer_.horizon - start);
  last_bucket_ = bucket_of(buffer_.horizon);
  lists_.reset((last_bucket_ < year_length ? bucket_list(last_bucket_) : year_list(last_bucket_)) + 1);
  std::fill(changed_.begin(), changed_.end(), 0);
  late_.clear();
  next_ = end_ = nullptr;
  bucket_ = -1;
  buffer_.stamp = 0;
  buffer_.count = 0;
  buffer_.pending.count = 0;
  buffer_.soon = start;
  buffer_.has_soon = 0;
}

void Calendar::take_late() {
  lists_.drain(late_list, [&](std::span<const Event> events) {
    for (const Event& event : events) {
      late_.push_back(event);
      std::push_heap(late_.begin(), late_.end(), is_later);
    }
  });
}

void Calendar::make_room(std::size_t count) {
  unsorted_.resize(2 * count);
  open_.resize(2 * count);
}

void Calendar::sort_by_comparing(std::size_t count) {
  for (std::size_t index = 0; index < count; ++index) open_[index] = *unsorted_[index];
  std::sort(open_.data(), open_.data() + count);
}

void Calendar::move_into_place(std::size_t index) {
  for (; index > 0 && open_[index] < open_[index - 1]; --index) std::swap(open_[index], open_[index - 1]);
}

void Calendar::pop_late() {
  std::pop_heap(late_.begin(), late_.end(), is_later);
  late_.pop_back();
}

void Calendar::split_year() {
  lists_.drain(year_list(bucket_), [&](std::span<const Event> events) {
    std::array<std::uint8_t, ChunkedLists<Event>::items_per_chunk> current;
    std::size_t count = 0;
    for (std::size_t index = 0; index < events.size(); ++index) {
      current[count] = static_cast<std::uint8_t>(index);
      count += is_current(events[index]) ? 1 : 0;
    }
    for (std::size_t index = 0; index < count; ++index) {
      const Event& event = events[current[index]];
      lists_.add(bucket_list(bucket_of(event.time)), event);
    }
  });
}

}  // namespace carom
