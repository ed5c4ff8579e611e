#include "parallel/subset.hpp"

#include <algorithm>
#include <numeric>
#include <type_traits>
#include <utility>

namespace carom {

Subset::Subset(State disks, std::uint32_t first) : state(std::move(disks)), indices_(state.size()) {
  std::iota(indices_.begin(), indices_.end(), first);
}

void Subset::clear() {
  resize(state, 0);
  indices_.clear();
}

void Subset::reserve(std::size_t count) {
  state.for_each_array([&](auto& array) { array.reserve(count); });
  indices_.reserve(count);
}

void Subset::add(const DiskRecord& record) {
  state.for_each_array([](auto& array) { array.emplace_back(); });
  store(state, state.size() - 1, record);
  indices_.push_back(record.index);
}

void Subset::sort() {
  if (std::is_sorted(indices_.begin(), indices_.end())) return;
  std::vector<std::uint64_t> order(indices_.size());  // an index above its place
  for (std::size_t place = 0; place < order.size(); ++place)
    order[place] = std::uint64_t{indices_[place]} << 32U | place;
  std::sort(order.begin(), order.end());
  const auto arrange = [&](auto& values) {
    std::remove_reference_t<decltype(values)> arranged;
    arranged.reserve(order.size());
    for (const std::uint64_t entry : order) arranged.push_back(values[static_cast<std::uint32_t>(entry)]);
    values = std::move(arranged);
  };
  state.for_each_array(arrange);
  arrange(indices_);
}

std::uint32_t Subset::first_from(std::uint32_t index) const {
  return static_cast<std::uint32_t>(std::lower_bound(indices_.begin(), indices_.end(), index) -
                                    indices_.begin());
}

void Subset::link_partners() {
  for (std::uint32_t place = 0; place < indices_.size(); ++place) {
    state.bodies[place].partner = inner_link(state.bodies[place].partner, place);
  }
}

// Indices differ by at least as much as their places do, which bounds the search around a guess.
std::uint32_t Subset::place_of(std::uint32_t index, std::uint32_t guess) const {
  if (indices_.empty()) return absent;
  const std::int64_t step = std::int64_t{index} - indices_[guess];
  const auto first = indices_.begin() + std::max<std::int64_t>(guess + std::min<std::int64_t>(step, 0), 0);
  const auto last = indices_.begin() +
                    std::min<std::int64_t>(guess + std::max<std::int64_t>(step, 0) + 1, std::ssize(indices_));
  const auto found = std::lower_bound(first, last, index);
  return found != last && *found == index ? static_cast<std::uint32_t>(found - indices_.begin()) : absent;
}

Link Subset::inner_link(Link link, std::uint32_t guess) const {
  const std::uint32_t place = link == no_link ? absent : place_of(index_of(link), guess);
  return place == absent ? no_link : link_to(place, image_of(link));
}

void Subset::replace(std::uint32_t place, const DiskRecord& record) {
  store(state, place, record);
  state.bodies[place].partner = inner_link(record.body.partner, place);
}

}  // namespace carom
