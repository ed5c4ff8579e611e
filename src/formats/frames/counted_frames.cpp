#include "formats/frames/counted_frames.hpp"

#include <algorithm>

namespace carom {

// An editor may take the end off the last line, and a kill may cut it anywhere. Carom's lines end with
// something that a disk keeps, such as its number or its kind, unless that is its spin.
bool CountedFrames::ends_as_before(const Lines& header) const {
  const std::string_view line = scan_.text();
  const auto words = [](std::string_view text) { return std::count(text.begin(), text.end(), ' '); };
  const auto last_word = [](std::string_view text) { return text.substr(text.rfind(' ') + 1); };
  return !last_line_.empty() && header.text().find(":omega:R:3 ") == std::string_view::npos &&
         words(line) == words(last_line_) && last_word(line) == last_word(last_line_);
}

bool CountedFrames::find_frame(std::size_t index) {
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
  const bool is_by_carom = has_header && scan_.text().find(", 'disks': ") != std::string_view::npos;
  std::uint64_t found = 0;
  while (found < *count && scan_.next_filled()) ++found;
  if (has_header && found == *count &&
      (scan_.ended() || !(is_by_carom || is_by_carom_) || ends_as_before(header))) {
    is_by_carom_ = is_by_carom;
    last_line_ = scan_.text();
    starts_.push_back({header, *count});
    return true;
  }
  if (index == 0) {
    scan_.refuse({"xyz_cut_short", "the file is cut short: line {} promises {} particles.", line, *count});
  }
  note_last_frame_cut(input_, line);
  return false;
}

}  // namespace carom
