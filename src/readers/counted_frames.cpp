#include "readers/counted_frames.hpp"

namespace carom {

bool CountedFrames::find_next() {
  if (!scan_.next_filled()) return false;
  const std::size_t line = scan_.number();
  const std::optional<std::uint64_t> count = to_count(trimmed(scan_.text()));
  if (!count) {
    scan_.refuse(
        {"xyz_no_count", "a frame starts with the number of particles, not {}.", excerpt(scan_.text())});
  }
  check_count(input_, line, *count);
  const bool has_header = scan_.next();
  const Lines header = scan_;
  const bool ours = has_header && scan_.text().find(", 'disks': ") != std::string_view::npos;
  std::uint64_t found = 0;
  while (found < *count && scan_.next_filled()) ++found;
  if (has_header && found == *count && (scan_.ended() || !(ours || ours_))) {
    ours_ = ours;
    starts_.push_back({header, *count});
    return true;
  }
  if (starts_.empty()) {
    scan_.refuse({"xyz_cut_short", "the file is cut short: line {} promises {} particles.", line, *count});
  }
  input_.note(line, {"last_frame_cut", "the last frame is cut short, and is left out."});
  return false;
}

}  // namespace carom
