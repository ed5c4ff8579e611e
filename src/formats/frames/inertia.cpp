#include "formats/frames/inertia.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/tolerances.hpp"
#include "base/words.hpp"
#include "scene/spin.hpp"

namespace carom {
namespace {

bool is_same_inertia(double one, double other) {
  return std::abs(one - other) <= tolerance::stored_inertia * one;
}

// 0.4 for 0.40000001.
double without_rounding(double inertia) {
  const double short_form = to_number(fmt::format("{:.3g}", inertia)).value_or(inertia);
  return is_same_inertia(inertia, short_form) ? short_form : inertia;
}

}  // namespace

double inertia_share(double moment, double mass, double radius) {
  const double share = moment / (mass * radius * radius);
  return std::isfinite(share) && share > 0 ? share : 0;
}

// Without friction a disk that does not spin never will, so its moment of inertia does not matter.
void adopt_inertia(const Input& input, FileFrame& frame, bool with_notes) {
  Scene& scene = frame.scene;
  const std::vector<double>& inertias = frame.inertias;
  if (inertias.size() != scene.disks.size()) return;
  const bool is_rough = has_friction(scene) || has_balls(scene);
  const auto matters = [&](std::size_t disk) { return is_rough || scene.disks[disk].spin != Spin{}; };
  std::optional<std::size_t> leader;
  for (std::size_t disk = 0; disk < inertias.size(); ++disk) {
    if (inertias[disk] > 0 && (!leader || (matters(disk) && !matters(*leader)))) leader = disk;
  }
  if (!leader) return;
  const double inertia = inertias[*leader];
  bool all_agree = true;
  for (std::size_t disk = 0; disk < inertias.size(); ++disk) {
    if (inertias[disk] == 0 || is_same_inertia(inertia, inertias[disk])) continue;
    const Message differ{"inertias_differ",
                         "disk {} has I / m r² = {:.6g} and disk {} has {:.6g}, but carom's disks all have "
                         "the same. Choose it with {@set inertia=K}.",
                         *leader,
                         inertia,
                         disk,
                         inertias[disk]};
    if (matters(disk)) refuse(differ);
    if (all_agree && with_notes) input.note(differ);
    all_agree = false;
  }
  if ((all_agree || matters(*leader)) && !is_same_inertia(inertia_of(scene), inertia))
    scene.inertia = without_rounding(inertia);
}

}  // namespace carom
