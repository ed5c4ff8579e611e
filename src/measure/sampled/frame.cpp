#include "measure/sampled/frame.hpp"

#include <algorithm>

#include "geometry/shapes.hpp"
#include "scene/actions.hpp"
#include "scene/kinds.hpp"
#include "simulation/parts.hpp"

namespace carom {
namespace {

constexpr std::size_t most_groups = 16;

std::string label_of(const Appearance& appearance) {
  if (appearance.kind.empty()) return "(no kind)";
  return appearance.kind == "all" ? "(kind all)" : appearance.kind;
}

}  // namespace

std::vector<std::string> groups_of(const Simulation& simulation) {
  const Scene& scene = simulation.given_scene();
  std::vector<std::string> groups{"all"};
  const auto note = [&](const Appearance& appearance) {
    if (groups.size() > 1 + most_groups) return;
    const std::string label = label_of(appearance);
    if (std::find(groups.begin(), groups.end(), label) == groups.end()) groups.push_back(label);
  };
  for (const Disk& disk : scene.disks) note(disk.appearance);
  for (const Gas& gas : scene.gases) note(gas.appearance);
  for (const Source& source : scene.sources) note(source.disk.appearance);
  for (const Change& change : scene.changes) {
    if (const Disk* added = effects_of(change.action).added_disk) note(added->appearance);
  }
  if (const State& state = state_of(simulation); state.changes_by_hand > 0) {
    for (const Appearance& appearance : state.appearances) note(appearance);
    for (const Appearance& kind : state.surroundings.kinds) note(kind);
  }
  for (const Appearance& kind : kinds_of(scene)) note(kind);
  if (groups.size() == 2 || groups.size() > 1 + most_groups) groups.resize(1);
  return groups;
}

Frame::Frame(const Simulation& simulation, const std::vector<std::string>& groups)
    : simulation(simulation),
      reading(take_reading_without_survey(simulation)),
      disks(simulation.size()),
      group_of(simulation.size()),
      group_sizes(groups.size()) {
  const Scene surroundings = simulation.surroundings();
  if (surroundings.box) box = surroundings.box->bounds;
  period = periods(surroundings);
  for (std::size_t index = 0; index < disks.size(); ++index) {
    disks[index] = simulation.disk(index);
    if (groups.size() > 1) {
      const auto found = std::find(groups.begin(), groups.end(), label_of(simulation.appearance(index)));
      if (found != groups.end()) group_of[index] = std::uint8_t(found - groups.begin());
    }
    for_groups_of(index, [&](std::size_t group) { group_sizes[group] += 1; });
  }
}

const OwnMotions& Frame::motions() const {
  if (motions_) return *motions_;
  const OwnMotions found = own_motions(state_of(simulation), reading);
  motions_ = {std::vector(disks.size(), Mover{.freedoms = 0}), found.has_local_flow};
  for (const Mover& mover : found.movers) {
    motions_->movers[mover.index] = mover;
    if (!is_contained(reading)) motions_->movers[mover.index].freedoms = 0;
  }
  return *motions_;
}

std::vector<Vec2> Frame::positions() const {
  std::vector<Vec2> centres(disks.size());
  for (std::size_t index = 0; index < disks.size(); ++index) centres[index] = disks[index].position;
  return centres;
}

const std::vector<std::complex<double>>& Frame::order() const {
  if (order_.empty()) order_ = psi6(positions(), period);
  return order_;
}

}  // namespace carom
