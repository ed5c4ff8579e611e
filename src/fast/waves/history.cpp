#include "fast/waves/history.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace carom {

// Steps of one instant share no disk, so their rank is decided by the type and the lower disk.
bool History::is_before(std::uint32_t one, std::uint32_t two) const {
  const auto rank = [&](std::uint32_t place) {
    return std::tuple(steps.times[place], type_of(steps.targets[place]),
                      std::min(steps.disks[place], steps.others[place]));
  };
  return rank(one) < rank(two);
}

// A radix sort of the times, cut to two digits. Those are so fine that few steps are left with equal keys.
std::span<const std::uint32_t> History::in_order(double start, double end) {
  const std::size_t count = steps.count;
  const int bits = static_cast<int>(std::bit_width(count)) / 2 + 3;
  const std::uint32_t digits = 1U << bits;
  const std::uint32_t undone = digits * digits - 1;
  const double scale = (undone - 1) / std::max(end - start, 1 / tolerance::longest_span);
  for (auto* array : {&keys_, &half_sorted_, &sorted_}) array->resize(std::max(array->size(), count));
  counts_.assign(2 * digits, 0);
  std::uint32_t* const keys = keys_.data();
  std::uint32_t* const low = counts_.data();
  std::uint32_t* const high = low + digits;
  const double* const times = steps.times.data();
  for (std::size_t place = 0; place < count; ++place)
    keys[place] = static_cast<std::int32_t>(std::min((times[place] - start) * scale, double(undone)));
  for (std::size_t place = 0; place < count; ++place) {
    ++low[keys[place] & (digits - 1)];
    ++high[keys[place] >> bits];
  }
  std::exclusive_scan(low, high, low, 0U);
  std::exclusive_scan(high, high + digits, high, 0U);
  for (std::uint32_t place = 0; place < count; ++place)
    half_sorted_[low[keys[place] & (digits - 1)]++] = place;
  for (const std::uint32_t place : std::span(half_sorted_.data(), count))
    sorted_[high[keys[place] >> bits]++] = place;

  std::span sorted(sorted_.data(), count);
  while (!sorted.empty() && keys[sorted.back()] == undone) sorted = sorted.first(sorted.size() - 1);
  const auto have_one_key = [&](std::uint32_t one, std::uint32_t two) { return keys[one] == keys[two]; };
  for (auto first = sorted.begin();
       (first = std::adjacent_find(first, sorted.end(), have_one_key)) != sorted.end();) {
    const auto last =
        std::find_if(first, sorted.end(), [&](std::uint32_t place) { return !have_one_key(place, *first); });
    std::sort(first, last, [&](std::uint32_t one, std::uint32_t two) { return is_before(one, two); });
    first = last;
  }
  return sorted;
}

}  // namespace carom
