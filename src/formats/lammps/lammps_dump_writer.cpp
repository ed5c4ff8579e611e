
#include "base/any_of.hpp"
#include "base/words.hpp"
#include "formats/frames/append_numbers.hpp"
#include "formats/frames/inertia.hpp"
#include "formats/frames/writing.hpp"
#include "formats/lammps/dump_losses.hpp"
#include "scene/spin.hpp"

namespace carom {
namespace {

// LAMMPS finds a frame by its step, so that is the frame's number. The open plane is a shrink-wrapped box.
// The last column is always 0, so a line that was cut is short of a column.
std::string lammps_head(const FrameHead& head) {
  const Box box = head.surroundings.box.value_or(Box());
  const Bounds bounds = head.bounds();
  const auto boundary = [&](int axis) { return !box.bounds ? "ss" : box.periodic[axis] ? "pp" : "ff"; };
  return (head.time ? fmt::format("ITEM: TIME\n{}\n", *head.time) : "") +
         fmt::format(
             "ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS {} {} pp\n"
             "{} {}\n{} {}\n-0.5 0.5\n"
             "ITEM: ATOMS id type radius mass{} x y z vx vy vz{}\n",
             head.index, head.disks, boundary(0), boundary(1), bounds.min.x, bounds.max.x, bounds.min.y,
             bounds.max.y, head.has_spins ? " omegax omegay omegaz moment_inertia" : "",
             head.periodic() ? " ix iy iz" : "");
}

}  // namespace

void append_lammps_rows(const FrameHead& head, const DiskRange& range, std::string& out) {
  if (range.opens_frame) out += lammps_head(head);
  const bool keeps_kinds = all_of(head.kinds, [](const auto& kind) { return is_lammps_type(kind.first); });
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
