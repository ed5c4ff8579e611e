#include "scene/validate/neighbours.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/shapes.hpp"
#include "scene/validate/overlaps.hpp"

namespace carom {
namespace {

constexpr double margin_share = 0.25;  // of the grown radius; a disk may use most of it before the lists fail

}  // namespace

bool Neighbours::find(const std::vector<Particle>& disks, Vec2 period) {
  period_ = period;
  reach_ = disks;
  for (Particle& disk : reach_) disk.radius /= 1 - margin_share;
  const std::size_t most = 1'000'000 + 32 * disks.size();
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for_each_overlap(reach_, tree_of(reach_), period, [&](const Overlap& pair) {
    pairs.emplace_back(pair.first, pair.second);
    pairs.emplace_back(pair.second, pair.first);
    return pairs.size() < most;
  });
  if (pairs.size() >= most) return false;

  std::sort(pairs.begin(), pairs.end());
  starts_.assign(disks.size() + 1, 0);
  others_.clear();
  for (const auto& [disk, other] : pairs) {
    ++starts_[disk + 1];
    others_.push_back(other);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  return true;
}

std::span<const std::uint32_t> Neighbours::of(std::uint32_t disk) const {
  if (starts_.empty()) return {};
  return {others_.data() + starts_[disk], starts_[disk + 1] - starts_[disk]};
}

bool Neighbours::covers(std::uint32_t disk, Vec2 position) const {
  if (reach_.empty()) return false;
  const Vec2 offset = position - reach_[disk].position;
  return length(offset - image_shift(offset, period_)) <= 0.9 * margin_share * reach_[disk].radius;
}

}  // namespace carom
