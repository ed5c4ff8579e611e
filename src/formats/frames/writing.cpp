#include "formats/frames/writing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/json_value.hpp"
#include "base/tolerances.hpp"
#include "carom/scene_json.hpp"
#include "dynamics/state/observe.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

// A fast disk that is stopped at an edge can be past it by its speed times the rounding of the time, which
// may be more than loading allows.
DiskState inside(const Box& box, DiskState disk) {
  if (!box.bounds) return disk;
  for (int axis = 0; axis < 2; ++axis) {
    const double reach = box.periodic[axis] ? 0 : disk.radius;
    const double margin = reach - touching_tolerance(reach, 0) / 2;
    disk.position[axis] = std::min(std::max(disk.position[axis], box.bounds->min[axis] + margin),
                                   box.bounds->max[axis] - margin);
  }
  return disk;
}

}  // namespace

DiskSource disks_of(const Simulation& simulation) { return disks_of(state_of(simulation)); }

DiskSource disks_of(const State& state) {
  const Box box = observe_surroundings(state).box.value_or(Box());
  DiskSource source{state.total_size(),
                    [&state, box](std::size_t i) { return inside(box, observe_disk(state, i)); },
                    [&state](std::size_t i) -> const Appearance& { return observe_appearance(state, i); },
                    state.distributed ? &state : nullptr};
  if (state.columns.has<KindAge>()) source.age = [&state](std::size_t i) { return observe_age(state, i); };
  return source;
}

bool FrameHead::periodic() const {
  return surroundings.box && (surroundings.box->periodic[0] || surroundings.box->periodic[1]);
}

Bounds FrameHead::bounds() const {
  const Vec2 corner{open_half_width(reach.x), open_half_width(reach.y)};
  return surroundings.box.value_or(Box()).bounds.value_or(Bounds{-corner, corner});
}

std::string FrameHead::unnamed() const {
  std::string name = "A";
  for (std::size_t tried = 1; kinds.contains(name); ++tried) name = fmt::format("A{}", tried);
  return name;
}

std::string FrameHead::annotation(bool with_unnamed) const {
  std::string json = to_json(surroundings);
  std::string own_keys = in_series ? fmt::format(", \"disks\": {}", disks) : "";
  if (with_unnamed) own_keys += ", \"unnamed\": " + json_text(unnamed());
  if (!ages.empty()) own_keys += ", \"ages\": [" + ages + "]";
  constexpr std::string_view no_disks = ",\n  \"disks\": []";
  json.replace(json.find(no_disks), no_disks.size(), own_keys);

  std::string line;  // line ends and indents occur only between values
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] != '\n') {
      line += json[at];
      continue;
    }
    if (line.ends_with(',')) line += ' ';
    while (at + 1 < json.size() && json[at + 1] == ' ') ++at;
  }
  return line;
}

void survey(const DiskSource& source, FrameHead& head) {
  // Kinds that come and go keep their numbers and columns from frame to frame.
  for (const auto& [kind, color] : head.surroundings.kinds) {
    head.kinds.try_emplace(kind, std::uint32_t(head.kinds.size()));
    head.has_colors = head.has_colors || !color.empty();
  }
  for (const Source& emitter : head.surroundings.sources)
    head.has_colors = head.has_colors || !emitter.disk.appearance.color.empty();
  for (std::size_t i = 0; i < source.size; ++i, ++head.disks) {
    const DiskState disk = source.disk(i);
    const Appearance& appearance = source.appearance(i);
    head.kinds.try_emplace(appearance.kind, std::uint32_t(head.kinds.size()));
    head.has_colors = head.has_colors || !appearance.color.empty();
    head.has_spins = head.has_spins || disk.spin != Spin{};
    head.has_light_disks = head.has_light_disks || disk.mass < tolerance::light_mass;
    if (const double age = source.age ? source.age(i) : 0; age > 0)
      head.ages += fmt::format("{}[{}, {}]", head.ages.empty() ? "" : ", ", disk.number, age);

    for (int axis = 0; axis < 2; ++axis) {
      head.reach[axis] = std::max(head.reach[axis], std::abs(disk.position[axis]) + disk.radius);
    }
  }
}

std::array<double, 3> shares_of(const std::string& color) {
  if (color.empty()) return {0.5, 0.5, 0.5};
  const unsigned long rgb = std::strtoul(color.c_str() + 1, nullptr, 16);
  return {double(rgb >> 16) / 255, double(rgb >> 8 & 255) / 255, double(rgb & 255) / 255};
}

}  // namespace carom
