#include "editing/timeline/census.hpp"

#include <algorithm>
#include <cmath>

#include "measure/reading/reading.hpp"
#include "simulation/parts.hpp"

namespace carom::editing {

Census::Entry Census::count(const Simulation& simulation) {
  Entry entry{simulation.time(), simulation.totals().events(), {}};
  if (state_of(simulation).surroundings.kinds.empty()) {
    entry.counts = {double(simulation.size())};
  } else {
    for (const Reading::Sums& kind : take_reading_without_survey(simulation).kinds)
      entry.counts.push_back(kind.disks);
  }
  return entry;
}

void Census::branch(const Simulation& simulation) {
  std::erase_if(entries_, [&](const Entry& entry) {
    return entry.time > simulation.time() || entry.events > simulation.totals().events();
  });
  gap_ = 1;
  due_ = unlimited;
  if (!state_of(simulation).surroundings.kinds.empty() ||
      features_ever(simulation.scene()).has_any(feature_sets::changing_population))
    take(simulation);
}

// Counting takes a look at every disk. So in a large scene the gap adapts, until about a hundredth of the
// disks change from one entry to the next.
void Census::take(const Simulation& simulation) {
  constexpr std::uint64_t few_disks = 200;
  constexpr std::uint64_t entries_per_age = 256;
  Entry entry = count(simulation);
  const std::uint64_t disks = simulation.size();
  double changed = never;
  if (!entries_.empty() && entries_.back().counts.size() == entry.counts.size()) {
    changed = 0;
    for (std::size_t kind = 0; kind < entry.counts.size(); ++kind)
      changed += std::abs(entry.counts[kind] - entries_.back().counts[kind]);
  }
  const std::uint64_t least = 1 + entry.events / entries_per_age;
  const std::uint64_t most = std::max(least, disks > few_disks ? disks / 4 : 1);
  gap_ = std::clamp(100 * changed > double(disks) ? gap_ / 2 : gap_ * 2, least, most);
  due_ = entry.events + gap_;
  if (changed > 0) entries_.push_back(std::move(entry));
}

}  // namespace carom::editing
