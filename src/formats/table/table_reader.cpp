// Tables with a row per disk. A column for the frame or the time makes one a trajectory.
#include <cmath>
#include <utility>

#include "base/tolerances.hpp"
#include "formats/table/table_cells.hpp"

namespace carom {
namespace {

class TableReader : public FrameReader {
  struct Span {
    Lines start;
    std::size_t rows = 0;
    bool has_gap = false;  // in its first row
  };

 public:
  explicit TableReader(const Input& input) : FrameReader(input), cells_(input), scan_(cells_.body()) {}

  bool find_frame(std::size_t index) override {
    if (cells_.has(key_)) return find_timed_frame();
    // Without times, a row of several pucks is a frame, and otherwise the whole table is.
    const bool is_one_frame = cells_.pucks() == 1;
    spans_.push_back({scan_, is_one_frame ? SIZE_MAX : 1});
    return is_one_frame ? index == 0 : cells_.next(scan_);
  }

  FileFrame read(std::size_t index, bool /*with_notes*/) override {
    FileFrame frame;
    for (std::size_t puck = cells_.pucks(); puck-- > 0;) {
      cells_.choose_puck(puck);
      frame.has_radii = frame.has_radii && (cells_.has(Role::radius) || cells_.has(Role::diameter));
      frame.has_velocities = frame.has_velocities && cells_.has(Role::vx);
    }
    frame.tells_surroundings = false;
    frame.has_spins = cells_.has(Role::spin);
    std::vector<Disk> disks;
    Flatness flatness;
    Lines lines = spans_[index].start;
    for (std::size_t row = 0; row < spans_[index].rows && cells_.next(lines); ++row) {
      if (row == 0 && cells_.has(Role::time)) frame.time = cells_.number_if_any(Role::time);
      if (std::optional<Annotation> annotation = cells_.annotation()) {
        frame.scene = std::move(annotation->surroundings);
        frame.ages = std::move(annotation->ages);
        frame.tells_surroundings = true;
      }
      for (std::size_t puck = 0; puck < cells_.pucks() && cells_.holds_disk(); ++puck) {
        cells_.choose_puck(puck);
        if (puck > 0) check_same_time(frame);
        flatness.add(cells_.line(), cells_.number_or(Role::z, 0), cells_.number_or(Role::vz, 0));
        add_disk(disks, frame);
      }
    }
    if (disks.empty() && !frame.tells_surroundings)
      input_.refuse(lines.number(), {"no_rows", "the table has no rows."});
    if (frame.numbers.size() != disks.size() || cells_.pucks() > 1) frame.numbers = {};
    frame.scene.disks = std::move(disks);
    flatness.check(input_, frame);
    return frame;
  }

 private:
  // A tracker has no velocity for its first and last rows. Unless the user counts frames, they are none.
  bool find_timed_frame() {
    std::optional<Span> first_gap;
    std::optional<Span> span = next_span();
    for (; span && span->rows == 1 && span->has_gap && !input_.options.frame; span = next_span()) {
      if (!first_gap) first_gap = span;
    }
    if (!span && spans_.empty()) {
      span = first_gap;  // which read() will refuse
    } else if (first_gap && !std::exchange(noted_gap_, true)) {
      input_.note(first_gap->start.number() + 1,
                  {"rows_with_gaps", "times without a position or a velocity, as this one, are left out."});
    }
    if (span) spans_.push_back(*span);
    return span.has_value();
  }

  // The rows of the next time.
  std::optional<Span> next_span() {
    Span span{scan_, 0};
    std::optional<double> key;
    std::optional<std::uint64_t> promised;
    std::uint64_t disks = 0;
    bool cut = false;
    for (Lines ahead = scan_; !(cut = ends_in_cut(ahead)) && cells_.next(ahead); scan_ = ahead, ++span.rows) {
      const double value = cells_.number(key_);
      if (key && value < *key) {
        cells_.refuse(key_, {"unsorted_frames",
                             "is less than in the row before. Sort the table by it, or rename the column."});
      }
      if (key && value > *key) break;
      key = value;
      if (span.rows == 0) span.has_gap = cells_.has_gap();
      disks += cells_.holds_disk() ? 1 : 0;
      if (const std::optional<Annotation> annotation = cells_.annotation()) promised = annotation->disks;
    }
    // In the middle of a file, missing rows are someone's edit.
    const bool is_short = promised && disks < *promised && (cut || !has_rows(scan_));
    const bool lost_scene = cells_.has(Role::scene) && span.rows == 1 && !promised && !scan_.ended();
    if (is_short || lost_scene || (cut && span.rows == 0)) {
      const std::size_t line = span.start.number() + 1;
      if (spans_.empty())
        input_.refuse(line, {"first_frame_cut", "the file is cut short in its first frame."});
      note_last_frame_cut(input_, line);
      return std::nullopt;
    }
    return span.rows > 0 ? std::optional(span) : std::nullopt;
  }

  // Two recordings side by side are not two pucks at one time.
  void check_same_time(const FileFrame& frame) const {
    if (!frame.time || !cells_.has(Role::time)) return;
    const double time = cells_.number(Role::time);
    if (std::abs(time - *frame.time) <= tolerance::same_tracked_time * std::abs(time)) return;
    cells_.refuse(
        Role::time,
        {"times_differ", "is not the time of the first disk in its row. Keep one recording in a file."});
  }

  void add_disk(std::vector<Disk>& disks, FileFrame& frame) {
    disks.push_back(cells_.disk());
    frame.lines.push_back(cells_.line());
    if (disks.size() % 100'000 == 0) check_count(input_, cells_.line(), disks.size());
    if (const auto id = to_count(cells_.text(Role::number)); id && *id <= UINT32_MAX)
      frame.numbers.push_back(std::uint32_t(*id));
    if (cells_.has(Role::image_x))
      frame.crossings.push_back(
          crossings_of({cells_.number(Role::image_x), cells_.number_or(Role::image_y, 0)}));
  }

  // Whether only the stump of a row is left, as when carom was killed while it wrote a trajectory.
  [[nodiscard]] bool ends_in_cut(Lines lines) const {
    if (!cells_.has(Role::scene) || !lines.next() || lines.ended()) return false;
    TableRow row;
    if (!row.split(lines.text(), cells_.separator()) || row.cells().size() < cells_.width()) return true;
    // A cut between two doubled quotes seems to close the scene's cell.
    return lines.text().ends_with('"') && !lines.text().ends_with("}\"") &&
           lines.text().find("\"{") != std::string_view::npos;
  }

  bool has_rows(Lines lines) { return cells_.next(lines); }

  TableCells cells_;
  Role key_ = cells_.has(Role::frame) ? Role::frame : Role::time;  // the column that tells frames apart
  Lines scan_;
  std::vector<Span> spans_;
  bool noted_gap_ = false;
};

}  // namespace

std::unique_ptr<FrameReader> table_reader(const Input& input) { return std::make_unique<TableReader>(input); }

}  // namespace carom
