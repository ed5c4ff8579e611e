// Arrays for the cells and lists that have outgrown their place in a table, in whole blocks of eight links.
// Their owners know how many links they hold.
#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

#include "fast/neighbours/links.hpp"

namespace carom {

class OverflowArrays {
 public:
  [[nodiscard]] Link* operator[](std::uint32_t overflow) { return arrays_[overflow].data(); }
  [[nodiscard]] const Link* operator[](std::uint32_t overflow) const { return arrays_[overflow].data(); }

  // Returns the number of an array that begins with these 8 or 16 links.
  std::uint32_t open(const Link* links, std::size_t count) {
    if (unused_.empty()) {
      unused_.push_back(static_cast<std::uint32_t>(arrays_.size()));
      arrays_.emplace_back(16);
    }
    const std::uint32_t overflow = unused_.back();
    unused_.pop_back();
    for (std::size_t first = 0; first < count; first += 8)
      copy_eight(links + first, (*this)[overflow] + first);
    return overflow;
  }
  void close(std::uint32_t overflow) { unused_.push_back(overflow); }
  void close_all() {
    unused_.resize(arrays_.size());
    std::iota(unused_.begin(), unused_.end(), 0);
  }

  // For one link more than `count`.
  Link* make_room(std::uint32_t overflow, std::uint32_t count) {
    if (count == arrays_[overflow].size()) arrays_[overflow].resize(count + 8);
    return (*this)[overflow];
  }

  // The last link takes its place.
  void remove(std::uint32_t overflow, std::uint32_t count, Link link) {
    Link* const links = (*this)[overflow];
    const Link last = links[count - 1];
    for (std::uint32_t first = 0; first < count; first += 8) replace_among_eight(links + first, link, last);
  }

 private:
  std::vector<std::vector<Link>> arrays_;
  std::vector<std::uint32_t> unused_;
};

}  // namespace carom
