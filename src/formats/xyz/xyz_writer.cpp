#include <algorithm>

#include "base/escaping.hpp"
#include "formats/frames/append_numbers.hpp"
#include "formats/frames/writing.hpp"

namespace carom {
namespace {

// OVITO reads velo and mass, and ASE momenta and masses. Both want a cell with some depth.
std::string xyz_head(const FrameHead& head) {
  std::string text = fmt::format("{}\n", head.disks);
  const Box box = head.surroundings.box.value_or(Box());
  if (box.bounds) {
    const Vec2 size = box.bounds->max - box.bounds->min;
    const double depth = std::min(size.x, size.y) / 16;
    text += fmt::format(R"(Lattice="{} 0 0 0 {} 0 0 0 {}" Origin="{} {} {}" )", size.x, size.y, depth,
                        box.bounds->min.x, box.bounds->min.y, -depth / 2);
  }
  text += "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:momenta:R:3:masses:R:1:id:I:1";
  if (head.has_spins) text += ":omega:R:3";
  if (head.periodic()) text += ":map_shift:I:3";
  if (head.has_colors) text += ":color:R:3";
  if (head.has_light_disks) text += ":exact_mass:S:1";  // ASE rounds numbers, but not words
  if (head.has_kinds()) text += ":kind:S:1";
  text += fmt::format(R"( pbc="{} {} F")", box.periodic[0] ? 'T' : 'F', box.periodic[1] ? 'T' : 'F');
  if (head.time) text += fmt::format(" Time={}", *head.time);
  // XYZ readers split at any kind of space, and differ on quotes and backslashes.
  std::string scene = percent_encoded(head.annotation(head.has_kinds()), "'\\=");
  std::replace(scene.begin(), scene.end(), '"', '\'');
  return text + " carom=\"" + scene + "\"\n";
}

}  // namespace

void append_xyz_rows(const FrameHead& head, const DiskRange& range, std::string& out) {
  if (range.opens_frame) out += xyz_head(head);
  const std::string unnamed = head.unnamed();
  const bool has_kinds = head.has_kinds();
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const DiskState disk = range.source.disk(i);
    const Appearance& appearance = range.source.appearance(i);
    const Vec2 momentum = disk.mass == infinite_mass ? Vec2{} : disk.mass * disk.velocity;
    out += "X ";
    append_numbers(out, ' ', disk.position.x, disk.position.y, 0, disk.velocity.x, disk.velocity.y, 0,
                   disk.radius, disk.mass, momentum.x, momentum.y, 0, disk.mass, disk.number);
    if (head.has_spins) append_numbers(out, ' ', disk.spin.x, disk.spin.y, disk.spin.z);
    if (head.periodic()) append_numbers(out, ' ', disk.crossings[0], disk.crossings[1], 0);
    if (head.has_colors) {
      const std::array<double, 3> rgb = shares_of(appearance.color);
      fmt::format_to(std::back_inserter(out), "{:.3g} {:.3g} {:.3g} ", rgb[0], rgb[1], rgb[2]);
    }
    if (head.has_light_disks) append_numbers(out, ' ', disk.mass);
    if (has_kinds) out += (appearance.kind.empty() ? unnamed : percent_encoded(appearance.kind, " \"")) + ' ';
    out.back() = '\n';
  }
}

}  // namespace carom
