#include <algorithm>

#include "base/escaping.hpp"
#include "formats/frames/append_numbers.hpp"
#include "formats/frames/writing.hpp"

namespace carom {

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
  if (head.in_series && head.time) append_numbers(start, separator, *head.time);
  if (head.in_series && !head.time) start += separator;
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

}  // namespace carom
