// CSV, extended XYZ and LAMMPS dumps. Each number is the shortest that reads back to the same bits.
#include <fmt/compile.h>

#include <algorithm>

#include "base/csv_text.hpp"
#include "base/escaping.hpp"
#include "base/words.hpp"
#include "files/dump_losses.hpp"
#include "files/frame.hpp"
#include "readers/inertia.hpp"
#include "scene/spin.hpp"

namespace carom {
namespace {

template <class... Numbers>
void append_numbers(std::string& out, char separator, Numbers... numbers) {
  std::array<char, 32 * sizeof...(numbers)> text;
  char* end = text.data();
  ((end = fmt::format_to(end, FMT_COMPILE("{}"), numbers), *end++ = separator), ...);
  out.append(text.data(), end);
}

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

// LAMMPS finds a frame by its step, so that is the frame's number. The open plane is a shrink-wrapped box.
// The last column is always 0, so a line that was cut is short of a column.
std::string lammps_head(const FrameHead& head) {
  const Box box = head.surroundings.box.value_or(Box());
  const Vec2 reach{gsd::open_half_width(head.reach.x), gsd::open_half_width(head.reach.y)};
  const Bounds bounds = box.bounds.value_or(Bounds{-reach, reach});
  const auto boundary = [&](int axis) { return !box.bounds ? "ss" : box.periodic[axis] ? "pp" : "ff"; };
  return (head.time ? fmt::format("ITEM: TIME\n{}\n", *head.time) : "") +
         fmt::format(
             "ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS {} {} pp\n{} {}\n{} {}\n-0.5 "
             "0.5\n"
             "ITEM: ATOMS id type radius mass{} x y z vx vy vz{}\n",
             head.index, head.disks, boundary(0), boundary(1), bounds.min.x, bounds.max.x, bounds.min.y,
             bounds.max.y, head.has_spins ? " omegax omegay omegaz moment_inertia" : "",
             head.periodic() ? " ix iy iz" : "");
}

bool kinds_are_types(const FrameHead& head) {
  return std::all_of(head.kinds.begin(), head.kinds.end(),
                     [](const auto& kind) { return is_lammps_type(kind.first); });
}

}  // namespace

std::string csv_header(bool of_series, bool has_spins, char separator) {
  std::string header =
      fmt::format("{}disk,x,y,vx,vy,radius,mass,{}{}kind,color,carom_scene\n", of_series ? "frame,time," : "",
                  has_spins ? "spin_x,spin_y,spin," : "", of_series ? "image_x,image_y," : "");
  std::replace(header.begin(), header.end(), ',', separator);
  return header;
}

void append_csv_rows(const FrameHead& head, const DiskRange& range, char separator, std::string& out) {
  std::string start;
  if (head.in_series) append_numbers(start, separator, head.index);
  if (head.in_series) head.time ? append_numbers(start, separator, *head.time) : start.push_back(separator);
  if (range.opens_frame && head.disks == 0) {
    out += start + std::string((head.in_series ? 11 : 9) + (head.has_spins ? 3 : 0), separator) +
           csv_cell(head.annotation(false)) + '\n';
  }
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const DiskState disk = range.source.disk(i);
    const Appearance& appearance = range.source.appearance(i);
    out += start;
    append_numbers(out, separator, disk.number, disk.position.x, disk.position.y, disk.velocity.x,
                   disk.velocity.y, disk.radius, disk.mass);
    if (head.has_spins) append_numbers(out, separator, disk.spin.x, disk.spin.y, disk.spin.z);
    if (head.in_series) append_numbers(out, separator, disk.crossings[0], disk.crossings[1]);
    out.append(csv_cell(appearance.kind)).append(1, separator).append(appearance.color).append(1, separator);
    if (range.opens_frame && i == range.begin) out += csv_cell(head.annotation(false));
    out += '\n';
  }
}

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

void append_lammps_rows(const FrameHead& head, const DiskRange& range, std::string& out) {
  if (range.opens_frame) out += lammps_head(head);
  const bool keeps_kinds = kinds_are_types(head);
  for (std::size_t i = range.begin; i < range.end; ++i) {
    const DiskState disk = range.source.disk(i);
    const std::string& kind = range.source.appearance(i).kind;
    const std::uint64_t type = keeps_kinds ? to_count(kind).value_or(1) : head.kinds.at(kind) + 1;
    append_numbers(out, ' ', std::uint64_t{disk.number} + 1, type, disk.radius, disk.mass);
    if (head.has_spins) {
      append_numbers(out, ' ', disk.spin.x, disk.spin.y, disk.spin.z,
                     moment_of_inertia(inertia_of(head.surroundings), disk.mass, disk.radius));
    }
    append_numbers(out, ' ', disk.position.x, disk.position.y, 0, disk.velocity.x, disk.velocity.y, 0);
    if (head.periodic()) append_numbers(out, ' ', disk.crossings[0], disk.crossings[1], 0);
    out.back() = '\n';
  }
}

}  // namespace carom
