#include "measure/means/listing.hpp"

#include <fmt/format.h>

#include <map>

namespace carom {

std::vector<NamedEstimate> list_means(const Measurements& measurements, const Findings& findings) {
  std::vector<NamedEstimate> all;
  const auto add = [&](const std::string& prefix, const std::vector<NamedEstimate>& means) {
    for (const auto& [name, estimate] : means) all.push_back({prefix + name, estimate});
  };
  for (std::size_t index = 0; index < quantity_count; ++index) {
    if (const std::optional<Estimate>& estimate = measurements.values[index])
      all.push_back({std::string(quantity_names[index]), *estimate});
  }
  add("", findings.flow);
  add("", findings.others);
  for (const KindMeans& kind : findings.kinds) add("kinds." + kind.name + ".", kind.means);
  std::map<std::string, int> times_seen;  // two reactions may have one equation
  for (const auto& [equation, count, rate] : findings.reactions) {
    const int seen = ++times_seen[equation];
    if (rate)
      add(fmt::format("reactions.{}{}.", equation, seen > 1 ? fmt::format(" ({})", seen) : ""),
          {{"rate", *rate}});
  }
  for (const SurfaceMeans& surface : findings.surfaces) add("surfaces." + surface.name + ".", surface.means);
  return all;
}

}  // namespace carom
